"""The parts of the bot that tests replace, and the bot that is wired with them."""

import asyncio
import itertools
import sqlite3
from dataclasses import dataclass, field, fields

import aiosqlite

from bot.app import build_halves, wire
from bot.chat.messages.pictures import Renderer
from bot.computer import players

START = 1_767_614_400  # noon in UTC on Monday 5 January 2026


@dataclass
class Clock:
    now: int = START


async def no_pace():
    """SimCord has no rate limit, and cannot move its time while tasks queue behind one that sleeps."""


class InlineConnection:
    """Runs statements on the event loop, since handing each to a thread is much of a long test's time.

    Other tasks still get a turn at each. It has those methods of an aiosqlite connection that the store uses.
    """

    def __init__(self, *arguments, **options):
        self._db = sqlite3.connect(*arguments, **options)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self._db.close()

    def __getattr__(self, name):
        if not callable(found := getattr(self._db, name)):
            return found

        async def call(*arguments):
            await asyncio.sleep(0)
            return found(*arguments)

        return call

    async def executescript(self, script):
        """No test that runs so cuts the power, so none waits for the disk."""
        await asyncio.sleep(0)
        return self._db.executescript(script.replace("synchronous = FULL", "synchronous = OFF"))

    async def execute_fetchall(self, *statement):
        return (await self.execute(*statement)).fetchall()

    async def execute_insert(self, *statement):
        return ((await self.execute(*statement)).lastrowid,)


@dataclass
class Fakes:
    """`decide(level, view, seed)` and `negotiate` play the computer. `pictures` replaces a `Renderer`'s parts.

    A test may change these, the clock and the seeds at any time. The rest counts when a bot is built.
    """

    clock: Clock | None = field(default_factory=Clock)  # with None the bot keeps its own
    seeds: object = field(default_factory=lambda: itertools.count(1))
    decide: object = players.decide
    negotiate: object = players.negotiate
    pictures: dict = field(default_factory=dict)
    pace: object = None
    connect: object = aiosqlite.connect

    def bot(self, settings):
        return wire(
            settings,
            clock=self.clock and (lambda: self.clock.now),
            new_seed=lambda: next(self.seeds),
            halves=build_halves(self._decide, self._negotiate),
            pace=self.pace,
            connect=self.connect,
            renderer=Renderer(**{one.name: self._drawing(one.name, one.default) for one in fields(Renderer)}),
        )

    def _decide(self, level, view, seed):
        return self.decide(level, view, seed)

    def _negotiate(self, level, view, seed, talks):
        return self.negotiate(level, view, seed, talks)

    def _drawing(self, name, real):
        def draw(*drawn_from):
            return self.pictures.get(name, real)(*drawn_from)

        return draw

    def skip_drawing(self):
        """Draw nothing, and return the list that collects the scenes of the maps that were asked for."""
        scenes = []
        self.pictures |= dict.fromkeys(
            ("map", "standard_map", "private_map", "closing"), lambda scene, *_: scenes.append(scene) or b"a map"
        )
        self.pictures |= dict.fromkeys(("battle", "timelapse", "setup", "mat", "standings"), lambda *_: b"a picture")
        return scenes

    def play_passively(self):
        """Make the computer pass, and return the list that collects the levels that it was asked to play at."""
        levels = []
        self.decide = lambda level, view, seed: levels.append(level) or players.harmless(view, seed)
        return levels
