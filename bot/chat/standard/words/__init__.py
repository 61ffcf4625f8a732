"""The first half in words. Nothing here needs discord.py."""
