"""The sentences that both halves share, as plain functions that import no discord.py."""
