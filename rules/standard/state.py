"""The state of the first half: an immutable public part and an immutable secret part (rule S1.6).

The field names are the stored format: see `rules.core.saving` before changing one.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from rules.core.board import TERRITORIES, Hex
from rules.core.factions import Faction
from rules.core.house_rules import HouseRules
from rules.core.position.frozen import derived_from, evolve
from rules.core.position.state import BaseSecrets, FactionState, controllers
from rules.core.scoring import Standing
from rules.standard.orders import Bid, Load
from rules.standard.terms import (
    Benefit,
    BonusTile,
    BottomAction,
    Column,
    Currency,
    MatName,
    Resource,
    Row,
    Slot,
    Star,
    Unit,
)

_ON_THE_MAP = frozenset({"character", "workers", "mechs", "structures", "traps"})
"""The fields of a player that decide what it controls."""


@dataclass(frozen=True)
class Force:
    """One faction's units on one hex."""

    workers: int = 0
    mechs: int = 0
    character: bool = False

    @property
    def fighters(self) -> int:
        return self.mechs + self.character

    @property
    def units(self) -> int:
        return self.workers + self.mechs + self.character

    def has(self, unit: Unit) -> bool:
        return bool({Unit.WORKER: self.workers, Unit.MECH: self.mechs, Unit.CHARACTER: self.character}[unit])


@dataclass(frozen=True, kw_only=True)
class Player(FactionState):
    """All that is publicly known of one faction. Every tuple is sorted."""

    mat: MatName
    character: Hex
    workers: tuple[Hex, ...]
    popularity: int = 0
    upgrades: tuple[Slot, ...] = ()
    discounts: Mapping[BottomAction, int] = field(default_factory=dict)
    recruits: tuple[BottomAction, ...] = ()
    bonuses: tuple[Currency, ...] = ()  # the one-time bonuses that it has taken
    stars: tuple[Star, ...] = ()
    objectives_held: int = 0
    revealed: tuple[int, ...] = ()  # the objectives that it has shown
    factory_card: int | None = None
    last_column: Column | None = None
    auction_price: int = 0  # the points that come off its score (rule S10.5)

    @derived_from("character", "workers", "mechs")
    def ground(self) -> frozenset[Hex]:
        """The territories where it has a unit."""
        return TERRITORIES.intersection((*self.workers, *self.mechs, self.character))

    @derived_from("character", "mechs")
    def fighters(self) -> frozenset[Hex]:
        """The territories where it has a fighter."""
        return TERRITORIES.intersection((*self.mechs, self.character))

    @derived_from("workers")
    def workplaces(self) -> tuple[Hex, ...]:
        """The territories where it has a worker, sorted."""
        return tuple(sorted(TERRITORIES.intersection(self.workers)))

    @property
    def rally_points(self) -> Iterable[Hex]:
        """In this half rally also leads to a worker (rule S5.2)."""
        return (*self.flags, *self.workplaces)

    def force(self, place: Hex) -> Force:
        return Force(self.workers.count(place), self.mechs.count(place), self.character == place)

    def amount(self, currency: Currency) -> int:
        """Count its coins, power, popularity or combat cards."""
        held: int = self.hand_size if currency is Currency.CARDS else getattr(self, currency)
        return held


@dataclass(frozen=True)
class Owed:
    """The gains that await a choice (rule S2.4), each with the most resources or territories that it allows."""

    benefits: Mapping[Benefit, int]
    either: bool = False  # taking one gives up the other


@dataclass(frozen=True)
class Arrival:
    """A fighter's step into a contested territory, which rule S10.1 may take back."""

    unit: Unit
    origin: Hex
    territory: Hex
    load: Load


class MoveStage(StrEnum):
    """How far a movement has come, in the order of rule S5.8."""

    STEPS = "steps"
    FIGHTS = "fights"
    ENCOUNTER = "encounter"
    FACTORY = "factory"
    TOKEN = "token"


@dataclass(frozen=True)
class Movement:
    """A Move action, or a Factory card's bottom action, that is under way (section S5)."""

    stage: MoveStage = MoveStage.STEPS
    units: int = 0  # how many have moved
    workers: tuple[Hex, ...] = ()  # where those that have moved now stand
    mechs: tuple[Hex, ...] = ()  # likewise
    character: bool = False  # whether it has moved
    last: tuple[Unit, Hex] | None = None  # the unit that stepped last, and where it stands
    steps_left: int = 0  # for that unit
    stopped: bool = False  # its move ended as it entered that territory (rule S5.5)
    toka_used: bool = False
    arrivals: tuple[Arrival, ...] = ()
    fought: bool = False  # a combat has been opened


class CombatStage(StrEnum):
    """What a combat is waiting for."""

    ARTILLERY = "artillery"
    BIDS = "bids"
    FLEE = "flee"


@dataclass(frozen=True)
class Combat:
    """A combat under way (section S6)."""

    territory: Hex
    attacker: Faction
    defender: Faction
    stage: CombatStage
    asked: Faction | None = None  # the side that must fire or flee
    sealed: tuple[Faction, ...] = ()  # the side whose bid is in

    @property
    def sides(self) -> tuple[Faction, Faction]:
        return self.attacker, self.defender

    def opponent(self, faction: Faction) -> Faction:
        return self.defender if faction is self.attacker else self.attacker


@dataclass(frozen=True)
class Encounter:
    """An open encounter card, and the options taken so far (section S7)."""

    card: int
    territory: Hex
    chosen: tuple[int, ...] = ()


class Ending(StrEnum):
    """The ways in which the first half ends."""

    SIXTH_STAR = "sixth_star"
    DECLARED = "declared"  # a moderator had it scored as it stood
    ABORTED = "aborted"  # by a moderator, with no result and no war


@dataclass(frozen=True)
class Result:
    """How the first half ended. The standings are first place first, and an aborted game has none."""

    ending: Ending
    standings: tuple[Standing, ...] = ()
    ended_by: Faction | None = None  # who placed a sixth star

    @property
    def winner(self) -> Faction | None:
        return self.standings[0].faction if self.standings else None


@dataclass(frozen=True)
class PublicView:
    """All that everybody may know. It has no field that could hold a secret."""

    house_rules: HouseRules  # for the war that follows
    factions: Mapping[Faction, Player]
    turn_order: tuple[Faction, ...]  # clockwise from the faction that begins each round
    turn: Faction
    structure_bonus: BonusTile
    round: int = 1
    resources: Mapping[Hex, Mapping[Resource, int]] = field(default_factory=dict)  # with no zeros
    encounters: tuple[Hex, ...] = ()  # the tokens on the board
    used_encounters: tuple[int, ...] = ()  # the cards that have gone under the deck, the earliest first
    offer_size: int = 0
    discards: tuple[int, ...] = ()

    column: Column | None = None  # chosen in this turn
    open_rows: tuple[Row, ...] = ()  # its actions that may still be begun
    under_way: Row | None = None
    last_objective: bool = False  # one marked last has been revealed in this turn
    sent_worker_home: bool = False  # an enemy's, in this turn
    owed: Owed | None = None
    movement: Movement | None = None
    combat: Combat | None = None
    encounter: Encounter | None = None
    result: Result | None = None

    @derived_from("factions")
    def control(self) -> Mapping[Hex, Faction]:
        """The controller of each territory that has one (rule S1.5). A contested one is the defender's."""
        players = self.factions.items()
        return controllers(
            {self.turn: ()} | {faction: player.ground for faction, player in players},
            {faction: player.structures.values() for faction, player in players},
            {faction: player.traps for faction, player in players},
        )

    @derived_from("factions")
    def occupied(self) -> frozenset[Hex]:
        """The territories where anybody has a unit."""
        return frozenset().union(*[player.ground for player in self.factions.values()])

    @property
    def contested(self) -> tuple[Hex, ...]:
        """The territories whose combat is still to be fought or finished, sorted."""
        movement = self.movement
        return tuple(sorted({one.territory for one in movement.arrivals})) if movement and movement.arrivals else ()

    @property
    def player(self) -> Player:
        """The faction whose turn it is."""
        return self.factions[self.turn]

    def clockwise(self, first: Faction) -> tuple[Faction, ...]:
        place = self.turn_order.index(first)
        return self.turn_order[place:] + self.turn_order[:place]

    def neighbours(self, faction: Faction) -> tuple[Faction, ...]:
        """List the next faction and the previous one, which with two factions are the same one (rule S1.3)."""
        others = self.clockwise(faction)[1:]
        return others if len(others) == 1 else (others[0], others[-1])

    def enemy_on(self, place: Hex, faction: Faction) -> Faction | None:
        """Find the other faction that has a unit on a territory, if any."""
        for other, player in self.factions.items():
            if place in player.ground and other is not faction:
                return other
        return None

    def controls(self, faction: Faction, place: Hex) -> bool:
        return self.control.get(place) is faction

    def territories(self, faction: Faction) -> list[Hex]:
        return sorted([place for place, owner in self.control.items() if owner is faction])

    def stock(self, faction: Faction) -> Counter[Resource]:
        """Count the resources that a faction controls."""
        stock = Counter[Resource]()
        for place, pile in self.resources.items():
            if self.control.get(place) is faction:
                stock.update(pile)
        return stock

    def with_player(self, faction: Faction, changes: dict[str, Any]) -> "PublicView":
        players = {**self.factions, faction: evolve(self.factions[faction], changes)}
        return evolve(self, {"factions": players}, keep_derived=_ON_THE_MAP.isdisjoint(changes))


@dataclass(frozen=True)
class Secrets(BaseSecrets):
    """All that somebody may not know (rule S1.6)."""

    objectives: Mapping[Faction, tuple[int, ...]] = field(default_factory=dict)
    encounter_deck: tuple[int, ...] = ()  # the cards not yet seen, the next first
    offer: tuple[int, ...] = ()
    forgone: Mapping[Faction, tuple[Currency, ...]] = field(default_factory=dict)  # with no empty lists
    bids: Mapping[Faction, Bid] = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    """A whole first half at one moment. Only the referee may see it: everybody else gets a view."""

    public: PublicView
    secrets: Secrets = field(repr=False)
