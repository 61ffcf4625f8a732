"""Drawing tools: colours, text, symbols, sprites and image files. Nothing here knows the board or a position."""
