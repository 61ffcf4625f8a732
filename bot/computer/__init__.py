"""The computer players and the odds. They know only the rules, and only one seat's view."""
