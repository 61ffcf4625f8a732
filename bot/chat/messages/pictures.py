"""Describe pictures, and have the workers draw them. Workers import this, so it must not import discord.py."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import renderer
from bot.games.services import Workers
from bot.games.types import Chronicle, Game, Priority, Season, setup_of
from renderer import BY_AIR as BY_AIR
from renderer import HARM as HARM
from renderer import OPEN as OPEN
from renderer import SAFE as SAFE
from renderer import Arrow as Arrow
from renderer import ArrowStyle as ArrowStyle
from renderer import Highlight as Highlight
from renderer import Overlay as Overlay
from rules.core.board import Hex
from rules.core.factions import Faction

log = logging.getLogger(__name__)
_MOST_WAITING = 25
_BEHIND = 3  # pictures in hand: one for each worker, and one that waits


@dataclass(frozen=True)
class Attachment:
    """A file for a message. `description` is its alt text, and `instead` is said if Discord will not take it."""

    name: str
    data: bytes
    description: str
    instead: Sequence[str] = ()


@dataclass(frozen=True)
class Renderer:
    """The functions that draw each kind of picture. Those for worker processes must be top-level ones."""

    map: Callable[[renderer.Scene], bytes] = renderer.draw_map
    standard_map: Callable[[renderer.StandardScene], bytes] = renderer.draw_standard_map
    private_map: Callable[[renderer.AnyScene, Overlay], bytes] = renderer.draw_private_map
    battle: Callable[[renderer.Scene], bytes] = renderer.draw_battle
    closing: Callable[..., bytes] = renderer.draw_closing
    timelapse: Callable[[list[renderer.AnyScene]], bytes] = renderer.draw_timelapse
    setup: Callable[[renderer.Setup], bytes] = renderer.draw_setup
    mat: Callable[..., bytes] = renderer.draw_mat
    standings: Callable[[renderer.Standings], bytes] = renderer.draw_standings


Drawing: TypeAlias = Callable[[Renderer], Attachment]
"""A `partial` of a top-level function, so that it can be sent to a worker."""


class LongDrawing(partial[Attachment]):
    """Takes the place of `partial` for a drawing that takes seconds, so that no map waits for it."""


def player_names(game: Game) -> dict[Faction, str]:
    """Name who plays each faction, as pictures print it."""
    names = dict.fromkeys(Faction, "Computer")
    names |= {faction: f"{level.capitalize()} computer" for faction, level in setup_of(game).computers.items()}
    return names | {faction: holder.name for faction, holder in game.seats.items()}


def timelapse(game: Game, chronicle: Chronicle) -> Drawing:
    """Describe the animation of a game so far, through both halves if it has had them."""
    return LongDrawing(_draw_timelapse, game.title, player_names(game), chronicle)


def _draw_timelapse(title: str, names: Mapping[Faction, str], chronicle: Chronicle, draw: Renderer) -> Attachment:
    scenes = renderer.timelapse_scenes(chronicle.boards(), title, names)
    return Attachment("timelapse.gif", draw.timelapse(scenes), renderer.timelapse_alt_text(scenes[-1]))


def private_map(scene: renderer.AnyScene, overlay: Overlay) -> Drawing:
    return partial(_draw_private_map, scene, overlay)


def _draw_private_map(scene: renderer.AnyScene, overlay: Overlay, draw: Renderer) -> Attachment:
    description = renderer.private_alt_text(scene, overlay)
    return Attachment(f"map.{renderer.POST_SUFFIX}", draw.private_map(scene, overlay), description)


class RenderQueue:
    """Draws off the event loop. A drawing that fails gives None, since it must never stop a turn."""

    def __init__(self, workers: Workers, renderer: Renderer) -> None:
        self._workers, self._renderer = workers, renderer

    @property
    def is_behind(self) -> bool:
        requested = min(1, self._workers.backlog(Priority.REQUESTED))  # only one is ever ahead of a post
        return self._workers.backlog(Priority.URGENT, Priority.LATE) + requested >= _BEHIND

    async def warm_up(self, trial: Callable[[Renderer], object]) -> None:
        """Start a worker and fill its caches with a trial drawing."""
        try:
            await self._workers.warm_up(partial(trial, self._renderer))
        except Exception:
            log.exception("A trial map could not be drawn")

    async def draw(self, game: Game | Season, drawing: Drawing) -> Attachment | None:
        """Draw for a person. However many do, only one of their pictures is ever ahead of a post's.

        Past a few seconds' wait there is no picture, since words now serve better.
        """
        if not isinstance(drawing, LongDrawing) and self._workers.backlog(Priority.REQUESTED) >= _MOST_WAITING:
            return None
        return await self._draw(game, drawing, Priority.REQUESTED)

    async def draw_now(self, game: Game | Season, drawing: Drawing, *, urgent: bool = True) -> Attachment | None:
        """Draw for a post. One that is not `urgent` waits until no other does."""
        return await self._draw(game, drawing, Priority.URGENT if urgent else Priority.LATE)

    async def _draw(self, game: Game | Season, drawing: Drawing, priority: Priority) -> Attachment | None:
        priority = Priority.TIMELAPSE if isinstance(drawing, LongDrawing) else priority
        try:
            return await self._workers.run(partial(drawing, self._renderer), priority)
        except Exception:
            log.exception("%s %s: a picture could not be drawn", type(game).__name__, game.id)
            return None


@dataclass(frozen=True)
class Reach:
    """Where a unit stands, and each place that it can go to, with a label for the map."""

    origin: Hex | None  # None for the places where a new piece can go
    places: dict[Hex, str]
