"""What a state has in both halves: each faction's belongings, the secrets, and who controls a territory."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from rules.core.board import Hex
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.position.frozen import derived_from


@dataclass(frozen=True)
class FactionState:
    """The public facts that a faction has in both halves."""

    coins: int = 0
    power: int = 0
    hand_size: int = 0
    mechs: tuple[Hex, ...] = ()
    abilities: tuple[Ability, ...] = ()
    structures: Mapping[Structure, Hex] = field(default_factory=dict)
    flags: tuple[Hex, ...] = ()
    traps: tuple[Hex, ...] = ()  # the armed ones, whose penalties are secret
    sprung: Mapping[Hex, Penalty] = field(default_factory=dict)

    @property
    def mine(self) -> Hex | None:
        return self.structures.get(Structure.MINE)

    @property
    def rally_points(self) -> Iterable[Hex]:
        """The territories to which rally leads."""
        return self.flags


class Position(Protocol):
    """The part of either half's public view that the shared rules read."""

    @property
    def factions(self) -> Mapping[Faction, FactionState]:
        """Every faction that began the game."""

    @derived_from()
    def control(self) -> Mapping[Hex, Faction]:
        """The controller of each territory that has one."""

    @derived_from()
    def occupied(self) -> frozenset[Hex]:
        """The territories where anybody has a unit on the ground."""

    @property
    def discards(self) -> tuple[int, ...]:
        """The discarded combat cards, sorted."""


@dataclass(frozen=True)
class BaseSecrets:
    """The secrets that both halves keep, with the seed and the counter that chance runs on."""

    seed: int
    rolls: int = 0
    deck: tuple[int, ...] = ()
    hands: Mapping[Faction, tuple[int, ...]] = field(default_factory=dict)
    penalties: Mapping[Hex, Penalty] = field(default_factory=dict)


def controllers(
    units: Mapping[Faction, Iterable[Hex]],
    structures: Mapping[Faction, Iterable[Hex]],
    traps: Mapping[Faction, Iterable[Hex]],
) -> dict[Hex, Faction]:
    """Apply rule S1.5: a unit controls before a structure, and that before an armed trap.

    Name territories only, and no bases. Of two factions with units on one, the later in `units` controls it.
    """
    return {place: one for claims in (traps, structures, units) for one, places in claims.items() for place in places}
