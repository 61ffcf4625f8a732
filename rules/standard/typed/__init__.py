"""Orders of the first half as players type them, where the position can say what a short one means."""
