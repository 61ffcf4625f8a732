"""What both halves of the game share."""
