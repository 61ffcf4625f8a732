"""The war's part of the private panels."""
