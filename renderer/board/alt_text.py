"""Builds the pictures' descriptions: alt text that fits Discord's limit, and the sentences that both halves use."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from renderer.board.arrows import Arrow, ArrowStyle
from renderer.board.heading import DEFAULT_TITLE
from rules.core.board import BASE_OWNER, TERRAIN, TUNNELS, Hex
from rules.core.factions import Faction
from rules.core.phrases import series, shorten
from rules.core.position.state import FactionState

_LIMIT = 1024
_VERBS = {ArrowStyle.MARCH: "moved", ArrowStyle.FLIGHT: "flew", ArrowStyle.RETREAT: "retreated"}


def first_that_fits(versions: Iterable[Iterable[str]]) -> str:
    """Join the first version's sentences that fit the limit. If none fits, cut the last short."""
    for sentences in versions:
        description = ". ".join(sentences) + "."
        if len(description) <= _LIMIT:
            break
    return shorten(description, _LIMIT)


def text_block(heading: str, sentences: Iterable[str]) -> str:
    """Put a heading and each sentence on a line of its own."""
    return "\n".join([heading, *(f"{sentence}." for sentence in sentences)])


def highlight_sentence(highlights: Mapping[Hex, str], origin: Hex | None, *, labelled: bool) -> str:
    labels = {place: one_line(label, 24) if labelled else "" for place, label in sorted(highlights.items())}
    places = series(f"{place} ({label})" if label else place for place, label in labels.items())
    return f"The unit{f' on {origin}' if origin else ''} can go to {places}"


def move_sentences(arrows: Iterable[Arrow]) -> Iterator[str]:
    for (faction, style), some in groupby(arrows, key=lambda arrow: (arrow.faction, arrow.style)):
        yield f"{faction.label} {_VERBS[style]} {series(f'{arrow.start} to {arrow.end}' for arrow in some)}"


def hex_name(place: Hex) -> str:
    if place in BASE_OWNER:
        return f"{place}, {BASE_OWNER[place].label}’s base"
    return f"{place}, {TERRAIN[place]}{' with a tunnel' if place in TUNNELS else ''}"


def fixtures(own: FactionState, place: Hex) -> Iterator[str]:
    """Name a faction's structure, flag and trap on a hex."""
    yield from (structure for structure, site in own.structures.items() if site == place)
    yield from (token for token, places in (("flag", own.flags), ("armed trap", own.traps)) if place in places)
    if place in own.sprung:
        yield f"sprung trap ({own.sprung[place]})"


def game_title(title: str) -> str:
    return one_line(title, 60) or DEFAULT_TITLE


def player_label(faction: Faction, name: str | None) -> str:
    shown = one_line(name or "", 24)
    return f"{faction.label} ({shown})" if shown else faction.label


def one_line(words: str, limit: int) -> str:
    return " ".join(shorten(words, limit).split())
