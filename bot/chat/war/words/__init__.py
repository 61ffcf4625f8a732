"""The war's sentences. They import no discord.py, and the command line uses them too."""
