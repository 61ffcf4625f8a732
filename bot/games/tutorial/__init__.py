"""The tutorials: scripted positions that one person plays in private, outside any game."""
