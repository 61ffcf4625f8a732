"""Looking ahead in a war without learning a secret."""
