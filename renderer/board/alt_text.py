"""Builds alt text that fits Discord's limit."""

from collections.abc import Iterable

from renderer.board.heading import DEFAULT_TITLE
from rules.core.factions import Faction
from rules.core.phrases import shorten

_LIMIT = 1024


def first_that_fits(versions: Iterable[Iterable[str]]) -> str:
    """Join the first version's sentences that fit the limit. If none fits, cut the last short."""
    for sentences in versions:
        description = ". ".join(sentences) + "."
        if len(description) <= _LIMIT:
            break
    return shorten(description, _LIMIT)


def game_title(title: str) -> str:
    return one_line(title, 60) or DEFAULT_TITLE


def player_label(faction: Faction, name: str | None) -> str:
    shown = one_line(name or "", 24)
    return f"{faction.label} ({shown})" if shown else faction.label


def one_line(words: str, limit: int) -> str:
    return " ".join(shorten(words, limit).split())
