"""How strongly each hex draws units towards the land that a faction has yet to take."""

from collections.abc import Callable, Iterable, Mapping

from bot.computer.odds import side_of
from rules import truces
from rules.board import ACROSS_RIVER, COORDINATES, LAND, NEIGHBOURS, Hex
from rules.factions import Faction, Unit
from rules.movement import garrison, steps
from rules.state import PublicView

_FADING = 0.7  # with each step
_RIVER_FADING = 0.3  # across a river, where divisions have to wait for a carrier
_DETERRENCE = 0.15  # of each defender
_HORIZON = 6
_HEXES = sorted(COORDINATES)


class Pull:
    """For divisions on foot, for mechs and the character, and for the airship with and without a load."""

    def __init__(self, public: PublicView, faction: Faction, worths: Mapping[Hex, float]) -> None:
        army, lures = public.armies[faction], _lures(public, faction, worths)
        by_land = _spread(lures, lambda place: steps.reach(public, faction, Unit.CORPS, place))
        self.corps = {
            place: max([pull, *(_RIVER_FADING * by_land[bank] for bank in ACROSS_RIVER[place])])
            for place, pull in by_land.items()
        }
        self.mech = _spread(lures, lambda place: steps.reach(public, faction, Unit.MECH, place))
        self.laden = _spread(lures, NEIGHBOURS.__getitem__)
        idle = {place: garrison.spare(army, place) / (1 + self.corps[place]) for place in army.divisions}
        self.empty = _spread(idle, NEIGHBOURS.__getitem__)


def _lures(public: PublicView, faction: Faction, worths: Mapping[Hex, float]) -> dict[Hex, float]:
    lures = {}
    for place in LAND - truces.barred(public, faction):
        if public.control.get(place) is not faction:
            enemy = public.enemy_on(place, faction)
            defenders = side_of(public.armies[enemy], public.armies[enemy].force(place)).units if enemy else 0
            lures[place] = worths[place] / (1 + _DETERRENCE * defenders)
    return lures


def _spread(lures: Mapping[Hex, float], onward: Callable[[Hex], Iterable[Hex]]) -> dict[Hex, float]:
    """For each hex, the strongest lure, faded by the steps to it."""
    pull = {place: lures.get(place, 0.0) for place in _HEXES}
    ways = [(place, around) for place in _HEXES if (around := tuple(onward(place)))]
    for _ in range(_HORIZON):
        for place, around in ways:
            pull[place] = max(pull[place], _FADING * max(map(pull.__getitem__, around)))
        ways.reverse()
    return pull
