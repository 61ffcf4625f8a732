"""One small type for each order of the first half. `rules.standard.notation` reads and writes them as text."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from rules.core.board import Hex
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.orders import Order, Placement
from rules.standard.terms import BottomAction, Column, Currency, Resource, Slot, Unit

Delivery: TypeAlias = tuple[tuple[Resource, Hex], ...]
"""Resources one by one, each with the territory where it goes."""


@dataclass(frozen=True)
class Load:
    """What a unit carries on one step (rule S5.3). The resources are in the order of `Resource`."""

    workers: int = 0
    resources: tuple[tuple[Resource, int], ...] = ()


NO_LOAD = Load()


@dataclass(frozen=True)
class Choose(Order):
    """Choose the turn's column (rule S2.1)."""

    verb = "choose"
    column: Column


@dataclass(frozen=True)
class Bolster(Order):
    """Buy power or combat cards (rule S3.1)."""

    verb = "bolster"
    gain: Literal["power", "cards"]


@dataclass(frozen=True)
class Trade(Order):
    """Buy these resources or, with none, popularity (rule S3.2)."""

    verb = "trade"
    resources: Delivery = ()


@dataclass(frozen=True)
class Produce(Order):
    """Produce on each territory with so many producers, or with None all of them (rules S3.3 and S8.2)."""

    verb = "produce"
    territories: tuple[tuple[Hex, int | None], ...]


@dataclass(frozen=True)
class Gain(Order):
    """Take the Move column's coins in place of moving (rule S3.5)."""

    verb = "gain"


@dataclass(frozen=True)
class FirstStep(Order):
    """The first step of a unit that has not moved in this action (rule S5.1)."""

    unit: ClassVar[Unit]
    origin: Hex
    to: Hex
    load: Load = NO_LOAD


@dataclass(frozen=True)
class MoveWorker(FirstStep):
    """A worker's first step."""

    verb = "worker"
    unit = Unit.WORKER


@dataclass(frozen=True)
class MoveMech(FirstStep):
    """A mech's first step."""

    verb = "mech"
    unit = Unit.MECH


@dataclass(frozen=True)
class MoveCharacter(FirstStep):
    """The character's first step."""

    verb = "character"
    unit = Unit.CHARACTER


@dataclass(frozen=True)
class Onward(Order):
    """A further step of the unit that stepped last (rule S5.1)."""

    verb = "onward"
    to: Hex
    load: Load = NO_LOAD


@dataclass(frozen=True)
class Halt(Order):
    """End the stepping (rule S5.8)."""

    verb = "halt"


@dataclass(frozen=True)
class Fight(Order):
    """Open the combat for a contested territory (rule S5.8)."""

    verb = "fight"
    territory: Hex


@dataclass(frozen=True)
class Artillery(Order):
    """Fire the artillery, or hold it (rule S6.1)."""

    verb = "artillery"
    fire: bool


@dataclass(frozen=True)
class Bid(Order):
    """Seal a bid (rule S6.2)."""

    verb = "bid"
    power: int
    cards: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.power + sum(self.cards)


@dataclass(frozen=True)
class Flee(Order):
    """Send beaten fighters with seaworthy to a lake, or to their base (rule S6.5)."""

    verb = "flee"
    to: Hex


@dataclass(frozen=True)
class ChooseOption(Order):
    """Choose option 1, 2 or 3 of the open encounter card (rule S7.1)."""

    verb = "encounter"
    option: int


@dataclass(frozen=True)
class TakeCard(Order):
    """Take a Factory card from the offer (rule S8.1)."""

    verb = "take"
    card: int


@dataclass(frozen=True)
class PlaceFlag(Order):
    """Put a flag under the character (rule S5.8)."""

    verb = "flag"


@dataclass(frozen=True)
class PlaceTrap(Order):
    """Put an armed trap under the character (rule S5.8)."""

    verb = "trap"
    penalty: Penalty


@dataclass(frozen=True)
class Activate(Order):
    """Take the Factory card's top action. `card` is the value of the combat card, if it costs one (rule S8.2)."""

    verb = "activate"
    card: int | None = None


@dataclass(frozen=True)
class Pay(Order):
    """Begin the bottom action with so many resources from each territory, and by coercion a card (rule S4.1)."""

    verb = "pay"
    sources: Placement
    card: int | None = None


@dataclass(frozen=True)
class Upgrade(Order):
    """Upgrade a slot, and lower the cost of a bottom action (rule S4.2)."""

    verb = "upgrade"
    slot: Slot
    action: BottomAction


@dataclass(frozen=True)
class Deploy(Order):
    """Unlock a mech ability, and put a mech on a territory (rule S4.2)."""

    verb = "deploy"
    ability: Ability
    territory: Hex


@dataclass(frozen=True)
class Build(Order):
    """Put a structure on a territory (rule S4.2)."""

    verb = "build"
    structure: Structure
    territory: Hex


@dataclass(frozen=True)
class Enlist(Order):
    """Put a recruit on a bottom action, and take a one-time bonus (rule S4.2)."""

    verb = "enlist"
    action: BottomAction
    bonus: Currency


@dataclass(frozen=True)
class TakeResources(Order):
    """Settle a gain of any resources (rules S7.2 and S8.2)."""

    verb = "resources"
    resources: Delivery


@dataclass(frozen=True)
class Decline(Order):
    """Give up what is owed, a flag or a trap, or a second encounter option (rules S2.4, S5.8 and S7.3)."""

    verb = "decline"


@dataclass(frozen=True)
class RevealObjective(Order):
    """Reveal an objective that holds (rule S9.3)."""

    verb = "objective"
    card: int


@dataclass(frozen=True)
class Give(Order):
    """Give coins to another faction (rule S2.5)."""

    verb = "give"
    to: Faction
    coins: int


@dataclass(frozen=True)
class Forgo(Order):
    """Replace the list of the gains that the faction forgoes (rule S1.7)."""

    verb = "forgo"
    gains: tuple[Currency, ...] = ()


@dataclass(frozen=True)
class End(Order):
    """End the turn (rule S2.2)."""

    verb = "end"


ORDERS: tuple[type[Order], ...] = (
    *(Choose, Bolster, Trade, Produce, Gain, MoveWorker, MoveMech, MoveCharacter, Onward, Halt),
    *(Fight, Artillery, Bid, Flee, ChooseOption, TakeCard, PlaceFlag, PlaceTrap, Activate),
    *(Pay, Upgrade, Deploy, Build, Enlist, TakeResources, Decline, RevealObjective, Give, Forgo, End),
)
"""Every order of the first half."""
