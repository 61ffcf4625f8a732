"""What happened in a war, as data.

The class and field names are the stored format: see `rules.core.saving` before changing one.
"""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.board import Hex
from rules.core.events import Change as Change
from rules.core.events import Event as Event
from rules.core.events import Overridden as Overridden
from rules.core.events import Sealed as Sealed
from rules.core.events import TurnBegan as TurnBegan
from rules.core.events import Whisper as Whisper
from rules.core.factions import Ability, Faction, Penalty, Structure, Unit
from rules.core.scoring import Bonus as Bonus
from rules.war.orders import Bid, Placement, Stop
from rules.war.state import Arrival, Force, Offer, Result


@dataclass(frozen=True)
class Mobilized(Event):
    """One faction was scored, ranked and given its deployment pool (rules 2.1 to 2.5)."""

    faction: Faction
    rank: int
    score: int
    bonuses: tuple[tuple[Bonus, int], ...]


@dataclass(frozen=True)
class GateExchanged(Event):
    """A faction took back a gate (rule 2.7)."""

    faction: Faction
    gate: Hex
    intruder: Faction
    given: Hex | None


@dataclass(frozen=True)
class GatesFilled(Event):
    """Rule 2.7: one division went onto each of these empty gates."""

    faction: Faction
    gates: tuple[Hex, ...]


@dataclass(frozen=True)
class Deployed(Event):
    """A deployment was revealed (rule 2.8)."""

    reveals = True
    faction: Faction
    placement: Placement


@dataclass(frozen=True)
class Passed(Event):
    """A faction passed (rule 3.1)."""

    faction: Faction


@dataclass(frozen=True)
class PowerBolstered(Event):
    """A faction bolstered for power (rule 3.2). `gained` leaves out what went past the limit."""

    faction: Faction
    gained: int


class Draw(StrEnum):
    """Why cards are drawn."""

    BOLSTER = "bolster"  # rule 3.2
    NUMBERS = "numbers"  # rule 6.3
    DEFEAT = "defeat"  # rule 6.7


@dataclass(frozen=True)
class CardsDrawn(Event):
    """A faction drew `cards` cards: fewer than were due if the deck and the discards ran out (rule 1.6)."""

    reveals = True
    faction: Faction
    cards: int
    cause: Draw


@dataclass(frozen=True)
class Produced(Event):
    """A faction produced divisions (rule 3.3)."""

    faction: Faction
    placement: Placement


@dataclass(frozen=True)
class CoinsGained(Event):
    """A faction took coins, by the house rule `gain_coins`."""

    faction: Faction
    coins: int


@dataclass(frozen=True)
class Moved(Event):
    """A unit moved. A corps is told as loading its divisions at its first stop."""

    faction: Faction
    unit: Unit
    path: tuple[Stop, ...]


@dataclass(frozen=True)
class Bombarded(Event):
    """An airship bombarded (rule 5.3)."""

    faction: Faction
    territory: Hex
    enemy: Faction
    destroyed: int


@dataclass(frozen=True)
class Dropped(Event):
    """An airship dropped divisions (rule 5.4)."""

    faction: Faction
    territory: Hex
    divisions: int


@dataclass(frozen=True)
class TrapSprung(Event):
    """`faction` sprang a trap (rule 4.8). `paid` is what it could pay."""

    reveals = True
    faction: Faction
    territory: Hex
    penalty: Penalty
    paid: int


@dataclass(frozen=True)
class TrapsArmed(Event):
    """Shinobi armed sprung traps again (rule 4.7)."""

    faction: Faction
    territories: tuple[Hex, ...]


@dataclass(frozen=True)
class BattleOpened(Event):
    """A battle opened (rule 6.1)."""

    final = True
    territory: Hex
    attacker: Faction
    defender: Faction
    attacking: Force
    defending: Force


@dataclass(frozen=True)
class ShipsEngaged(Event):
    """A ship combat opened (rule 5.5)."""

    final = True
    territory: Hex
    attacker: Faction
    defender: Faction


@dataclass(frozen=True)
class AbilityUsed(Event):
    """Rule 6.2: the changes to the power of its user and of the opponent."""

    faction: Faction
    ability: Ability
    opponent: Faction
    own_power: int
    opponent_power: int


@dataclass(frozen=True)
class FireHeld(Event):
    """Rule 6.2: the artillery was not fired."""

    faction: Faction


@dataclass(frozen=True)
class CardScouted(Event):
    """A scout took a card from the opponent (rule 6.2)."""

    reveals = True
    faction: Faction
    opponent: Faction


@dataclass(frozen=True)
class RoundBegan(Event):
    """A round of a battle began (rule 6.3)."""

    number: int


@dataclass(frozen=True)
class Losses:
    """Rule 6.6: the three parts of what one side owes in a round, and what it really lost."""

    defeat: int
    margin: int
    attrition: int
    divisions: int
    mechs: int


@dataclass(frozen=True)
class Showing:
    """One side's part in a round."""

    bid: Bid
    losses: Losses
    left: Force


@dataclass(frozen=True)
class RoundFought(Event):
    """The bids of a round were revealed, and its losses taken (rules 6.4 to 6.6)."""

    reveals = True
    attacker: Showing
    defender: Showing
    winner: Faction


@dataclass(frozen=True)
class ShipsFought(Event):
    """The loser's airship was destroyed or sent to its base, and `divisions` died aboard (rule 5.5)."""

    reveals = True
    attacker: Bid
    defender: Bid
    winner: Faction
    destroyed: bool
    divisions: int


@dataclass(frozen=True)
class CharacterRouted(Event):
    """Rule 6.8: a character went to its base."""

    faction: Faction


@dataclass(frozen=True)
class Retreated(Event):
    """The attackers went back (rule 6.10). `stranded` divisions had no airship left to board."""

    faction: Faction
    units: tuple[Arrival, ...]
    stranded: int


@dataclass(frozen=True)
class BattleEnded(Event):
    """A battle or a ship combat is over. There is no victor if both sides were destroyed, or it was cancelled."""

    territory: Hex
    victor: Faction | None
    cancelled: bool = False


@dataclass(frozen=True)
class Razed(Event):
    """A structure was razed (rule 7.1)."""

    faction: Faction
    territory: Hex
    owner: Faction
    structure: Structure


@dataclass(frozen=True)
class Resigned(Event):
    """A faction resigned (rule 8.5)."""

    faction: Faction


@dataclass(frozen=True)
class Surrendered(Event):
    """A faction surrendered, and this is what the victor took (rules 8.1 and 8.2)."""

    reveals = True
    faction: Faction
    victor: Faction
    coins: int
    power: int
    cards: int
    divisions: int


@dataclass(frozen=True)
class Disbanded(Event):
    """Rule 8.5: a faction left, and nobody gained."""

    reveals = True
    faction: Faction


@dataclass(frozen=True)
class TurnEnded(Event):
    """A turn ended with so many points (rule 8.3)."""

    faction: Faction
    round: int
    points: int


@dataclass(frozen=True)
class Voted(Event):
    """A vote for a stalemate was cast or withdrawn (rule 8.4)."""

    faction: Faction
    agree: bool


@dataclass(frozen=True)
class Vetoed(Event):
    """A faction said no to a stalemate, and the votes for it were cleared (rule 8.4)."""

    faction: Faction
    voters: tuple[Faction, ...]


@dataclass(frozen=True)
class TruceOffered(Event):
    """A truce was offered (rule 9.1)."""

    offer: Offer


@dataclass(frozen=True)
class TruceAccepted(Event):
    """A truce began (rule 9.2)."""

    offer: Offer
    last_round: int


class Closure(StrEnum):
    """Why an offer no longer stands (rule 9.1)."""

    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    BROKEN = "broken"
    EXPIRED = "expired"


@dataclass(frozen=True)
class OfferClosed(Event):
    """An offer of a truce no longer stands (rule 9.1)."""

    offer: Offer
    cause: Closure


@dataclass(frozen=True)
class TruceExpired(Event):
    """Rule 9.2: these territories are no longer covered."""

    parties: tuple[Faction, Faction]
    territories: tuple[Hex, ...]


@dataclass(frozen=True)
class WarEnded(Event):
    """The war ended (rules 8.3 and 8.4, or the house rule `round_limit`)."""

    result: Result


EVENTS: tuple[type[Event], ...] = (
    *(Mobilized, GateExchanged, GatesFilled, Deployed, Passed, PowerBolstered),
    *(CardsDrawn, Produced, CoinsGained, Moved, Bombarded, Dropped),
    *(TrapSprung, TrapsArmed, BattleOpened, ShipsEngaged, AbilityUsed, FireHeld),
    *(CardScouted, RoundBegan, RoundFought, ShipsFought, CharacterRouted, Retreated),
    *(BattleEnded, Razed, Resigned, Surrendered, Disbanded, TurnEnded),
    *(Voted, Vetoed, TruceOffered, TruceAccepted, OfferClosed, TruceExpired, WarEnded),
    *(TurnBegan, Sealed, Overridden),
)
"""Every event of this engine. One that is missing here cannot be stored."""
