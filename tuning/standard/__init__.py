"""Tune the weights by which the first half's hard and expert players judge a position."""
