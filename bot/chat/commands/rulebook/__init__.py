"""/rules and /help."""
