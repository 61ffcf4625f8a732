"""One small type for each override that both halves have."""

from dataclasses import dataclass
from typing import TypeAlias

from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.orders import Override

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
