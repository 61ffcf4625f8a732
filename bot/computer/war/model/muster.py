"""The strongest force that one Move action could bring onto a territory, found greedily."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from bot.computer.war.model.kit import Kit
from bot.computer.war.model.masks import BIT, ON_LAND
from bot.computer.war.model.position import Layout
from bot.computer.war.moves import Loads, Plan, move_of
from bot.computer.war.threats.strikes import UNIT_WEIGHT
from rules.core.board import BASE_OWNER, Hex
from rules.core.factions import Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, DIVISIONS, MECH_CAPACITY
from rules.war.movement.routes import Path

_CORPS, _MECH, _CHARACTER, _AIRSHIP = Unit.CORPS, Unit.MECH, Unit.CHARACTER, Unit.AIRSHIP
_WORTH_A_RELAY = 3  # divisions

Way: TypeAlias = tuple[Unit, Path, tuple[Hex, ...], int, int]
"""A unit, its path, where it may load, its room, and its weight in a battle before it loads."""
Leg: TypeAlias = tuple[Unit, Path, Loads, int]
"""A unit, its path, its loads, and the divisions that it sets down."""


class Muster(NamedTuple):
    """What arrives, and the moves that bring it."""

    weight: int
    divisions: int
    mechs: int
    character: bool
    airship: bool
    room: int  # for more divisions, if they were at hand
    legs: tuple[Leg, ...]

    def plan(self) -> Plan:
        return tuple(move_of(*leg) for leg in self.legs)


def muster(kit: Kit, layout: Layout, target: Hex, blocked: int, allowance: int) -> Muster | None:
    """Find the force, if any. Units stop on the `blocked` hexes. One move may bring divisions for the next."""
    spare, marches = layout.spare, kit.corps.paths[target]
    ways: list[Way] = [(_CORPS, (one, target), (one,), DIVISIONS, 0) for one in marches if one in spare]
    carriers = _carriers(kit, layout, target, blocked)
    ways += carriers
    best = _gathered(ways, dict(spare), layout.aboard, allowance, ()) if ways else None
    if allowance > 1:
        for relay in (_landing(kit, layout, carriers, target, blocked), _feed(kit, layout, carriers, target, blocked)):
            if relay:
                found = _relayed(kit, layout, target, ways, relay, allowance)
                best = found if best is None or found.weight > best.weight else best
    return best if best and best.weight else None


def _carriers(kit: Kit, layout: Layout, target: Hex, blocked: int) -> list[Way]:
    spare, walks, found = layout.spare, kit.walker.paths, []
    for origin in layout.mechs:
        if origin != target and (paths := walks[origin].get(target)) and (path := fullest(paths, spare, blocked)):
            room = 0 if path[1] in BASE_OWNER else MECH_CAPACITY
            found.append((_MECH, path, path[:-1], room, UNIT_WEIGHT[_MECH]))
    origin = layout.character or target
    if origin != target and (paths := walks[origin].get(target)) and (path := fullest(paths, {}, blocked)):
        found.append((_CHARACTER, path, (), 0, UNIT_WEIGHT[_CHARACTER]))
    if kit.tokas:  # one unit may cross a river
        crossing = sorted(
            [way for way in found if way[1] in kit.tokas], key=lambda way: way[4] + min(way[3], spare.get(way[1][0], 0))
        )
        for way in crossing[:-1]:
            found.remove(way)
    if layout.airship and BIT[target] & ON_LAND and (paths := kit.ship.paths[layout.airship].get(target)):
        found.append(_flight(layout, fullest(paths, spare, 0)))
    return found


def _flight(layout: Layout, path: Path) -> Way:
    sources = tuple([place for place in dict.fromkeys(path) if place != path[-1]])
    return _AIRSHIP, path, sources, AIRSHIP_CAPACITY - layout.aboard, layout.aboard


def fullest(paths: list[Path], spare: Mapping[Hex, int], blocked: int) -> Path:
    """Choose the open path that passes the most spare divisions. It is empty if all are blocked."""
    best: Path = ()
    most = -1
    for path in paths:
        load = 0
        for place in path[1:-1]:
            if BIT[place] & blocked:
                break
            if place != path[0] and place != path[-1]:
                load += spare.get(place, 0)
        else:
            if load > most:
                best, most = path, load
    return best


def _gathered(ways: list[Way], spare: dict[Hex, int], aboard: int, allowance: int, legs: tuple[Leg, ...]) -> Muster:
    """Send the unit that adds most, until no more may move."""
    ways, weight, divisions, free, sent = list(ways), 0, 0, 0, []
    for _ in range(allowance - len(legs)):
        best, most = None, 0
        for way in ways:
            load = 0
            for place in way[2]:
                load += spare.get(place, 0)
            if (adds := min(load, way[3]) + way[4]) > most:
                best, most = way, adds
        if best is None:
            break
        ways.remove(best)
        unit, path, sources, room, own = best
        set_down = most - own + (aboard if unit is _AIRSHIP else 0)
        legs += ((unit, path, loaded(sources, spare, room), set_down),)
        weight, divisions, free = weight + most, divisions + set_down, free + room - most + own
        sent.append(unit)
    return Muster(weight, divisions, sent.count(_MECH), _CHARACTER in sent, _AIRSHIP in sent, free, legs)


def loaded(sources: tuple[Hex, ...], spare: dict[Hex, int], room: int) -> Loads:
    """Take as many as fit out of `spare`."""
    loads: Loads = ()
    for place in sources:
        if load := min(room, spare.get(place, 0)):
            loads += ((place, load),)
            spare[place] -= load
            room -= load
    return loads


def _landing(kit: Kit, layout: Layout, carriers: list[Way], target: Hex, blocked: int) -> Leg | None:
    """Find the carrier, with no way onto the target, that can set the most divisions down within a march of it."""
    best, most = None, _WORTH_A_RELAY - 1
    for unit, path, room, aboard in _short_flights_and_walks(kit, layout, carriers, target, blocked):
        loads = loaded(tuple(dict.fromkeys(path[:-1])), dict(layout.spare), room)
        if (set_down := aboard + sum([load for _, load in loads])) > most:
            best, most = (unit, path, loads, set_down), set_down
    return best


def _short_flights_and_walks(
    kit: Kit, layout: Layout, carriers: list[Way], target: Hex, blocked: int
) -> Iterator[tuple[Unit, Path, int, int]]:
    stages, spare = kit.corps.ends[target] & ~blocked, layout.spare
    units = [(_MECH, kit.walker, origin, MECH_CAPACITY, 0) for origin in layout.mechs if origin in spare]
    if layout.airship:
        units.append((_AIRSHIP, kit.ship, layout.airship, AIRSHIP_CAPACITY - layout.aboard, layout.aboard))
    for unit, ways, origin, room, aboard in units:
        ends = ways.ends[origin] & stages & ~BIT[origin]
        if ends and origin != target and not any(way[0] is unit and way[1][0] == origin for way in carriers):
            near = [one for one in kit.corps.paths[target] if BIT[one] & ends]
            for stage in sorted(near, key=lambda one: -spare.get(one, 0)):
                path = fullest(ways.paths[origin][stage], spare, (blocked | BIT[target]) if unit is _MECH else 0)
                if path and path[1] not in BASE_OWNER:
                    yield unit, path, room, aboard
                    break


def _feed(kit: Kit, layout: Layout, carriers: list[Way], target: Hex, blocked: int) -> Leg | None:
    """Find the march that brings the most divisions to where a carrier with room could load them."""
    best, most, marches, spare = None, _WORTH_A_RELAY - 1, kit.corps.paths, layout.spare
    if carriers and carriers[-1][0] is _AIRSHIP:  # it may fly another way for them
        carriers = carriers[:-1] + [_flight(layout, path) for path in kit.ship.paths[carriers[-1][1][0]][target]]
    for _, _, sources, room, _ in carriers:
        for place in sources:
            room -= spare.get(place, 0)  # noqa: PLW2901
        for stage in sources if room > most else ():
            for origin in () if BIT[stage] & blocked else marches[stage]:
                size = spare.get(origin, 0)
                if size > most and room > most and origin != target and origin not in sources:
                    best, most = (_CORPS, (origin, stage), ((origin, size),), size), min(size, room)
    return best


def _relayed(kit: Kit, layout: Layout, target: Hex, ways: list[Way], relay: Leg, allowance: int) -> Muster:
    unit, path, loads, set_down = relay
    spare, stage = dict(layout.spare), path[-1]
    for place, load in loads:
        spare[place] -= load
    garrison = not BIT[stage] & (layout.posts | kit.ungarrisoned)
    spare[stage] = spare.get(stage, 0) + set_down - garrison
    ways = [way for way in ways if way[0] is not _CORPS or way[1][0] != stage]
    if unit is not _CORPS:
        ways.append((_CORPS, (stage, target), (stage,), DIVISIONS, 0))
    elif ways and ways[-1][0] is _AIRSHIP:
        ways[-1] = _flight(layout, fullest(kit.ship.paths[ways[-1][1][0]][target], spare, 0))
    return _gathered(ways, spare, layout.aboard, allowance, (relay,))
