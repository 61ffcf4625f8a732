"""A game before it begins: its seats, its settings and its starting position."""
