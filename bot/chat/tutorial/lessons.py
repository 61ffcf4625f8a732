"""What a tutorial is made of: lessons, each with its words, its exercise and the taps that solve it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from bot.chat.messages.controls import Route
from bot.games.types import Attempt, Exercise, Game, GameKind
from rules.core.board import Hex

Taps: TypeAlias = tuple[Route, ...]
"""The routes of the buttons that lead from the panel to an order. The last one gives it."""


def picks(*trails: str) -> Taps:
    """List the taps of an order from its trail of answers. A placement, which rewrites its trail, has several."""
    tokens = [trail.split(".") for trail in trails]
    stops = [".".join(one[: index + 1]) for one in tokens for index in range(len(one))]
    return (*(Route("pick", stop) for stop in dict.fromkeys(stops)), Route("give", trails[-1]))


@dataclass(frozen=True)
class Lesson:
    """One step. `name` is stored and posted, and so must stay."""

    name: str
    title: str
    teaches: str  # said before it
    goal: str
    hint: str
    reason: str  # why it matters, said once the goal is met
    exercise: Exercise
    solution: tuple[Taps, ...]
    missed: Callable[[Attempt], str]  # how a legal attempt fell short
    spotlight: Mapping[Hex, str] = field(default_factory=dict)  # the hexes that its first map picks out, with labels
    on_mat: bool = False  # its first panel shows the learner's mat
    outcome: Callable[[Game, Attempt], list[str]] | None = None  # what the channel would be told of its end


@dataclass(frozen=True)
class Course:
    """The tutorial of one half. It is named for that half's engine, and `kind` is the game that it prepares for."""

    name: str
    title: str
    about: str
    summary: str
    kind: GameKind
    lessons: tuple[Lesson, ...]

    def find(self, name: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.name == name), None)

    def number(self, lesson: Lesson) -> int:
        return self.lessons.index(lesson) + 1

    def place(self, lesson: Lesson) -> str:
        return f"{self.number(lesson)} of {len(self.lessons)}"

    def after(self, lesson: Lesson) -> Lesson | None:
        return next(iter(self.lessons[self.number(lesson) :]), None)
