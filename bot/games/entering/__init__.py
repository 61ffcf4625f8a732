"""The guided start: the end of a real game, entered by its players."""
