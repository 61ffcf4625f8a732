"""Moderators' overrides, and players' disputes."""
