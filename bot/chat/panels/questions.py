"""One question of a panel, and the answers that can be tapped."""

from dataclasses import dataclass, field
from typing import TypeAlias

Trail: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """`trail` is all the answers once this one is given."""

    label: str
    trail: Trail
    note: str = ""


@dataclass(frozen=True)
class Question:
    """The `shortcuts` stay in sight however many answers there are."""

    text: str
    answers: list[Answer]
    shortcuts: list[Answer] = field(default_factory=list)
