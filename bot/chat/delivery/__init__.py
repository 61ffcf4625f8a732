"""Deliver posts to the channels, and run the work that no person asks for."""
