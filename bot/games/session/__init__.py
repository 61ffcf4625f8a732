"""One transaction on a running game: its state, its steps, and all that follows from them."""
