"""The first half's computer player."""
