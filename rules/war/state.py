"""The state of a war: an immutable public half and an immutable secret half (rule 1.7).

The field names are the stored format: see `rules.war.engine` before changing one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any

from rules.core import board
from rules.core.board import Hex
from rules.core.factions import Action, Faction, Unit, Upgrade
from rules.core.house_rules import HouseRules
from rules.core.position.frozen import derived_from, evolve
from rules.core.position.state import BaseSecrets, FactionState
from rules.war.orders import Bid, Placement

_ON_THE_MAP = frozenset({"divisions", "mechs", "character", "structures"})
"""The fields of an army that decide what it controls."""


class Phase(StrEnum):
    """How far a game has come."""

    MOBILIZATION = "mobilization"
    WAR = "war"
    OVER = "over"


@dataclass(frozen=True)
class Force:
    """One faction's ground units on one hex."""

    divisions: int = 0
    mechs: int = 0
    character: bool = False


_force = lru_cache(maxsize=1024)(Force)


@dataclass(frozen=True)
class Army(FactionState):
    """All that is publicly known of one faction (rule 1.1)."""

    in_war: bool = True
    recruitment_pool: int = 0
    deployment_pool: int = 0
    divisions: Mapping[Hex, int] = field(default_factory=dict)
    aboard: int = 0
    character: Hex | None = None
    airship: Hex | None = None
    upgrades: tuple[Upgrade, ...] = ()
    last_action: Action | None = None
    casualties: int = 0
    trophies: int = 0
    inherited: int = 0  # divisions gained by surrenders, on top of its own 100

    @derived_from("divisions", "mechs", "character")
    def ground(self) -> frozenset[Hex]:
        """The territories where it has a ground unit."""
        return board.TERRITORIES.intersection((*self.divisions, *self.mechs, self.character))

    def force(self, place: Hex) -> Force:
        return _force(self.divisions.get(place, 0), self.mechs.count(place), self.character == place)


@dataclass(frozen=True)
class Arrival:
    """A unit that entered a contested territory, and what is left of it (rule 6.10)."""

    unit: Unit
    origin: Hex
    territory: Hex
    divisions: int


@dataclass(frozen=True)
class MoveAction:
    """A Move action under way (rule 3.4)."""

    moved: tuple[tuple[Unit, Hex], ...] = ()  # each unit, with where its move ended
    marched: Mapping[Hex, int] = field(default_factory=dict)
    marched_aboard: int = 0
    arrivals: tuple[Arrival, ...] = ()
    toka_used: bool = False
    engaged: bool = False
    halted: bool = False  # a fight, an engagement or a razing has ended movement

    def has_moved(self, unit: Unit) -> bool:
        return unit in dict(self.moved)


class Stage(StrEnum):
    """What a battle is waiting for."""

    ARTILLERY = "artillery"
    BIDS = "bids"
    PRESS = "press"


@dataclass(frozen=True)
class Battle:
    """A ground battle (section 6) or a ship combat (rule 5.5) under way."""

    territory: Hex
    attacker: Faction
    defender: Faction
    stage: Stage
    round: int = 0
    in_air: bool = False

    @property
    def sides(self) -> tuple[Faction, Faction]:
        return self.attacker, self.defender

    def opponent(self, faction: Faction) -> Faction:
        return self.defender if faction is self.attacker else self.attacker


@dataclass(frozen=True)
class Offer:
    """A truce that has been offered (rule 9.1)."""

    by: Faction
    to: Faction
    territories: tuple[Hex, ...]
    rounds: int
    last_round: int


@dataclass(frozen=True)
class Truce:
    """All running truces between two factions: each named territory, and the last round in which it is covered."""

    parties: tuple[Faction, Faction]
    last_rounds: Mapping[Hex, int]


class Ending(StrEnum):
    """The ways in which a war ends."""

    POINTS = "points"
    LAST_FACTION = "last_faction"
    ROUND_LIMIT = "round_limit"
    STALEMATE = "stalemate"
    DECLARED = "declared"  # by a moderator
    ABORTED = "aborted"  # by a moderator, with no result


@dataclass(frozen=True)
class Result:
    """How a war ended. A draw has no winner."""

    ending: Ending
    winner: Faction | None
    co_winner: Faction | None = None
    complete_victory: bool = False


@dataclass(frozen=True)
class PublicView:
    """All that everybody may know. It has no field that could hold a secret."""

    house_rules: HouseRules
    armies: Mapping[Faction, Army]
    turn_order: tuple[Faction, ...]
    turn: Faction  # who is to begin during mobilization, and who played last once the war is over
    phase: Phase = Phase.WAR
    round: int = 1
    standard_winner: Faction | None = None
    move: MoveAction | None = None
    battle: Battle | None = None
    sealed: tuple[Faction, ...] = ()  # who has given a bid or a deployment that is still hidden
    discards: tuple[int, ...] = ()
    votes: tuple[Faction, ...] = ()
    offers: tuple[Offer, ...] = ()
    truces: tuple[Truce, ...] = ()
    result: Result | None = None

    @property
    def factions(self) -> Mapping[Faction, Army]:
        return self.armies

    @property
    def target(self) -> int:
        """The points that win in this round (rule 8.3). House rules may make it other than `victory_points`."""
        return self.house_rules.target(len(self.armies), self.round)

    @derived_from("armies")
    def occupied(self) -> frozenset[Hex]:
        return frozenset().union(*(army.ground for army in self.armies.values()))

    @derived_from("armies", "turn")
    def control(self) -> Mapping[Hex, Faction]:
        """Rule 1.3: ground units control before structures, and a defender before the faction whose turn it is."""
        control = {place: faction for faction, army in self.armies.items() for place in army.structures.values()}
        for faction in (self.turn, *self.armies.keys() - {self.turn}):
            for place in self.armies[faction].ground:
                control[place] = faction
        return control

    @derived_from("armies", "turn")
    def contested(self) -> tuple[Hex, ...]:
        attackers = self.armies[self.turn].ground
        found: list[Hex] = []
        for faction, army in self.armies.items():
            if faction is not self.turn and not attackers.isdisjoint(army.ground):
                found += attackers & army.ground
        return tuple(sorted(set(found))) if found else ()

    def enemies(self, faction: Faction) -> list[Faction]:
        """List the other factions still in the war, in turn order after this one."""
        place = self.turn_order.index(faction)
        following = self.turn_order[place + 1 :] + self.turn_order[:place]
        return [other for other in following if self.armies[other].in_war]

    def survivors(self) -> list[Faction]:
        return [faction for faction in self.turn_order if self.armies[faction].in_war]

    def enemy_on(self, place: Hex, faction: Faction) -> Faction | None:
        """Find the other faction that has a ground unit there, if any."""
        for other, army in self.armies.items():
            if place in army.ground and other is not faction:
                return other
        return None

    def territories(self, faction: Faction) -> list[Hex]:
        return sorted(self._controlled(faction))

    def points(self, faction: Faction) -> int:
        return sum(map(board.POINTS.__getitem__, self._controlled(faction)))

    def _controlled(self, faction: Faction) -> set[Hex]:
        """Find a faction's part of `control` without working out everybody's."""
        if (army := self.armies.get(faction)) is None:
            return set()
        held = {*army.ground, *army.structures.values()}
        for other, enemy in self.armies.items():
            if other is not faction and not held.isdisjoint(enemy.ground):
                held -= enemy.ground - army.ground if other is self.turn else enemy.ground
        return held

    def gates(self, faction: Faction) -> tuple[Hex, ...]:
        """List a faction's gates (rule 1.5). One that has left the war has none (rule 8.2)."""
        return board.gates(faction, river_gate=self.house_rules.river_gate) if self.armies[faction].in_war else ()

    def with_army(self, faction: Faction, **changes: Any) -> "PublicView":  # noqa: ANN401
        return self.changed_army(faction, changes)

    def changed_army(self, faction: Faction, changes: dict[str, Any]) -> "PublicView":
        """Do as `with_army`, for a caller that has the changes in a dict already."""
        same_map = _ON_THE_MAP.isdisjoint(changes)
        army = evolve(self.armies[faction], changes, keep_derived=same_map)
        return evolve(self, {"armies": {**self.armies, faction: army}}, keep_derived=same_map)

    def with_turn(self, faction: Faction, number: int) -> "PublicView":
        """Begin a turn. Whose turn it is matters to control only while a territory is contested."""
        return evolve(self, {"turn": faction, "round": number}, keep_derived=not self.contested)


@dataclass(frozen=True)
class Secrets(BaseSecrets):
    """All that somebody may not know (rule 1.7)."""

    bids: Mapping[Faction, Bid] = field(default_factory=dict)
    deployments: Mapping[Faction, Placement] = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    """A whole war at one moment. Only the referee may see it: everybody else gets a view."""

    public: PublicView
    secrets: Secrets = field(repr=False)
