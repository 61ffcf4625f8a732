"""Choose and draw the war's pictures. Worker processes import this, so it must not import discord.py."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

import renderer
from bot.chat.messages.pictures import (
    BY_AIR,
    OPEN,
    SAFE,
    Attachment,
    Drawing,
    Highlight,
    Overlay,
    Reach,
    Renderer,
    player_names,
    private_map,
)
from bot.chat.war.words.events import BATTLE_OPENINGS
from bot.games.types import WITH_MAP, Chronicle, Game, Kind, PostContext
from rules import Faction, HouseRules, PublicView, begin
from rules.core.board import Hex
from rules.core.events import Event
from rules.core.phrases import series
from rules.files.quick_start import quick_start
from rules.war.events import TruceOffered


def for_post(context: PostContext, public: PublicView) -> Drawing | None:
    post, told = context.post, [event for events in context.steps.values() for event in events]
    scene = scene_of(context.game, public)
    if post.kind is Kind.BATTLE:
        opened = max(index for index, event in enumerate(told) if isinstance(event, BATTLE_OPENINGS))
        return partial(_draw_battle, replace(scene, events=told[opened:]))
    if post.kind is Kind.DIPLOMACY:
        match context.steps.get(post.step or 0):
            case [TruceOffered(offer)] if offer.to in context.game.seats:  # the computer needs no map
                return truce_map(context.game, public, (offer.to, offer.by), offer.territories)
    scene = replace(scene, events=told, before=context.before)
    if context.chronicle:
        return partial(_draw_closing, scene, context.chronicle)
    return partial(_draw_board, scene) if post.kind in WITH_MAP else None


def scene_of(game: Game, public: PublicView) -> renderer.Scene:
    return renderer.Scene(public, game.title, player_names(game))


def board(game: Game, public: PublicView, reach: Reach | None = None) -> Drawing:
    """Describe the map, with the places that a unit can reach if one is being moved."""
    scene = scene_of(game, public)
    return partial(_draw_board, replace(scene, origin=reach.origin, highlights=reach.places) if reach else scene)


def plan_map(game: Game, public: PublicView, before: PublicView, happened: Sequence[Event]) -> Drawing:
    return partial(_draw_board, replace(scene_of(game, public), events=happened, before=before))


def marked(
    game: Game, public: PublicView, overlay: Overlay, happened: Sequence[Event] = (), before: PublicView | None = None
) -> Drawing:
    return private_map(replace(scene_of(game, public), events=happened, before=before), overlay)


def truce_map(game: Game, public: PublicView, parties: tuple[Faction, Faction], places: Collection[Hex]) -> Drawing:
    """Describe the map with a truce's territories lit, in a colour for each party and each with its owner's name."""
    colours = dict(zip(sorted(parties), (SAFE, BY_AIR), strict=True))
    owners = {place: public.control.get(place) for place in sorted(places)}
    lit = {
        place: Highlight(one.label, colours.get(one, OPEN)) if one else Highlight("") for place, one in owners.items()
    }
    names = series(one.label for one in sorted(parties))
    covers = f"A truce between {names} would cover {series(lit) or 'nothing yet'}"
    return marked(game, public, Overlay(f"Truce? {names}", covers, lit=lit))


def hex_text(game: Game, public: PublicView, place: Hex) -> str:
    return renderer.hex_text(scene_of(game, public), place)


def draw_trial(draw: Renderer) -> None:
    war = quick_start(tuple(Faction), HouseRules(), 0).model_copy(update={"seed": 0})
    draw.map(renderer.Scene(begin(war).state.public))


def _draw_board(scene: renderer.Scene, draw: Renderer) -> Attachment:
    return Attachment(f"map.{renderer.POST_SUFFIX}", draw.map(scene), renderer.alt_text(scene))


def _draw_battle(scene: renderer.Scene, draw: Renderer) -> Attachment:
    return Attachment(f"battle.{renderer.POST_SUFFIX}", draw.battle(scene), renderer.battle_alt_text(scene))


def _draw_closing(scene: renderer.Scene, chronicle: Chronicle, draw: Renderer) -> Attachment:
    history = renderer.war_history(board for board in chronicle.boards() if isinstance(board[0], PublicView))
    picture = draw.closing(scene, history)
    return Attachment(f"closing.{renderer.POST_SUFFIX}", picture, renderer.closing_alt_text(scene, history))
