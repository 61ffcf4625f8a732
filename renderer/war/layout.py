"""Decides what goes on the board for a scene of the war: each hex's markers, the arrows and the stripes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from renderer.board.arrows import MOST_ARROWS, Arrow, ArrowStyle
from renderer.board.heading import Heading
from renderer.board.highlights import highlights_of
from renderer.board.labels import Labels
from renderer.board.layers import BoardLayout
from renderer.board.markers import BATTLE, GAIN_COLOURS, Airship, Blast, Block, Figure, Marker, Tag
from renderer.board.packing import HexContents
from renderer.board.position import stripes, structures_and_tokens
from renderer.drawing.symbols import Icon
from renderer.war.key import TRUCE_COLOURS, points_seal, war_key
from renderer.war.scene import Scene
from renderer.war.words import headline, headline_faction, round_caption
from rules.core.board import BASE_OWNER, COORDINATES, Hex
from rules.core.factions import Faction, Unit
from rules.war import events
from rules.war.state import Force, PublicView


def contents_of(public: PublicView, place: Hex, marks: tuple[Marker, ...] = ()) -> HexContents:
    present = (faction for faction, army in public.armies.items() if place in army.ground or place in BASE_OWNER)
    forces = {faction: public.armies[faction].force(place) for faction in present}
    holder = None if place in public.contested else public.control.get(place)
    others = (*structures_and_tokens(public, place, holder), *_airships(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        lines = _force_row(defender, forces[defender]), (BATTLE, *_force_row(attacker, forces[attacker]))
        return HexContents(lines, (*others, *(mark for mark in marks if mark != BATTLE)))
    blocks = ((Block(holder, public.armies[holder].force(place).divisions),),) if holder else ()
    units = (unit for faction, force in forces.items() for unit in _units(faction, force, badged=faction is not holder))
    return HexContents(blocks, (*units, *others, *marks))


def _force_row(faction: Faction, force: Force) -> tuple[Marker, ...]:
    return Block(faction, force.divisions), *_units(faction, force, badged=False)


def _units(faction: Faction, force: Force, *, badged: bool) -> Iterator[Marker]:
    """Yield the character and the mechs, with at most one emblem for them all."""
    if force.character:
        yield Figure(faction, Icon.CHARACTER, badged=badged)
    if force.mechs:
        yield Figure(faction, Icon.MECH, force.mechs, badged=badged and not force.character)


def _airships(public: PublicView, place: Hex) -> Iterator[Marker]:
    return (Airship(faction, army.aboard) for faction, army in public.armies.items() if army.airship == place)


def _truces(public: PublicView, place: Hex) -> Iterator[Marker]:
    """Yield one dove, with the parties' emblems, or with the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if truces:
        yield Tag(TRUCE_COLOURS, (Icon.TRUCE, *(truces[0].parties if len(truces) == 1 else [f"×{len(truces)}"])))


def marks(happened: Sequence[events.Event]) -> dict[Hex, tuple[Marker, ...]]:
    """Turn events into the markers that show what just happened on each hex."""
    found = defaultdict[Hex, list[Marker]](list)
    raised, bombed = Counter[Hex](), Counter[Hex]()
    for event in happened:
        match event:
            case events.BattleOpened() | events.ShipsEngaged() | events.BattleEnded():
                found[event.territory].append(BATTLE)
            case events.Razed() | events.TrapSprung():
                found[event.territory].append(Blast(Icon.RUIN if isinstance(event, events.Razed) else Icon.ARMED_TRAP))
            case events.Bombarded():
                bombed[event.territory] += event.destroyed
            case events.Produced() | events.Deployed():
                raised.update(place for place, number in event.placement for _ in range(number))
            case events.GatesFilled():
                raised.update(event.gates)
    for place, number in bombed.items():
        found[place].append(Blast(Icon.BOMB, f"−{number}"))
    for place, number in raised.items():
        found[place].append(Tag(GAIN_COLOURS, (f"+{number}",)))
    return {place: tuple(dict.fromkeys(markers)) for place, markers in found.items()}


def layout_of(scene: Scene) -> BoardLayout:
    public, marked = scene.public, marks(scene.events)
    return BoardLayout(
        heading=Heading(scene.title, round_caption(public), headline(public), headline_faction(public)),
        key=war_key,
        labels=Labels(points_seal, {gate: faction for faction in public.armies for gate in public.gates(faction)}),
        playing=public.survivors(),
        control=public.control,
        pieces={place: contents_of(public, place, marked.get(place, ())) for place in COORDINATES},
        hatched=stripes(scene.before, public, public.contested),
        moves=arrows_of(scene.events),
        highlights=highlights_of(scene.highlights, scene.origin),
    )


def arrows_of(happened: Sequence[events.Event]) -> list[Arrow]:
    """List an arrow for each step. If that is too many, each move is one arrow, and only the latest are kept."""
    steps = moves(happened, stepwise=True)
    return steps if len(steps) <= MOST_ARROWS else moves(happened)[-MOST_ARROWS:]


def moves(happened: Sequence[events.Event], *, stepwise: bool = False) -> list[Arrow]:
    """List each move from its start to its end, or with `stepwise` each of its steps."""
    found: list[Arrow] = []
    for event in happened:
        if isinstance(event, events.Moved):
            style = ArrowStyle.FLIGHT if event.unit is Unit.AIRSHIP else ArrowStyle.MARCH
            stops = event.path if stepwise else (event.path[0], event.path[-1])
            found += [Arrow(event.faction, start.place, end.place, style) for start, end in pairwise(stops)]
        elif isinstance(event, events.Retreated):
            found += [Arrow(event.faction, unit.territory, unit.origin, ArrowStyle.RETREAT) for unit in event.units]
    return [arrow for arrow in dict.fromkeys(found) if arrow.start != arrow.end]
