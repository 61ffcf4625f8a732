"""Tune the war's evaluation by self-play."""
