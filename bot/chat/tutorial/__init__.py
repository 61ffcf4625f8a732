"""/tutorial: the lessons of both halves, played on the screens of a real game."""
