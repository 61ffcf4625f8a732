"""The base types of a faction's order and a moderator's override."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from rules.core.board import Hex
from rules.core.factions import Faction

Placement: TypeAlias = tuple[tuple[Hex, int], ...]
"""Territories, each with the number of pieces that go there."""


@dataclass(frozen=True)
class Order:
    """A faction's decision. `verb` is the word that begins it in the notation."""

    verb: ClassVar[str]
    faction: Faction


@dataclass(frozen=True)
class Override:
    """A moderator's change to a position. `verb` is the word that begins it in the notation."""

    verb: ClassVar[str]
    sets_a_fact: ClassVar[bool] = False  # so it is pointless if that fact already holds

    def each(self) -> tuple["Override", ...]:
        """List the single changes that it is made of."""
        return (self,)
