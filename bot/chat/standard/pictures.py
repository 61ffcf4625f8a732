"""Choose and draw the first half's pictures. Worker processes import this, so it must not import discord.py."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import renderer
from bot.chat.messages.pictures import Attachment, Drawing, Overlay, Reach, Renderer, player_names, private_map
from bot.games.types import WITH_MAP, Game, PostContext
from rules.core.board import Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.files.standard.model import new_game
from rules.files.standard.position import begin_standard
from rules.standard.state import PublicView


def scene_of(game: Game, public: PublicView) -> renderer.StandardScene:
    return renderer.StandardScene(public, game.title, player_names(game))


def for_post(context: PostContext, public: PublicView) -> Drawing | None:
    if context.post.kind not in WITH_MAP:
        return None
    told = [event for events in context.steps.values() for event in events]
    return partial(_draw_board, replace(scene_of(context.game, public), events=told, before=context.before))


def board(game: Game, public: PublicView, reach: Reach | None = None) -> Drawing:
    """Describe the map, with the places that a unit can reach if one is being moved."""
    scene = scene_of(game, public)
    return partial(_draw_board, replace(scene, origin=reach.origin, highlights=reach.places) if reach else scene)


def mat(game: Game, public: PublicView, faction: Faction) -> Drawing:
    """Describe the picture of a faction's mat."""
    return partial(_draw_mat, scene_of(game, public), faction)


def plan_map(game: Game, public: PublicView, before: PublicView, happened: Sequence[Event]) -> Drawing:
    return partial(_draw_board, replace(scene_of(game, public), events=happened, before=before))


def marked(
    game: Game, public: PublicView, overlay: Overlay, happened: Sequence[Event] = (), before: PublicView | None = None
) -> Drawing:
    return private_map(replace(scene_of(game, public), events=happened, before=before), overlay)


def hex_text(game: Game, public: PublicView, place: Hex) -> str:
    return renderer.standard_hex_text(scene_of(game, public), place)


def draw_trial(draw: Renderer) -> None:
    draw.standard_map(renderer.StandardScene(begin_standard(new_game(list(Faction), 0)).state.public))


def _draw_board(scene: renderer.StandardScene, draw: Renderer) -> Attachment:
    return Attachment(f"map.{renderer.POST_SUFFIX}", draw.standard_map(scene), renderer.standard_alt_text(scene))


def _draw_mat(scene: renderer.StandardScene, faction: Faction, draw: Renderer) -> Attachment:
    return Attachment(f"mat.{renderer.POST_SUFFIX}", draw.mat(scene, faction), renderer.mat_alt_text(scene, faction))
