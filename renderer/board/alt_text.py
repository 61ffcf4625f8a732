"""TODO."""

from collections.abc import Iterable

from renderer.board.headings import DEFAULT_TITLE
from rules.core.factions import Faction
from rules.core.phrases import shorten

_LIMIT = 1024


def first_that_fits(versions: Iterable[Iterable[str]]) -> str:
    """Each version is a list of sentences without their full stops. If none fits, the last is cut short."""
    for sentences in versions:
        description = ". ".join(sentences) + "."
        if len(description) <= _LIMIT:
            break
    return shorten(description, _LIMIT)


def titled(title: str) -> str:
    return plain(title, 60) or DEFAULT_TITLE


def who(faction: Faction, name: str | None) -> str:
    shown = plain(name or "", 24)
    return f"{faction.label} ({shown})" if shown else faction.label


def plain(words: str, limit: int) -> str:
    return " ".join(shorten(words, limit).split())
