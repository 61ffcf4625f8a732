"""The war's computer players and its odds."""
