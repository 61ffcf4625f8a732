"""How strongly each hex draws units towards the land that a faction has yet to take."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from heapq import heapify, heappop, heappush

from rules.core.board import ACROSS_RIVER, COORDINATES, LAND, NEIGHBOURS, Hex
from rules.core.factions import Faction, Structure, Unit
from rules.war.movement import garrison, steps
from rules.war.state import Army, PublicView

_FADING = 0.7  # with each step
_RIVER_FADING = 0.3  # across a river, where divisions have to wait for a carrier


def _reversed(onward: Mapping[Hex, Iterable[Hex]]) -> dict[Hex, list[Hex]]:
    """Map each hex to those from which one step leads to it."""
    back: dict[Hex, list[Hex]] = {place: [] for place in COORDINATES}
    for place, around in onward.items():
        for to in around:
            back[to].append(place)
    return back


@cache
def _on_foot(mine: Hex | None) -> dict[Hex, list[Hex]]:
    army = Army(structures={Structure.MINE: mine} if mine else {})
    return _reversed({place: steps.plain_steps(army, place) for place in LAND})


_BY_AIR = _reversed(NEIGHBOURS)
_BANKS = [(place, bank) for place, banks in ACROSS_RIVER.items() for bank in banks]


class InfluenceMap:
    """One map each for divisions on foot, for mechs and the character, and for the airship laden and empty."""

    def __init__(self, public: PublicView, faction: Faction, lures: Mapping[Hex, float]) -> None:
        self._public, self._faction, self._army, self._lures = public, faction, public.armies[faction], lures
        by_land = _spread(lures, _on_foot(self._army.mine))
        self.corps = dict(by_land)
        for place, bank in _BANKS:
            if (across := _RIVER_FADING * by_land[bank]) > self.corps[place]:
                self.corps[place] = across

    @cached_property
    def mech(self) -> dict[Hex, float]:
        onward = {place: steps.reach(self._public, self._faction, Unit.MECH, place) for place in COORDINATES}
        return _spread(self._lures, _reversed(onward))

    @cached_property
    def laden(self) -> dict[Hex, float]:
        return _spread(self._lures, _BY_AIR)

    @cached_property
    def empty(self) -> dict[Hex, float]:
        army = self._army
        return _spread({one: garrison.spare(army, one) / (1 + self.corps[one]) for one in army.divisions}, _BY_AIR)


def _spread(lures: Mapping[Hex, float], back: Mapping[Hex, list[Hex]]) -> dict[Hex, float]:
    """Give each hex the strongest lure, faded by the steps to it."""
    pull = dict.fromkeys(COORDINATES, 0.0) | dict(lures)
    strongest = [(-lure, place) for place, lure in lures.items()]
    heapify(strongest)
    while strongest:
        place = heappop(strongest)[1]
        faded = _FADING * pull[place]
        for origin in back[place]:
            if faded > pull[origin]:
                pull[origin] = faded
                heappush(strongest, (-faded, origin))
    return pull
