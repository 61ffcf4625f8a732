"""Estimating and simulating battles, and choosing bids."""
