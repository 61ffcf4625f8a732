"""Which picture goes with a post or a screen. A `Drawing` is a job for the painter."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import renderer
from bot.chat import lobby_buttons
from bot.chat.enclosures import Drawing, Enclosure, LongDrawing
from bot.chat.words.reports import BATTLE_OPENINGS
from bot.games.archive import Chronicle
from bot.games.letters import Letter
from bot.games.setup import setup_of
from bot.store.games import Game
from bot.store.outbox import WITH_MAP, Kind
from rules import PublicView
from rules.board import Hex


def for_post(letter: Letter) -> Drawing | None:
    if letter.public is None:
        return None if letter.post.calls else lobby_buttons.drawing(letter.game)
    post, told = letter.post, [event for events in letter.steps.values() for event in events]
    scene = scene_of(letter.game, letter.public)
    if post.kind is Kind.BATTLE:
        opened = max(index for index, event in enumerate(told) if isinstance(event, BATTLE_OPENINGS))
        return partial(_battle, replace(scene, events=told[opened:]))
    if post.kind is Kind.TIMELAPSE and letter.chronicle:
        return timelapse(letter.game, letter.public, letter.chronicle)
    scene = replace(scene, events=told, before=letter.before)
    if letter.chronicle:
        return partial(_closing, scene, letter.chronicle)
    return partial(_map, scene) if post.kind in WITH_MAP else None


def scene_of(game: Game, public: PublicView) -> renderer.Scene:
    names = dict.fromkeys(public.armies, "Computer")
    names |= {faction: f"{level.capitalize()} computer" for faction, level in setup_of(game).computers.items()}
    names |= {faction: holder.name for faction, holder in game.seats.items()}
    return renderer.Scene(public, game.title, names)


def board(
    game: Game, public: PublicView, origin: Hex | None = None, places: Mapping[Hex, str] | None = None
) -> Drawing:
    """`places` are where the unit on `origin` can go, each with its label."""
    return partial(_map, replace(scene_of(game, public), origin=origin, highlights=places or {}))


def timelapse(game: Game, public: PublicView, chronicle: Chronicle) -> Drawing:
    return LongDrawing(_timelapse, scene_of(game, public), chronicle)


def _map(scene: renderer.Scene) -> Enclosure:
    return Enclosure(f"map.{renderer.POST_SUFFIX}", renderer.draw_map(scene), renderer.alt_text(scene))


def _battle(scene: renderer.Scene) -> Enclosure:
    return Enclosure(f"battle.{renderer.POST_SUFFIX}", renderer.draw_battle(scene), renderer.battle_alt_text(scene))


def _closing(scene: renderer.Scene, chronicle: Chronicle) -> Enclosure:
    history = renderer.war_history(chronicle.boards())
    picture = renderer.draw_closing(scene, history)
    return Enclosure(f"closing.{renderer.POST_SUFFIX}", picture, renderer.closing_alt_text(scene, history))


def _timelapse(last: renderer.Scene, chronicle: Chronicle) -> Enclosure:
    scenes: list[renderer.Scene] = []
    for public, told in chronicle.boards():
        scenes.append(replace(last, public=public, events=told, before=scenes[-1].public if scenes else None))
    return Enclosure("timelapse.gif", renderer.draw_timelapse(scenes), renderer.timelapse_alt_text(scenes[-1]))
