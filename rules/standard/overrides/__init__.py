"""A moderator's overrides in the first half: orders that no faction gives, and that may set any valid position."""
