"""What a position is made of in both halves, and how it is changed and checked."""
