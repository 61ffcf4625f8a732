"""The printer's materials: colours, type, symbols and ornaments. Nothing here knows of a position."""
