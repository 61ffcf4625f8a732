"""The overrides that both halves have, and the checks that every override must pass."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from rules.core.board import Hex
from rules.core.errors import OverrideError, PositionError
from rules.core.factions import Faction
from rules.core.orders import Override
from rules.core.position.state import Position

Value: TypeAlias = int | str | tuple[int | str, ...] | tuple[tuple[str, int | str | None], ...] | None


@dataclass(frozen=True)
class Set(Override):
    """One thing of a faction's. Each half has a table of the keys."""

    verb = "set"
    sets_a_fact = True
    faction: Faction
    key: str
    value: Value


@dataclass(frozen=True)
class SetTurn(Override):
    """The faction's turn begins, in this round or another."""

    verb = "turn"
    faction: Faction
    round: int | None = None


@dataclass(frozen=True)
class SetRule(Override):
    """A house rule, with its value as it was typed."""

    verb = "rule"
    sets_a_fact = True
    name: str
    value: str


@dataclass(frozen=True)
class Skip(Override):
    """The turn ends as it stands."""

    verb = "skip"


@dataclass(frozen=True)
class Cancel(Override):
    """The attack on a territory is called off: by default the open battle, or else the only attack."""

    verb = "cancel"
    territory: Hex | None = None


@dataclass(frozen=True)
class Abort(Override):
    """The game ends with no result."""

    verb = "abort"


@dataclass(frozen=True)
class Shuffle(Override):
    """The luck is new from here on, and sealed orders are given anew. Each rewind is followed by one."""

    verb = "shuffle"
    seed: int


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
    """Word a key of a file, such as "Saxony's recruitment pool" for factions.saxony.recruitment_pool."""
    match key.replace("_", " ").split("."):
        case ["factions", faction, *rest] if rest:
            return f"{Faction(faction).label}'s {' '.join(rest)}"
        case parts:
            return " ".join(parts).removeprefix("factions ")
