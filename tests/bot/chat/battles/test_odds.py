"""The odds of each plan and bid are shown before it is chosen, and stay the same once it is."""
