"""Looking ahead in the first half without learning a secret."""
