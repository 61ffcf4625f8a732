"""Setting up the first half (section S1)."""
