"""Decides what goes on the board for a scene of the first half: each hex's markers, the arrows and the stripes."""

from collections.abc import Iterator, Sequence

from renderer.board.arrows import MOST_ARROWS, Arrow, ArrowStyle
from renderer.board.heading import Heading
from renderer.board.highlights import highlights_of
from renderer.board.labels import Labels
from renderer.board.layers import BoardLayout
from renderer.board.markers import BATTLE, Blast, Block, EncounterToken, Marker, Pile
from renderer.board.packing import EVEN_SIZES, HexContents
from renderer.board.position import stripes, structures_and_tokens
from renderer.drawing.symbols import Icon
from renderer.standard.key import RESOURCE_ICONS, product_seal, standard_key
from renderer.standard.scene import StandardScene
from renderer.standard.words import headline, headline_faction, round_caption
from rules.core.board import BASE, COORDINATES, Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.standard import events
from rules.standard.state import Force

_MOST_ENLARGED = 6


def layout_of(scene: StandardScene) -> BoardLayout:
    public = scene.public
    return BoardLayout(
        heading=Heading(scene.title, round_caption(public), headline(public), headline_faction(public)),
        key=standard_key,
        labels=Labels(product_seal),
        playing=public.turn_order,
        control=public.control,
        pieces={place: contents_of(scene, place) for place in COORDINATES},
        hatched=stripes(scene.before, public, public.contested),
        moves=arrows_of(scene.events)[-MOST_ARROWS:],
        highlights=highlights_of(scene.highlights, scene.origin),
        most_enlarged=_MOST_ENLARGED,
    )


def contents_of(scene: StandardScene, place: Hex) -> HexContents:
    """List a hex's markers. An attacker's block comes below the defender's, behind the sabres."""
    public, holder = scene.public, scene.public.control.get(place)
    forces = {faction: force for faction, player in public.factions.items() if (force := player.force(place)).units}
    contested = len(forces) > 1
    rows = tuple(
        (BATTLE, _block(faction, force)) if contested and faction is not holder else (_block(faction, force),)
        for faction, force in sorted(forces.items(), key=lambda item: item[0] is not holder)
    )
    marks = (mark for mark in dict.fromkeys(_marks(scene.events, place)) if not (contested and mark == BATTLE))
    fixtures = structures_and_tokens(public, place, None if contested or not forces else holder)
    token = [EncounterToken()] if place in public.encounters else []
    return HexContents(rows, (*fixtures, *token, *marks), tuple(_piles(scene, place)), EVEN_SIZES)


def _block(faction: Faction, force: Force) -> Block:
    units = (Icon.WORKER, force.workers), (Icon.MECH, force.mechs), (Icon.CHARACTER, int(force.character))
    return Block(faction, units=tuple((kind, number) for kind, number in units if number))


def _piles(scene: StandardScene, place: Hex) -> Iterator[Pile]:
    gained = {
        one.resource for one in scene.events if isinstance(one, events.ResourcesGained) and one.territory == place
    }
    lying = scene.public.resources.get(place, {})
    return (Pile(symbol, lying[kind], kind in gained) for kind, symbol in RESOURCE_ICONS.items() if kind in lying)


def _marks(happened: Sequence[Event], place: Hex) -> Iterator[Marker]:
    for event in happened:
        if isinstance(event, events.CombatOpened | events.BidsRevealed) and event.territory == place:
            yield BATTLE
        elif isinstance(event, events.TrapSprung) and event.territory == place:
            yield Blast(Icon.ARMED_TRAP)


def arrows_of(happened: Sequence[Event]) -> list[Arrow]:
    """List an arrow for each step, and for units that were sent home, fled or went back. Equal ones count once."""
    found = []
    for event in happened:
        match event:
            case events.Stepped():
                found.append(Arrow(event.faction, event.origin, event.to, ArrowStyle.MARCH))
            case events.WorkersSentHome():
                found.append(Arrow(event.faction, event.territory, BASE[event.faction], ArrowStyle.RETREAT))
            case events.FightersWithdrew() | events.AttackerReturned():
                found.append(Arrow(event.faction, event.territory, event.to, ArrowStyle.RETREAT))
    return list(dict.fromkeys(found))
