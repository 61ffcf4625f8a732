"""What each faction could attack with its next Move action."""
