"""The guided start, in which players enter the end of a real game of Scythe."""
