"""What a position puts on the land: borders, bases, pieces, arrows and marks."""
