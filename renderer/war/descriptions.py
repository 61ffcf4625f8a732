"""Describes the war's map as alt text."""

from collections import defaultdict
from collections.abc import Iterator

from renderer.board.alt_text import first_that_fits, game_title, highlight_sentence, move_sentences, player_label
from renderer.board.position import changed_hands
from renderer.war.map import moves
from renderer.war.scene import Scene, headline, notes, round_caption
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.phrases import target_phrase

_EVENTS, _LAND, _MOVES, _COUNTS, _SUPPLIES = range(1, 6)
"""Levels of detail. Coins, power and cards go first, since the post's text repeats them."""


def alt_text(scene: Scene) -> str:
    """Describe the map in at most 1,024 characters. Detail is dropped, for all factions alike, until it fits."""
    return first_that_fits(_sentences(scene, detail) for detail in range(_SUPPLIES, -1, -1))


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
