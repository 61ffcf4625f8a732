"""What a moderator's overrides have in common in both halves."""
