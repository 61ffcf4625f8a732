"""Collects the figures for the closing picture: the points by round, and each faction's losses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules import Faction, PublicView
from rules.war.events import BattleOpened, Event, Razed, RoundFought, ShipsEngaged, ShipsFought
from rules.war.state import Phase


@dataclass(frozen=True)
class Losses:
    """What was destroyed of one faction's army."""

    divisions: int = 0
    mechs: int = 0
    airships: int = 0
    structures: int = 0


@dataclass(frozen=True)
class History:
    """A war in figures. `points` has them as each round ended, and under the round before the first as it began."""

    points: Mapping[int, Mapping[Faction, int]] = field(default_factory=dict)
    costs: Mapping[Faction, Losses] = field(default_factory=dict)
    battles: int = 0


def war_history(turns: Iterable[tuple[PublicView, Sequence[Event]]]) -> History:
    """Collect the figures from a war's views in order, each with the events that led to it. They are read once."""
    points: dict[int, Mapping[Faction, int]] = {}
    losses, last = _LossCounter(), None
    for public, events in turns:
        standing = {faction: public.points(faction) for faction in public.survivors()}
        points[_round_played(public, last)] = standing
        for event in events:
            losses.note(event)
        last = public
    costs = {faction: losses.cost(faction, army.casualties) for faction, army in last.armies.items()} if last else {}
    return History(points, costs, losses.battles)


def _round_played(public: PublicView, last: PublicView | None) -> int:
    """Return the round that a view belongs to. The one after a round's last turn already has the next number."""
    if last is None or last.phase is Phase.MOBILIZATION:
        return max(0, public.round - 1)
    return max(last.round, public.round - 1)


class _LossCounter:
    """Counts the battles and losses that the views do not keep."""

    def __init__(self) -> None:
        self.battles = 0
        self._mechs, self._airships, self._structures = Counter[Faction](), Counter[Faction](), Counter[Faction]()

    def note(self, event: Event) -> None:
        match event:
            case BattleOpened() | ShipsEngaged():
                self.battles += 1
            case RoundFought():
                for showing in (event.attacker, event.defender):
                    self._mechs[showing.bid.faction] += showing.losses.mechs
            case ShipsFought(destroyed=True):
                self._airships.update({event.attacker.faction, event.defender.faction} - {event.winner})
            case Razed():
                self._structures[event.owner] += 1

    def cost(self, faction: Faction, divisions: int) -> Losses:
        return Losses(divisions, self._mechs[faction], self._airships[faction], self._structures[faction])
