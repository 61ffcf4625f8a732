"""What players and their timers do in a running game: orders, undo, seats and the computer."""
