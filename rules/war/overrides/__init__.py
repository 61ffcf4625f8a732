"""A moderator's overrides: orders that no faction gives, and that may set any valid position."""
