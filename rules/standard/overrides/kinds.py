"""The overrides that only the first half has. The others are in `rules.core.overrides.kinds`."""

from dataclasses import dataclass

from rules.core.orders import Override
from rules.core.overrides.kinds import Abort, Cancel, Set, SetRule, SetTurn, Shuffle, Skip, Value


@dataclass(frozen=True)
class SetTogether(Override):
    """Several things of one faction's that must agree, such as its mechs and their abilities."""

    verb = "set"
    sets_a_fact = True
    parts: tuple[Set, ...]

    def each(self) -> tuple[Override, ...]:
        return self.parts


@dataclass(frozen=True)
class SetTable(Override):
    """One thing that is no faction's. `rules.standard.overrides.keys` lists the keys."""

    verb = "table"
    sets_a_fact = True
    key: str
    value: Value


@dataclass(frozen=True)
class Finish(Override):
    """The first half ends, and is scored as it stands."""

    verb = "finish"


OVERRIDES: tuple[type[Override], ...] = (
    Set,
    SetTogether,
    SetTable,
    SetTurn,
    SetRule,
    Skip,
    Cancel,
    Finish,
    Abort,
    Shuffle,
)
"""Every override of the first half."""
