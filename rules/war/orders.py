"""One small type for each order. `rules.war.notation` reads and writes them as text."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.orders import Order as Order
from rules.core.orders import Placement as Placement


@dataclass(frozen=True)
class Stop:
    """A hex on a carrier's path, and the divisions that it loads there."""

    place: Hex
    load: int = 0


stop_at = lru_cache(maxsize=1024)(Stop)
"""Make a `Stop`. A frozen dataclass is slower to make than to look up, so the commonest ones are reused."""


@dataclass(frozen=True)
class Exchange(Order):
    """Rule 2.7: take back a gate, and give a territory for it if there is one."""

    verb = "exchange"
    gate: Hex
    give: Hex | None = None


@dataclass(frozen=True)
class Deploy(Order):
    """Rule 2.8: place the deployment pool, in secret."""

    verb = "deploy"
    placement: Placement


@dataclass(frozen=True)
class Bolster(Order):
    """Rule 3.2: pay a coin for power or cards."""

    verb = "bolster"
    gain: Literal["power", "cards"]


@dataclass(frozen=True)
class Produce(Order):
    """Rule 3.3: pay for new divisions, and place them."""

    verb = "produce"
    placement: Placement


@dataclass(frozen=True)
class Pass(Order):
    """Rule 3.1: do nothing this turn."""

    verb = "pass"


@dataclass(frozen=True)
class Gain(Order):
    """Take coins in place of moving, by the house rule `gain_coins`."""

    verb = "gain"


@dataclass(frozen=True)
class Resign(Order):
    """Rule 8.5: leave the war."""

    verb = "resign"


@dataclass(frozen=True)
class March(Order):
    """Rule 4.3: a corps takes one step."""

    verb = "corps"
    divisions: int
    origin: Hex
    to: Hex


@dataclass(frozen=True)
class MoveMech(Order):
    """Rule 4.5: move a mech and its load. The path begins where it stands."""

    verb = "mech"
    path: tuple[Stop, ...]


@dataclass(frozen=True)
class MoveCharacter(Order):
    """Rule 4.1: move the character. The path begins where it stands."""

    verb = "character"
    path: tuple[Hex, ...]


@dataclass(frozen=True)
class Fly(Order):
    """Rules 5.1 to 5.4: fly the airship, and load, bombard or drop. The path begins where it is."""

    verb = "airship"
    path: tuple[Stop, ...]
    bombard: bool = False
    drop: int = 0


@dataclass(frozen=True)
class Fight(Order):
    """Rule 6.1: open the battle on a contested territory."""

    verb = "fight"
    territory: Hex


@dataclass(frozen=True)
class Engage(Order):
    """Rule 5.5: attack an enemy's airship."""

    verb = "engage"
    enemy: Faction


@dataclass(frozen=True)
class Artillery(Order):
    """Rule 6.2: fire the artillery, or hold it."""

    verb = "artillery"
    fire: bool


@dataclass(frozen=True)
class Bid(Order):
    """Rule 6.4: seal power and cards for one round."""

    verb = "bid"
    power: int
    cards: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.power + sum(self.cards)


@dataclass(frozen=True)
class Press(Order):
    """Rule 6.9: fight another round."""

    verb = "press"


@dataclass(frozen=True)
class Retreat(Order):
    """Rules 6.9 and 6.10: take the attackers back."""

    verb = "retreat"


@dataclass(frozen=True)
class Raze(Order):
    """Rule 7.1: destroy an enemy's structure."""

    verb = "raze"
    territory: Hex


@dataclass(frozen=True)
class End(Order):
    """Rule 3.4: end a Move action."""

    verb = "end"


@dataclass(frozen=True)
class Vote(Order):
    """Rule 8.4: vote for a stalemate, or withdraw the vote."""

    verb = "stalemate"
    agree: bool


@dataclass(frozen=True)
class Veto(Order):
    """Rule 8.4: say no to a stalemate, which clears the votes."""

    verb = "veto"


@dataclass(frozen=True)
class OfferTruce(Order):
    """Rule 9.1: offer a truce."""

    verb = "truce offer"
    other: Faction
    territories: tuple[Hex, ...]
    rounds: int


@dataclass(frozen=True)
class AcceptTruce(Order):
    """Rule 9.1: accept an offer."""

    verb = "truce accept"
    other: Faction


@dataclass(frozen=True)
class DeclineTruce(Order):
    """Rule 9.1: decline an offer."""

    verb = "truce decline"
    other: Faction


@dataclass(frozen=True)
class WithdrawTruce(Order):
    """Rule 9.1: withdraw one's own offer."""

    verb = "truce withdraw"
    other: Faction


ORDERS: tuple[type[Order], ...] = (
    *(Exchange, Deploy, Bolster, Produce, Pass, Gain, Resign, March),
    *(MoveMech, MoveCharacter, Fly, Fight, Engage, Artillery, Bid, Press),
    *(Retreat, Raze, End, Vote, Veto, OfferTruce, AcceptTruce, DeclineTruce, WithdrawTruce),
)
"""Every order of this engine."""
