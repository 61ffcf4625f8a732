"""Section 8: the end of a turn, and of the war."""
