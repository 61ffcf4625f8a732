"""What the computer would do in the seat of somebody who plays alone, and why."""
