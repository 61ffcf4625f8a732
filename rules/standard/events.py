"""What happened in the first half, as data.

The class and field names are the stored format: see `rules.core.saving` before changing one.
"""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.board import Hex
from rules.core.events import Event, Overridden, PrivateEvent, Sealed, TurnBegan, Whisper
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.orders import Placement
from rules.standard.orders import Bid, Load
from rules.standard.state import Force, Result
from rules.standard.terms import Benefit, BottomAction, Column, Currency, Resource, Slot, Star, Unit


class Cause(StrEnum):
    """Why something was gained or paid."""

    BOLSTER = "bolster"
    TRADE = "trade"
    PRODUCE = "produce"
    MOVE = "move"  # the coins of the Move column
    MONUMENT = "monument"
    ARMORY = "armory"
    BOTTOM_ACTION = "bottom_action"  # the column's coins
    RECRUIT = "recruit"  # its pay
    BONUS = "bonus"  # a recruit's one-time bonus
    ENCOUNTER = "encounter"
    FACTORY_CARD = "factory_card"
    DEFEAT = "defeat"  # the card of rule S6.4


@dataclass(frozen=True)
class ColumnChosen(Event):
    """A faction chose its column (rule S2.1)."""

    faction: Faction
    column: Column


@dataclass(frozen=True)
class TurnEnded(Event):
    """A faction ended its turn (rule S2.2)."""

    faction: Faction
    round: int


@dataclass(frozen=True)
class Paid(Event):
    """A cost was paid in coins, power, popularity or a combat card."""

    faction: Faction
    cost: tuple[tuple[Currency, int], ...]
    cause: Cause


@dataclass(frozen=True)
class Gained(Event):
    """A faction gained coins, power or popularity. `amount` leaves out what went past the limit."""

    faction: Faction
    currency: Currency
    amount: int
    cause: Cause


@dataclass(frozen=True)
class CardsDrawn(Event):
    """A faction drew so many combat cards: fewer than were due if the deck and the discards ran out."""

    reveals = True
    faction: Faction
    cards: int
    cause: Cause


@dataclass(frozen=True)
class GainForgone(Event):
    """A faction did not take a gain, which shows a part of its list (rule S1.7)."""

    reveals = True
    faction: Faction
    currency: Currency


@dataclass(frozen=True)
class CoinsGiven(Event):
    """A faction gave coins to another (rule S2.5)."""

    faction: Faction
    to: Faction
    coins: int


@dataclass(frozen=True)
class ResourcesGained(Event):
    """Resources of one kind were put on a territory."""

    faction: Faction
    territory: Hex
    resource: Resource
    amount: int
    cause: Cause


@dataclass(frozen=True)
class WorkersGained(Event):
    """New workers were put on a territory: none, if all eight were out."""

    faction: Faction
    territory: Hex
    workers: int
    cause: Cause


@dataclass(frozen=True)
class BottomActionPaid(Event):
    """A bottom action began. `card` is the value of the combat card paid by coercion (rule S4.1)."""

    faction: Faction
    action: BottomAction
    sources: Placement
    card: int | None


@dataclass(frozen=True)
class GainsDropped(Event):
    """These gains had no legal choice (rule S2.4)."""

    faction: Faction
    benefits: tuple[Benefit, ...]


@dataclass(frozen=True)
class GainsDeclined(Event):
    """A faction gave up what it was owed (rule S2.4)."""

    faction: Faction
    benefits: tuple[Benefit, ...]


@dataclass(frozen=True)
class Upgraded(Event):
    """A slot was upgraded, and a bottom action's cost lowered (rule S4.2)."""

    faction: Faction
    slot: Slot
    action: BottomAction


@dataclass(frozen=True)
class MechDeployed(Event):
    """A mech was deployed, with its ability (rule S4.2)."""

    faction: Faction
    ability: Ability
    territory: Hex


@dataclass(frozen=True)
class Built(Event):
    """A structure was built (rule S4.2)."""

    faction: Faction
    structure: Structure
    territory: Hex


@dataclass(frozen=True)
class Enlisted(Event):
    """A recruit was put on a bottom action (rule S4.2)."""

    faction: Faction
    action: BottomAction
    bonus: Currency


@dataclass(frozen=True)
class Stepped(Event):
    """A unit took a step: its first in this action, or `onward` a further one (rule S5.1)."""

    faction: Faction
    unit: Unit
    origin: Hex
    to: Hex
    load: Load
    onward: bool


@dataclass(frozen=True)
class Halted(Event):
    """A faction ended its stepping (rule S5.8)."""

    faction: Faction


@dataclass(frozen=True)
class TrapSprung(Event):
    """`faction` sprang a trap, and `paid` is what it could pay (rule S5.6)."""

    reveals = True
    faction: Faction
    territory: Hex
    penalty: Penalty
    paid: int


@dataclass(frozen=True)
class WorkersSentHome(Event):
    """A faction's workers went to their base, which cost `by` so much popularity (rules S5.7, S6.5 and S6.6)."""

    faction: Faction
    territory: Hex
    workers: int
    by: Faction
    popularity: int


@dataclass(frozen=True)
class TrapsArmed(Event):
    """Shinobi armed sprung traps again (rule S5.8)."""

    faction: Faction
    territories: tuple[Hex, ...]


@dataclass(frozen=True)
class FlagPlaced(Event):
    """A flag was put on a territory (rule S5.8)."""

    faction: Faction
    territory: Hex


@dataclass(frozen=True)
class TrapPlaced(Event):
    """An armed trap was put on a territory (rule S5.8)."""

    faction: Faction
    territory: Hex


@dataclass(frozen=True)
class TokenDeclined(Event):
    """A faction chose not to place a flag or a trap (rule S5.8)."""

    faction: Faction


@dataclass(frozen=True)
class CombatOpened(Event):
    """A combat began (rule S6.1)."""

    final = True
    territory: Hex
    attacker: Faction
    defender: Faction
    attacking: Force
    defending: Force


@dataclass(frozen=True)
class AbilityUsed(Event):
    """An ability changed the power of its user, or of the opponent (rule S6.1)."""

    faction: Faction
    ability: Ability
    opponent: Faction
    own_power: int
    opponent_power: int


@dataclass(frozen=True)
class FireHeld(Event):
    """The artillery was not fired (rule S6.1)."""

    faction: Faction


@dataclass(frozen=True)
class CardScouted(Event):
    """Scout took a card from the opponent's hand (rule S6.1)."""

    reveals = True
    faction: Faction
    opponent: Faction


@dataclass(frozen=True)
class BidsRevealed(Event):
    """Both bids were revealed and paid (rules S6.2 and S6.4)."""

    reveals = True
    territory: Hex
    attacker: Bid
    defender: Bid
    winner: Faction


@dataclass(frozen=True)
class FightersWithdrew(Event):
    """The loser's fighters went to their base, or fled to a lake (rule S6.5)."""

    faction: Faction
    territory: Hex
    to: Hex
    force: Force


@dataclass(frozen=True)
class CombatEnded(Event):
    """A combat is over. It has no winner if it was called off, by a moderator or by the end of the half."""

    territory: Hex
    winner: Faction | None


@dataclass(frozen=True)
class AttackerReturned(Event):
    """A fighter went back from a combat that was not fought, with this load (rule S10.1)."""

    faction: Faction
    unit: Unit
    territory: Hex
    to: Hex
    load: Load


@dataclass(frozen=True)
class EncounterDrawn(Event):
    """A token was removed, and an encounter card shown to all (rule S7.1)."""

    reveals = True
    faction: Faction
    territory: Hex
    card: int


@dataclass(frozen=True)
class OptionChosen(Event):
    """A faction chose option 1, 2 or 3 of an encounter card (rule S7.1)."""

    faction: Faction
    card: int
    option: int


@dataclass(frozen=True)
class MeanderDeclined(Event):
    """A faction took no second option of an encounter card (rule S7.3)."""

    faction: Faction


@dataclass(frozen=True)
class OfferShown(Event):
    """A faction was shown the Factory's offer of so many cards (rule S8.1)."""

    reveals = True
    faction: Faction
    cards: int


@dataclass(frozen=True)
class FactoryCardTaken(Event):
    """A faction took a Factory card, and showed it (rule S8.1)."""

    reveals = True
    faction: Faction
    card: int


@dataclass(frozen=True)
class ObjectiveRevealed(Event):
    """A faction showed an objective that holds (rule S9.3)."""

    reveals = True
    faction: Faction
    card: int


@dataclass(frozen=True)
class StarPlaced(Event):
    """A faction placed a star, and now has `total` (rule S9.2)."""

    faction: Faction
    star: Star
    total: int


@dataclass(frozen=True)
class HalfEnded(Event):
    """The first half is over (section S10)."""

    final = True
    result: Result


@dataclass(frozen=True)
class ForgoneListed(PrivateEvent):
    """The gains that a faction now forgoes (rule S1.7)."""

    gains: tuple[Currency, ...]


@dataclass(frozen=True)
class ObjectivesChanged(PrivateEvent):
    """The objectives that a faction holds after an override."""

    objectives: tuple[int, ...]


EVENTS: tuple[type[Event], ...] = (
    *(TurnBegan, ColumnChosen, TurnEnded, Paid, Gained, CardsDrawn, GainForgone, CoinsGiven),
    *(ResourcesGained, WorkersGained, BottomActionPaid, GainsDropped, GainsDeclined),
    *(Upgraded, MechDeployed, Built, Enlisted),
    *(Stepped, Halted, TrapSprung, WorkersSentHome, TrapsArmed, FlagPlaced, TrapPlaced, TokenDeclined),
    *(CombatOpened, AbilityUsed, FireHeld, CardScouted, Sealed, BidsRevealed, FightersWithdrew, CombatEnded),
    *(EncounterDrawn, OptionChosen, MeanderDeclined, OfferShown, FactoryCardTaken),
    *(ObjectiveRevealed, StarPlaced, AttackerReturned, HalfEnded, Overridden),
)
"""Every public event of the first half."""

PRIVATE_EVENTS: tuple[type[PrivateEvent], ...] = (Whisper, ForgoneListed, ObjectivesChanged)
