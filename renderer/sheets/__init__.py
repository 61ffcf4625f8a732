"""The pictures other than the map of a war."""
