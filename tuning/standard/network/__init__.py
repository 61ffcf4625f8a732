"""Train the network by which the first half's expert prices a position."""
