"""Describes the first half's map in words: briefly as alt text, and in full."""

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
    text_block,
)
from renderer.board.position import changed_hands
from renderer.standard.map import arrows_of
from renderer.standard.scene import StandardScene, headline, notes, round_caption
from rules.core.board import COORDINATES, Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.standard import events
from rules.standard.components.phrases import amount
from rules.standard.state import Player, PublicView
from rules.standard.terms import Currency, Resource
from rules.standard.winning.scoring import score

_EVENTS, _MOVES, _LAND, _NOTES, _PIECES = range(1, 6)
"""Levels of detail in alt text. The highest is dropped first."""


def standard_alt_text(scene: StandardScene) -> str:
    """Describe the map in at most 1,024 characters. Detail is dropped, for all factions alike, until it fits."""
    return first_that_fits(_sentences(scene, detail) for detail in range(_PIECES, -1, -1))


def standard_map_text(scene: StandardScene) -> list[str]:
    """Tell all that the map shows, as paragraphs of plain text. The first line of each is its heading."""
    public = scene.public
    loose = [place for place in public.resources if place not in public.control]
    paragraphs = [
        [f"Map of {game_title(scene.title)}", *_situation(scene, labelled=True), *notes(public), _tokens(public)],
        ["What just happened", *_happenings(scene), *move_sentences(arrows_of(scene.events))],
        *(list(_faction_in_full(scene, faction)) for faction in public.turn_order),
        ["Resources that nobody controls", *(f"{hex_name(place)}: {_piles(public, place)}" for place in sorted(loose))],
    ]
    return [text_block(heading, lines) for heading, *lines in paragraphs if lines]


def standard_hex_text(scene: StandardScene, place: Hex) -> str:
    """Describe one hex and all that is on it."""
    public = scene.public
    facts = [
        f"{one.label}: {', '.join(found)}" for one, own in public.factions.items() if (found := [*_pieces(own, place)])
    ]
    facts += [*filter(None, [_piles(public, place)]), *["An encounter token"] * (place in public.encounters)]
    return ". ".join([hex_name(place), *facts]) + "."


def _sentences(scene: StandardScene, detail: int) -> Iterator[str]:
    public = scene.public
    yield f"Map of {game_title(scene.title)}"
    yield from _situation(scene, labelled=detail > 0)
    if detail >= _EVENTS:
        yield from _happenings(scene)
    if detail >= _MOVES:
        yield from move_sentences(arrows_of(scene.events))
    for faction in public.turn_order:
        held = public.territories(faction) if detail >= _LAND else []
        if detail >= _PIECES:
            held = [f"{place} ({', '.join(_things(public, faction, place))})" for place in held]
        holds = f"; holds {', '.join(held)}" if held else ""
        yield f"{player_label(faction, scene.names.get(faction))}: {_standing(public, faction)}{holds}"
    if detail >= _NOTES:
        yield from (*notes(public), _tokens(public))


def _situation(scene: StandardScene, *, labelled: bool) -> Iterator[str]:
    if scene.highlights:
        yield highlight_sentence(scene.highlights, scene.origin, labelled=labelled)
    yield from (round_caption(scene.public), headline(scene.public))
    if scene.public.contested:
        yield f"Contested: {series(scene.public.contested)}"


def _happenings(scene: StandardScene) -> Iterator[str]:
    places = defaultdict[str, set[Hex]](set)
    for event in scene.events:
        match event:
            case events.CombatOpened() | events.BidsRevealed():
                places["Combat at"].add(event.territory)
            case events.TrapSprung():
                places["A trap sprang at"].add(event.territory)
            case events.ResourcesGained():
                places[f"New {event.resource} on"].add(event.territory)
    places["Changed hands:"].update(changed_hands(scene.before, scene.public))
    return (f"{what} {series(sorted(some))}" for what, some in places.items() if some)


def _tokens(public: PublicView) -> str:
    return f"Encounter tokens: {series(sorted(public.encounters)) or 'none'}"


def _standing(public: PublicView, faction: Faction) -> str:
    player = public.factions[faction]
    supplies = (amount(currency, player.amount(currency)) for currency in Currency)
    return ", ".join([f"score {score(public, faction)}", count(len(player.stars), "star"), *supplies])


def _faction_in_full(scene: StandardScene, faction: Faction) -> Iterator[str]:
    public, player = scene.public, scene.public.factions[faction]
    yield player_label(faction, scene.names.get(faction))
    yield _standing(public, faction).capitalize()
    yield f"Last column: {player.last_column.label if player.last_column else 'none'}"
    for place in sorted(COORDINATES):
        if things := _things(public, faction, place):
            holder = public.control.get(place, faction)
            yield f"{hex_name(place)}{'' if holder is faction else f', held by {holder.label}'}: {', '.join(things)}"


def _things(public: PublicView, faction: Faction, place: Hex) -> list[str]:
    """List a faction's pieces on a hex, and the resources there if it controls them."""
    piles = _piles(public, place) if public.control.get(place) is faction else ""
    return list(filter(None, [*_pieces(public.factions[faction], place), piles]))


def _pieces(player: Player, place: Hex) -> Iterator[str]:
    force = player.force(place)
    yield from (count(number, kind) for kind, number in (("worker", force.workers), ("mech", force.mechs)) if number)
    if force.character:
        yield "character"
    yield from fixtures(player, place)


def _piles(public: PublicView, place: Hex) -> str:
    lying = public.resources.get(place, {})
    return ", ".join(f"{lying[resource]} {resource}" for resource in Resource if resource in lying)
