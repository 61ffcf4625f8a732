"""The values of `--halves`. They are apart from the games, which are slow to import."""

from enum import StrEnum


class Halves(StrEnum):
    """Which halves of the game are simulated."""

    WAR = "war"  # from a quick start's deal
    STANDARD = "standard"
    BOTH = "both"
