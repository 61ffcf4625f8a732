"""The board as both halves of the game draw it: the land, borders, markers, arrows, headings and key."""
