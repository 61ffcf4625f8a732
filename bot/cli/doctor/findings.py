"""One line of the doctor's report."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Level: TypeAlias = Literal["ok", "warning", "problem"]


@dataclass(frozen=True)
class Finding:
    """A problem keeps the bot from running, and a warning does not."""

    level: Level
    text: str

    def __str__(self) -> str:
        return f"{self.level:8} {self.text}"
