"""A sample of the moves: every end that a unit can reach, with a few sizes of corps, load and drop."""

from collections.abc import Iterator

from bot.computer.war.moves import Loads, Move, move_of
from bot.computer.war.planning.outlook import Outlook
from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.factions import Unit
from rules.core.limits import AIRSHIP_CAPACITY, MECH_CAPACITY
from rules.war.movement import garrison, steps
from rules.war.movement.airships import BOMBARD_COST, bombard_kills
from rules.war.movement.routes import Path, Routes


class MoveSampler:
    """Sample moves from the routes. Walking the rules' whole tree would cost more than judging the moves."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._public, self._army = outlook, outlook.public, outlook.army
        self._routes = Routes(outlook.public, outlook.faction)
        self._spare = {place: count for place, count in outlook.spare.items() if count}
        guard = outlook.guard
        self._surplus = self._spare | {
            gate: min(self._spare[gate], guard.surplus(gate)) for gate in guard.stakes if gate in self._spare
        }

    def moves(self) -> list[Move]:
        return [*self._marches(), *self._walks(), *self._flights()]

    def _marches(self) -> Iterator[Move]:
        for origin, spare in sorted(self._spare.items()):
            most = min(spare, self._army.divisions[origin] - garrison.marched(self._public, origin))
            sizes = sorted({min(size, most) for size in (1, max(1, most // 2), self._surplus[origin], most)} - {0})
            for to in steps.open_steps(self._public, self._outlook.faction, Unit.CORPS, origin):
                for size in sizes:
                    yield move_of(Unit.CORPS, (origin, to), ((origin, size),), size)

    def _walks(self) -> Iterator[Move]:
        """Yield moves of mechs and the character. Of paths that end alike and pass no spare divisions, only one."""
        walks = [walk for walk in self._routes.walks if walk.origin not in self._public.contested]
        seen = {(walk.unit, walk.origin, walk.first) for walk in walks}
        for unit, origin, first, onward, toka in walks:
            firsts = self._first_loads(origin) if unit is Unit.MECH and first not in BASE_OWNER else [0]
            yield from (_carry(unit, (origin, first), load, 0, toka) for load in firsts)
            more = self._surplus.get(first, 0) if unit is Unit.MECH else 0
            for to in sorted(onward.difference(BASE_OWNER)):
                if to != origin and (unit, origin, to) not in seen:
                    seen.add((unit, origin, to))
                    yield from (_carry(unit, (origin, first, to), load, 0) for load in firsts)
                if more and (load := firsts[-1] if to != origin else firsts[0]) < MECH_CAPACITY:
                    yield _carry(unit, (origin, first, to), load, min(more, MECH_CAPACITY - load))

    def _first_loads(self, origin: Hex) -> list[int]:
        least, most = garrison.must_carry(self._army, origin), min(MECH_CAPACITY, self._spare.get(origin, 0))
        return sorted({max(least, min(load, most)) for load in (0, 1, self._surplus.get(origin, 0), most)})

    def _flights(self) -> Iterator[Move]:
        public, foes = self._public, self._outlook.foes
        for to, paths in self._routes.flights.items():
            at_peace = to in self._routes.barred
            armed = to in foes and self._army.power >= BOMBARD_COST and not at_peace
            shells = (False, True) if armed and bombard_kills(public, self._outlook.faction, to) else (False,)
            for loads, path in self._cargoes(paths).items():
                aboard = self._army.aboard + sum([load for _, load in loads])
                drops = {0} if at_peace or to in LAKES else {0, aboard, (aboard + 1) // 2 if to in foes else 1}
                for drop in sorted(drops):
                    if drop <= aboard:
                        yield from (move_of(Unit.AIRSHIP, path, loads, drop, bombards) for bombards in shells)

    def _cargoes(self, paths: list[Path]) -> dict[Loads, Path]:
        """Choose an airship's loads: nothing, what the gates can spare, and for a battle the most of all."""
        found: dict[Loads, Path] = {(): paths[0]}
        stocks = (self._surplus, self._spare) if paths[0][-1] in self._outlook.foes else (self._surplus,)
        for stock in stocks:
            path = max(paths, key=lambda path: sum([stock.get(place, 0) for place in set(path)]))
            room, loads = AIRSHIP_CAPACITY - self._army.aboard, []
            for place in dict.fromkeys(path):
                if load := min(room, stock.get(place, 0)):
                    loads.append((place, load))
                    room -= load
            found.setdefault(tuple(loads), path)
        return found


def _carry(unit: Unit, path: Path, first: int, second: int, toka: bool = False) -> Move:
    loads: Loads = ((path[0], first),) if first else ()
    return move_of(unit, path, (*loads, (path[1], second)) if second else loads, first + second, toka=toka)
