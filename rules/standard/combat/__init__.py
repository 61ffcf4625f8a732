"""Combat (section S6)."""
