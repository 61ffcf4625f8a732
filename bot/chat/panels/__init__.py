"""The private panels that both halves of the game share."""
