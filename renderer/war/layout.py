"""Which counters lie on a hex."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from renderer.board.arrows import Leg, Way
from renderer.board.counters import BATTLE, FRESH, Airship, Blast, Block, Counter, Figure, Tag
from renderer.board.headings import Heading
from renderer.board.highlights import beacons
from renderer.board.layers import Layout
from renderer.board.packing import Pieces
from renderer.drawing.palette import FLAME, LIVERY
from renderer.drawing.symbols import Sign
from renderer.war.key import PEACE, war_key
from renderer.war.scene import Scene
from renderer.war.words import headline, stage, subject
from rules.core.board import BASE_OWNER, COORDINATES, TERRAIN, Hex
from rules.core.factions import Faction, Unit
from rules.war import events
from rules.war.state import Force, PublicView

_MOST = 24
"""Of more legs than this each move is drawn as one, and of still more only the latest are drawn."""


def pieces_on(public: PublicView, place: Hex, marks: tuple[Counter, ...] = ()) -> Pieces:
    present = (faction for faction, army in public.armies.items() if place in army.ground or place in BASE_OWNER)
    forces = {faction: public.armies[faction].force(place) for faction in present}
    holder = None if place in public.contested else public.control.get(place)
    others = (*_fixtures(public, place, holder), *_airships(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        lines = _line(defender, forces[defender]), (BATTLE, *_line(attacker, forces[attacker]))
        return Pieces(lines, (*others, *(mark for mark in marks if mark != BATTLE)))
    blocks = ((Block(holder, public.armies[holder].force(place).divisions),),) if holder else ()
    units = (unit for faction, force in forces.items() for unit in _units(faction, force, badged=faction is not holder))
    return Pieces(blocks, (*units, *others, *marks))


def _line(faction: Faction, force: Force) -> tuple[Counter, ...]:
    return Block(faction, force.divisions), *_units(faction, force, badged=False)


def _units(faction: Faction, force: Force, *, badged: bool) -> Iterator[Counter]:
    """One emblem serves for them all."""
    if force.character:
        yield Figure(faction, Sign.CHARACTER, badged=badged)
    if force.mechs:
        yield Figure(faction, Sign.MECH, force.mechs, badged=badged and not force.character)


def _airships(public: PublicView, place: Hex) -> Iterator[Counter]:
    return (Airship(faction, army.aboard) for faction, army in public.armies.items() if army.airship == place)


def _fixtures(public: PublicView, place: Hex, holder: Faction | None) -> Iterator[Counter]:
    """Structures, flags and traps. Only one faction has flags and one traps, so those need no emblem."""
    for faction, army in public.armies.items():
        for structure, site in army.structures.items():
            if site == place:
                yield Figure(faction, structure, badged=faction is not holder)
        if army.flags or army.traps or army.sprung:
            tokens = (Sign.FLAG, army.flags), (Sign.ARMED_TRAP, army.traps), (Sign.SPRUNG_TRAP, army.sprung)
            yield from (Figure(faction, symbol) for symbol, places in tokens if place in places)


def _truces(public: PublicView, place: Hex) -> Iterator[Counter]:
    """One dove, with the parties' emblems, or with the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if truces:
        yield Tag(PEACE, (Sign.TRUCE, *(truces[0].parties if len(truces) == 1 else [f"×{len(truces)}"])))


def marks(happened: Sequence[events.Event]) -> dict[Hex, tuple[Counter, ...]]:
    found = defaultdict[Hex, list[Counter]](list)
    raised, bombed = Tally[Hex](), Tally[Hex]()
    for event in happened:
        match event:
            case events.BattleOpened() | events.ShipsEngaged() | events.BattleEnded():
                found[event.territory].append(BATTLE)
            case events.Razed() | events.TrapSprung():
                found[event.territory].append(Blast(Sign.RUIN if isinstance(event, events.Razed) else Sign.ARMED_TRAP))
            case events.Bombarded():
                bombed[event.territory] += event.destroyed
            case events.Produced() | events.Deployed():
                raised.update(place for place, number in event.placement for _ in range(number))
            case events.GatesFilled():
                raised.update(event.gates)
    for place, number in bombed.items():
        found[place].append(Blast(Sign.BOMB, f"−{number}"))
    for place, number in raised.items():
        found[place].append(Tag(FRESH, (f"+{number}",)))
    return {place: tuple(dict.fromkeys(counters)) for place, counters in found.items()}


def changed_hands(scene: Scene) -> dict[Hex, Faction]:
    """Each territory whose control changed, with its new owner, or its old one if it has none now."""
    if scene.before is None:
        return {}
    old, new = scene.before.control, scene.public.control
    return {place: new.get(place) or old[place] for place in TERRAIN if old.get(place) is not new.get(place)}


def layout_of(scene: Scene) -> Layout:
    public, marked = scene.public, marks(scene.events)
    return Layout(
        heading=Heading(scene.title, stage(public), headline(public), subject(public)),
        key=war_key,
        playing=public.survivors(),
        control=public.control,
        gates={gate: faction for faction in public.armies for gate in public.gates(faction)},
        pieces={place: pieces_on(public, place, marked.get(place, ())) for place in COORDINATES},
        hatched={place: LIVERY[faction].fill for place, faction in changed_hands(scene).items()}
        | dict.fromkeys(public.contested, FLAME),
        moves=legs(scene.events),
        lit=beacons(scene.highlights, scene.origin),
    )


def legs(happened: Sequence[events.Event]) -> list[Leg]:
    steps = moves(happened, stepwise=True)
    return steps if len(steps) <= _MOST else moves(happened)[-_MOST:]


def moves(happened: Sequence[events.Event], *, stepwise: bool = False) -> list[Leg]:
    """Each move from its start to its end, or else each of its steps."""
    found: list[Leg] = []
    for event in happened:
        if isinstance(event, events.Moved):
            way = Way.FLIGHT if event.unit is Unit.AIRSHIP else Way.MARCH
            stops = event.path if stepwise else (event.path[0], event.path[-1])
            found += [Leg(event.faction, start.place, end.place, way) for start, end in pairwise(stops)]
        elif isinstance(event, events.Retreated):
            found += [Leg(event.faction, unit.territory, unit.origin, Way.RETREAT) for unit in event.units]
    return [leg for leg in dict.fromkeys(found) if leg.start != leg.end]
