"""The hard player, which judges a few candidate turns by the position that each leads to."""
