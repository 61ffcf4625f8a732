"""The first half's part of the private panels."""
