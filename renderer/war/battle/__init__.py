"""The battle card."""
