"""A game before it starts: its post, seats and settings."""
