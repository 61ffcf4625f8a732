"""Describes the war's map as alt text."""

from collections import defaultdict
from collections.abc import Iterator

from renderer.board.alt_text import (
    first_that_fits,
    fixtures,
    game_title,
    hex_name,
    highlight_sentence,
    move_sentences,
    player_label,
)
from renderer.board.position import changed_hands
from renderer.war.map import moves
from renderer.war.scene import Scene, headline, notes, round_caption
from rules.core.board import POINTS, Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.phrases import target_phrase
from rules.war.state import Army

_EVENTS, _LAND, _MOVES, _COUNTS, _SUPPLIES = range(1, 6)
"""Levels of detail. Coins, power and cards go first, since the post's text repeats them."""


def alt_text(scene: Scene) -> str:
    """Describe the map in at most 1,024 characters. Detail is dropped, for all factions alike, until it fits."""
    return first_that_fits(_sentences(scene, detail) for detail in range(_SUPPLIES, -1, -1))


def hex_text(scene: Scene, place: Hex) -> str:
    """Describe one hex and all that is on it."""
    public = scene.public
    land = [hex_name(place), *([count(POINTS[place], "point")] if place in POINTS else [])]
    land += [f"{one.label}’s gate" for one in public.armies if place in public.gates(one)]
    facts = [
        f"{one.label}: {', '.join(found)}" for one, own in public.armies.items() if (found := [*_pieces(own, place)])
    ]
    facts += [
        f"Truce of {series(party.label for party in truce.parties)}, to round {truce.last_rounds[place]}"
        for truce in public.truces
        if place in truce.last_rounds
    ]
    return ". ".join([", ".join(land), *facts]) + "."


def _pieces(army: Army, place: Hex) -> Iterator[str]:
    force = army.force(place)
    yield from (
        count(number, kind) for kind, number in (("division", force.divisions), ("mech", force.mechs)) if number
    )
    if force.character:
        yield "character"
    if army.airship == place:
        yield f"airship with {army.aboard} aboard" if army.aboard else "airship"
    yield from fixtures(army, place)


def _sentences(scene: Scene, detail: int) -> Iterator[str]:
    public = scene.public
    yield f"Map of {game_title(scene.title)}"
    if scene.highlights:
        yield highlight_sentence(scene.highlights, scene.origin, labelled=detail > 0)
    yield from (round_caption(public), headline(public), target_phrase(public))
    if public.contested:
        yield f"Contested: {series(public.contested)}"
    if detail >= _EVENTS:
        yield from _event_sentences(scene)
    if detail >= _MOVES:
        yield from move_sentences(moves(scene.events))
    yield from (_standing(scene, faction, detail) for faction in public.turn_order)
    if detail >= _SUPPLIES:
        yield from notes(public)


def _event_sentences(scene: Scene) -> Iterator[str]:
    places = defaultdict[str, set[Hex]](set)
    for event in scene.events:
        match event:
            case events.BattleOpened() | events.ShipsEngaged() | events.BattleEnded():
                places["Fighting at"].add(event.territory)
            case events.Bombarded():
                places["Bombs on"].add(event.territory)
            case events.Razed():
                places["Razing at"].add(event.territory)
            case events.TrapSprung():
                places["A trap sprang at"].add(event.territory)
            case events.Produced():
                places["New divisions on"].update(place for place, _ in event.placement)
    places["Changed hands:"].update(changed_hands(scene.before, scene.public))
    return (f"{label} {series(sorted(some))}" for label, some in places.items() if some)


def _standing(scene: Scene, faction: Faction, detail: int) -> str:
    public, army = scene.public, scene.public.armies[faction]
    player = player_label(faction, scene.names.get(faction))
    if not army.in_war:
        return f"{player}: out"
    facts = [count(public.points(faction), "point"), count(sum(army.divisions.values()) + army.aboard, "division")]
    if detail >= _SUPPLIES:
        facts += [count(army.coins, "coin"), f"{army.power} power", count(army.hand_size, "card")]
    counts = army.divisions if detail >= _COUNTS else {}
    held = [f"{place} with {counts[place]}" if place in counts else place for place in public.territories(faction)]
    return f"{player}: {', '.join(facts)}" + (f"; holds {', '.join(held)}" if held and detail >= _LAND else "")
