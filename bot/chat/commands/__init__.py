"""The slash commands that both halves share. A handler only parses, submits and replies."""
