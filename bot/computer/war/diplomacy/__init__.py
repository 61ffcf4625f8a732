"""Truces and draws: what they are worth, and what the computer says about them."""
