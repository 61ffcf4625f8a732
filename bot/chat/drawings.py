"""The jobs that draw. They run in worker processes, which stay small by never importing discord.py."""

from dataclasses import replace

import renderer
from bot.chat.messages.pictures import Attachment, Renderer
from bot.games.types import Chronicle
from rules import Faction, HouseRules, begin
from rules.war.quick_start import quick_start


def trial(draw: Renderer) -> None:
    war = quick_start(tuple(Faction), HouseRules(), 0).model_copy(update={"seed": 0})
    draw.map(renderer.Scene(begin(war).state.public))


def board(scene: renderer.Scene, draw: Renderer) -> Attachment:
    return Attachment(f"map.{renderer.POST_SUFFIX}", draw.map(scene), renderer.alt_text(scene))


def battle(scene: renderer.Scene, draw: Renderer) -> Attachment:
    return Attachment(f"battle.{renderer.POST_SUFFIX}", draw.battle(scene), renderer.battle_alt_text(scene))


def closing(scene: renderer.Scene, chronicle: Chronicle, draw: Renderer) -> Attachment:
    history = renderer.war_history(chronicle.boards())
    picture = draw.closing(scene, history)
    return Attachment(f"closing.{renderer.POST_SUFFIX}", picture, renderer.closing_alt_text(scene, history))


def timelapse(last: renderer.Scene, chronicle: Chronicle, draw: Renderer) -> Attachment:
    scenes: list[renderer.Scene] = []
    for public, told in chronicle.boards():
        scenes.append(replace(last, public=public, events=told, before=scenes[-1].public if scenes else None))
    return Attachment("timelapse.gif", draw.timelapse(scenes), renderer.timelapse_alt_text(scenes[-1]))


def position(setup: renderer.Setup, draw: Renderer) -> Attachment:
    return Attachment(f"position.{renderer.POST_SUFFIX}", draw.setup(setup), renderer.setup_alt_text(setup))
