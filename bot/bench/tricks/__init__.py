"""Scripted players that use the tricks by which people have beaten the computer. They never take a seat in a game."""
