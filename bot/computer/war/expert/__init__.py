"""The expert player, which searches the light war with an evaluation that self-play has tuned."""
