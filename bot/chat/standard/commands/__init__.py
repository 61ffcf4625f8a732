"""The slash commands of the first half."""
