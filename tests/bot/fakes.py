"""The parts of the bot that tests replace, and the bot that is wired with them. A test may change any at any time."""

import itertools
from dataclasses import dataclass, field, fields

from bot.app import wire
from bot.chat.enclosures import Renderer
from bot.computer import players

START = 1_767_614_400  # noon in UTC on Monday 5 January 2026


@dataclass
class Clock:
    now: int = START


@dataclass
class Fakes:
    """`decide(level, view, seed)` plays the computer. `pictures` replaces drawing functions, by `Renderer`'s names."""

    clock: Clock = field(default_factory=Clock)
    seeds: object = field(default_factory=lambda: itertools.count(1))
    decide: object = players.decide
    pictures: dict = field(default_factory=dict)

    def bot(self, settings):
        return wire(
            settings,
            clock=lambda: self.clock.now,
            new_seed=lambda: next(self.seeds),
            decide=self._decide,
            renderer=Renderer(**{one.name: self._drawing(one.name, one.default) for one in fields(Renderer)}),
        )

    def _decide(self, level, view, seed):
        return self.decide(level, view, seed)

    def _drawing(self, name, real):
        def draw(*drawn_from):
            return self.pictures.get(name, real)(*drawn_from)

        return draw

    def skip_drawing(self):
        """Draw nothing, and return the list that collects the scenes of the maps that were asked for."""
        scenes = []
        self.pictures |= dict.fromkeys(("map", "closing"), lambda scene, *_: scenes.append(scene) or b"a map")
        self.pictures |= dict.fromkeys(("battle", "timelapse", "setup"), lambda *_: b"a picture")
        return scenes

    def play_passively(self):
        """Make the computer pass, and return the list that collects the levels that it was asked to play at."""
        levels = []
        self.decide = lambda level, view, seed: levels.append(level) or players.harmless(view, seed)
        return levels
