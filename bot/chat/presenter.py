"""One question of a panel, and the answers that can be tapped."""

from dataclasses import dataclass, field
from typing import TypeAlias

from rules.core.board import Hex

Trail: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """`trail` is all the answers once this one is given."""

    label: str
    trail: Trail
    note: str = ""


@dataclass(frozen=True)
class Reach:
    """Where a unit stands, and each place that it can go to, with a label for the map."""

    origin: Hex
    places: dict[Hex, str]


@dataclass(frozen=True)
class Question:
    """The `shortcuts` stay in sight however many answers there are."""

    text: str
    answers: list[Answer]
    shortcuts: list[Answer] = field(default_factory=list)
    reach: Reach | None = None
    attack: tuple[Hex, int] | None = None  # the territory that it sends divisions into, and the most that it can
