"""Refusing an override that names a stranger, or that leaves an impossible position."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from rules.core.errors import OverrideError, PositionError
from rules.core.factions import Faction
from rules.core.orders import Override
from rules.core.position import Position

S = TypeVar("S")


def parties(public: Position, override: Override) -> Iterator[Faction]:
    """Yield the factions that an override names, and refuse one that is not in the game."""
    values = (part for value in vars(override).values() for part in (value if isinstance(value, tuple) else (value,)))
    for faction in (value for value in values if isinstance(value, Faction)):
        if faction not in public.factions:
            raise OverrideError(f"{faction.label} is not in this game.")
        yield faction


def check_position(validate: Callable[[S], None], state: S, fault: str = "That position cannot be") -> None:
    """Raise `OverrideError` if the half's `validate` finds a fault."""
    try:
        validate(state)
    except PositionError as error:
        where = "" if error.key == "turn" else f" ({_in_words(error.key)})"
        raise OverrideError(f"{fault}{where}: {error.cause.replace('factions.', '')}") from None


def _in_words(key: str) -> str:
    """Such as "Saxony's recruitment pool" for factions.saxony.recruitment_pool."""
    match key.replace("_", " ").split("."):
        case ["factions", faction, *rest] if rest:
            return f"{Faction(faction).label}'s {' '.join(rest)}"
        case parts:
            return " ".join(parts).removeprefix("factions ")
