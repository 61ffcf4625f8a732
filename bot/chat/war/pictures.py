"""Which picture goes with a post or a screen. A `Drawing` is a job for the painter."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import renderer
from bot.chat import drawings, lobby_buttons
from bot.chat.messages.pictures import Drawing, LongDrawing
from bot.chat.war.posts import BATTLE_OPENINGS
from bot.games.types import WITH_MAP, Chronicle, Game, Kind, PostContext, setup_of
from rules import PublicView
from rules.core.board import Hex


def for_post(letter: PostContext) -> Drawing | None:
    if letter.public is None:
        return None if letter.post.calls else lobby_buttons.drawing(letter.game)
    post, told = letter.post, [event for events in letter.steps.values() for event in events]
    scene = scene_of(letter.game, letter.public)
    if post.kind is Kind.BATTLE:
        opened = max(index for index, event in enumerate(told) if isinstance(event, BATTLE_OPENINGS))
        return partial(drawings.battle, replace(scene, events=told[opened:]))
    if post.kind is Kind.TIMELAPSE and letter.chronicle:
        return timelapse(letter.game, letter.public, letter.chronicle)
    scene = replace(scene, events=told, before=letter.before)
    if letter.chronicle:
        return partial(drawings.closing, scene, letter.chronicle)
    return partial(drawings.board, scene) if post.kind in WITH_MAP else None


def scene_of(game: Game, public: PublicView) -> renderer.Scene:
    names = dict.fromkeys(public.armies, "Computer")
    names |= {faction: f"{level.capitalize()} computer" for faction, level in setup_of(game).computers.items()}
    names |= {faction: holder.name for faction, holder in game.seats.items()}
    return renderer.Scene(public, game.title, names)


def board(
    game: Game, public: PublicView, origin: Hex | None = None, places: Mapping[Hex, str] | None = None
) -> Drawing:
    """`places` are where the unit on `origin` can go, each with its label."""
    return partial(drawings.board, replace(scene_of(game, public), origin=origin, highlights=places or {}))


def timelapse(game: Game, public: PublicView, chronicle: Chronicle) -> Drawing:
    return LongDrawing(drawings.timelapse, scene_of(game, public), chronicle)
