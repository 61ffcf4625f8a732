"""The moves that the expert tries: for each unit and end a natural one, and other loads for those that do well."""

from collections.abc import Iterator
from typing import TypeAlias

from bot.computer.war.model.masks import BIT, ON_LAKES, ON_LAND
from bot.computer.war.model.muster import fullest, loaded
from bot.computer.war.model.turns import Draft
from bot.computer.war.moves import Loads, Move, move_of
from rules.core.board import BASE_OWNER, Hex
from rules.core.factions import Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, MECH_CAPACITY
from rules.war.movement.airships import BOMBARD_COST, kills_among
from rules.war.movement.routes import Path

Trip: TypeAlias = tuple[Unit, Hex, Hex]
"""A unit, where it stands, and where it goes."""

_WATCH = 2  # spare divisions that a natural move leaves on a gate


class Options:
    """The moves that are open to a Move action under way."""

    def __init__(self, draft: Draft) -> None:
        position = draft.position
        self._draft, self._host = draft, position.hosts[position.turn]
        self._kit = kit = self._host.kit
        self.units, self.foes = draft.unmoved(), position.foes(position.turn)
        self.barred = {place for place, last in kit.peace.items() if last >= position.round}
        self.blocked = self.foes | kit.peace_mask
        self._spare = self.units.spare
        self._goals = [gate for host in position.hosts.values() if host.kit is not kit for gate in host.kit.gates]
        self._surplus = self._spare | {
            gate: max(1, (self._spare[gate] - _WATCH) // 2) for gate in kit.gates if gate in self._spare
        }

    def trips(self) -> Iterator[Trip]:
        kit, units = self._kit, self.units
        starts = [(Unit.CORPS, kit.corps, place) for place in self._spare]
        starts += [(Unit.MECH, kit.walker, place) for place in dict.fromkeys(units.mechs)]
        starts += [(Unit.CHARACTER, kit.walker, units.character)] if units.character else []
        starts += [(Unit.AIRSHIP, kit.ship, units.airship)] if units.airship else []
        for unit, ways, origin in starts:
            for to in ways.paths[origin]:
                if unit is Unit.AIRSHIP or to not in self.barred:
                    yield unit, origin, to

    def has_aim(self, trip: Trip) -> bool:
        """Say whether a trip takes land, guards a gate, or brings divisions nearer an enemy's gate or to a carrier."""
        unit, origin, to = trip
        bit, kit, layout = BIT[to], self._kit, self._host.layout
        if unit is Unit.AIRSHIP and not layout.at_hand:
            return to in self._spare
        if bit & kit.gate_mask or bit & ON_LAND & ~layout.ground:
            return True
        if unit is Unit.CHARACTER:
            return False
        if unit is Unit.CORPS and (to in layout.mechs or to == layout.airship):
            return True
        near = (kit.corps if unit is Unit.CORPS else kit.walker if unit is Unit.MECH else kit.ship).near
        return any(near[gate][to] == 1 > near[gate][origin] for gate in self._goals) or (
            unit is Unit.MECH and origin not in self._spare and to in self._spare
        )

    def moves(self, trip: Trip) -> Iterator[Move]:
        """Yield the different ways to make a trip, the natural one first."""
        unit, origin, to = trip
        if unit is Unit.CORPS:
            found = self._marches(origin, to)
        else:
            found = self._flights(origin, to) if unit is Unit.AIRSHIP else self._walks(unit, origin, to)
        return filter(self._draft.allows, found)

    def _marches(self, origin: Hex, to: Hex) -> Iterator[Move]:
        most = self._spare[origin]
        natural = most if BIT[to] & self.foes else self._surplus[origin]
        for size in dict.fromkeys((natural, 1, most, (most + 1) // 2, min(3, most), max(1, most - 2))):
            yield move_of(Unit.CORPS, (origin, to), ((origin, size),), size)

    def _walks(self, unit: Unit, origin: Hex, to: Hex) -> Iterator[Move]:
        paths = self._kit.walker.paths[origin][to]
        path = fullest(paths, self._surplus if unit is Unit.MECH else {}, self.blocked)
        if not path:
            return
        if unit is Unit.CHARACTER or path[1] in BASE_OWNER:
            if to != origin and not self._afloat(unit, origin):
                yield move_of(unit, path, (), 0)
            return
        least, seen = self._afloat(unit, origin), set[Loads]([()] if to == origin else [])
        sources = path[1:-1] if to == origin and not least else path[:-1]
        for stock, room in (
            (self._surplus, MECH_CAPACITY),
            (self._spare, 1),
            (self._spare, 0),
            (self._spare, MECH_CAPACITY),
            (self._spare, 3),
        ):
            if (loads := loaded(sources, dict(stock), max(least, room))) not in seen:
                seen.add(loads)
                yield move_of(unit, path, loads, sum([load for _, load in loads]))

    def _afloat(self, unit: Unit, origin: Hex) -> int:
        """Count the divisions that a mech must take along from a lake (rule 4.6)."""
        if unit is not Unit.MECH or not BIT[origin] & ON_LAKES:
            return 0
        divisions, mechs, _ = self._host.layout.units(origin)
        return max(0, divisions - MECH_CAPACITY * (mechs - 1))

    def _flights(self, origin: Hex, to: Hex) -> Iterator[Move]:
        path: Path = fullest(self._kit.ship.paths[origin][to], self._surplus, 0)
        sources, aboard = tuple([place for place in dict.fromkeys(path) if place != to]), self.units.aboard
        closed, battle = BIT[to] & ON_LAKES or to in self.barred, BIT[to] & self.foes
        stocks: list[dict[Hex, int]] = [self._spare, self._surplus] if battle else [self._surplus, self._spare]
        for loads in dict.fromkeys(loaded(sources, dict(stock), AIRSHIP_CAPACITY - aboard) for stock in (*stocks, {})):
            cargo = aboard + sum([load for _, load in loads])
            drops = (0,) if closed else (cargo, (cargo + 1) // 2, 0) if battle else (min(1, cargo), cargo, 0)
            for drop in dict.fromkeys(drops):
                yield move_of(Unit.AIRSHIP, path, loads, drop)
                if battle and drop in (0, cargo) and self._may_bombard(to):
                    yield move_of(Unit.AIRSHIP, path, loads, drop, bombards=True)

    def _may_bombard(self, place: Hex) -> bool:
        position = self._draft.position
        there = [host.layout.divisions.get(place, 0) for seat, host in position.hosts.items() if seat != position.turn]
        return self._host.power >= BOMBARD_COST and place not in self.barred and kills_among(max(there)) > 0

    def with_bombardment(self, move: Move) -> Move:
        """Have a flight end in a bombardment, if it may."""
        return move._replace(bombards=True) if move.unit is Unit.AIRSHIP and self._may_bombard(move.to) else move
