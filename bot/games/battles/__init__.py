"""Plans for battles, in either half: what they say, how they are given, and how they are followed."""
