"""The clock: paces, quiet hours, deadlines, and what happens when something falls due."""
