"""What a search takes to be fixed about a faction: its gates, its upgrades, its truces, and where its units can go."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from typing import Any, Generic, TypeVar

from bot.computer.war.model.masks import BIT, ON_LAKES, mask_of
from rules.core.board import BASE_OWNER, COORDINATES, LAND, NEIGHBOURS, Hex
from rules.core.factions import Ability, Action, Faction, Structure, Unit
from rules.core.steps import free_steps, pace, plain_steps
from rules.core.traps import armed_against
from rules.war import truces
from rules.war.actions import bolster_gain, repeat_bar
from rules.war.movement import steps
from rules.war.movement.action import unit_allowance
from rules.war.movement.routes import Path, flight_paths
from rules.war.state import Army, PublicView

K = TypeVar("K")
V = TypeVar("V")

_FADING = 0.55  # of a unit's threat, for each further Move action that it needs


class Memo(dict[K, V], Generic[K, V]):
    """A table that is filled in as it is read. It is several times quicker than a cached function."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self._compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self._compute(key)
        return value


class Ways:
    """Where one kind of unit gets in one move: the paths from each hex by their ends, and those ends as a mask."""

    def __init__(
        self, paths: Callable[[Hex], Mapping[Hex, list[Path]]], near: Callable[[Hex], dict[Hex, float]]
    ) -> None:
        self.paths = by_end = Memo(paths)
        self.ends: Memo[Hex, int] = Memo(lambda origin: mask_of(by_end[origin]))
        self.near = Memo(near)
        """For a target, how much a unit on each hex threatens it: 1 within one move, and less from further off."""


def _nearness(target: Hex, onward: Mapping[Hex, Iterable[Hex]], stride: int) -> dict[Hex, float]:
    near, ring, distance = dict.fromkeys(COORDINATES, 0.0) | {target: 1.0}, {target}, 0
    while ring:
        distance += 1
        ring = {place for place, to in onward.items() if not near[place] and not ring.isdisjoint(to)}
        near |= dict.fromkeys(ring, _FADING ** max(0, distance / stride - 1))
    return near


@lru_cache(maxsize=8)
def _marching(mine: Hex | None) -> Ways:
    army = Army(structures={Structure.MINE: mine} if mine else {})
    onward = {place: sorted(plain_steps(army, place)) for place in LAND}
    return Ways(
        lambda origin: {to: [(origin, to)] for to in onward.get(origin, ())},
        lambda target: _nearness(target, onward, 1),
    )


@cache
def _flying(limit: int) -> Ways:
    return Ways(lambda origin: flight_paths(origin, limit), lambda target: _nearness(target, NEIGHBOURS, limit))


def _walking(onward: Mapping[Hex, list[Hex]], stride: int, traps: int) -> Ways:
    def paths(origin: Hex) -> dict[Hex, list[Path]]:
        found: dict[Hex, list[Path]] = {to: [(origin, to)] for to in onward[origin] if to not in BASE_OWNER}
        for first in onward[origin] if stride > 1 else ():
            for to in () if BIT[first] & traps else onward[first]:
                if to not in BASE_OWNER:
                    found.setdefault(to, []).append((origin, first, to))
        return found

    return Ways(paths, lambda target: _nearness(target, onward, stride))


class Kit:
    """One faction's fixed facts. Steps that depend on what it controls are those of the position at hand."""

    def __init__(self, public: PublicView, faction: Faction, hand: Iterable[int] | None = None) -> None:
        self.hand = None if hand is None else tuple(sorted(hand))
        """Its cards, the lowest first, if whoever is searching knows them."""
        self.faction, self.army = faction, (army := public.armies[faction])
        self.gates = () if public.house_rules.surrender == "off" else public.gates(faction)
        self.gate_mask = mask_of(self.gates)
        self.allowance, self.stride = unit_allowance(army), pace(army)
        self.power_gain, self.card_gain = bolster_gain(army, "power"), bolster_gain(army, "cards")
        self.repeats = not repeat_bar(public.with_army(faction, last_action=Action.MOVE), faction, Action.MOVE)
        self.built = mask_of(army.structures.values())
        self.ungarrisoned = self.built | ON_LAKES
        laid = (place for other in public.armies.values() for place in other.traps)
        self.traps = mask_of(place for place in laid if armed_against(public, faction, place))
        self.peace = _peace(public, faction)
        """The last round in which a truce keeps it off each territory."""
        self.peace_mask = mask_of(self.peace)
        onward = {place: sorted(steps.reach(public, faction, Unit.MECH, place)) for place in COORDINATES}
        self.corps, self.ship = _marching(army.mine), _flying(public.house_rules.airship_range)
        self.walker = _walking(onward, self.stride, self.traps)
        self.doors: Memo[Hex, int] = Memo(partial(_doors, onward, self.corps, self.stride))
        """The hexes on which an enemy could stand in the way of a strike at a territory."""
        self.battles: dict[object, Any] = {}  # those that have been judged
        self.tokas = {
            (place, to)
            for place in (COORDINATES if Ability.TOKA in army.abilities else ())
            for to in set(onward[place]) - free_steps(public, faction, place)
        }


def _doors(onward: Mapping[Hex, list[Hex]], corps: Ways, stride: int, target: Hex) -> int:
    ends = {target, *corps.paths[target]} if stride > 1 else {target}
    return corps.ends[target] | mask_of(place for place, to in onward.items() if not ends.isdisjoint(to))


def _peace(public: PublicView, faction: Faction) -> dict[Hex, int]:
    barred = truces.barred(public, faction)
    return {
        place: last
        for truce in public.truces
        for place, last in truce.last_rounds.items()
        if place in barred and {faction, public.control[place]} == set(truce.parties)
    }
