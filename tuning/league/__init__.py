"""Fit the league's handicaps to wars among easy players."""
