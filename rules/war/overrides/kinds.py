"""One small type for each override of the war. Those that the first half has too are in the core."""

from dataclasses import dataclass

from rules.core.board import Hex
from rules.core.errors import OverrideError as OverrideError
from rules.core.factions import Faction
from rules.core.orders import Override as Override
from rules.core.overrides.kinds import Abort as Abort
from rules.core.overrides.kinds import Cancel as Cancel
from rules.core.overrides.kinds import Set as Set
from rules.core.overrides.kinds import SetRule as SetRule
from rules.core.overrides.kinds import SetTurn as SetTurn
from rules.core.overrides.kinds import Shuffle as Shuffle
from rules.core.overrides.kinds import Skip as Skip
from rules.core.overrides.kinds import Value as Value


@dataclass(frozen=True)
class SetTruce(Override):
    """These territories are covered for `rounds` after this one. With none, the parties' whole truce ends."""

    verb = "truce"
    sets_a_fact = True
    parties: tuple[Faction, Faction]
    territories: tuple[Hex, ...] = ()
    rounds: int = 0


@dataclass(frozen=True)
class Remove(Override):
    """A faction leaves the war, and nobody gains."""

    verb = "remove"
    faction: Faction


@dataclass(frozen=True)
class Declare(Override):
    """The war ends with this winner, or in a draw."""

    verb = "declare"
    winner: Faction | None


OVERRIDES: tuple[type[Override], ...] = (
    *(Set, SetTurn, SetRule, SetTruce, Skip, Cancel, Remove, Declare),
    *(Abort, Shuffle),
)
"""Every override of this engine."""
