"""The adapter through which one half of the game plugs into sessions, and the registry of those adapters."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.games.session.state import Seat
from bot.store.log import Step
from rules.core.engine import AnyEngine, Opaque
from rules.core.events import Event, Outcome
from rules.core.factions import Faction
from rules.core.foresight import Hazard
from rules.core.orders import Order

Session = TypeVar("Session")  # always `GameSession`, which holds a `Half` and so cannot be imported here


@dataclass(frozen=True)
class Opening:
    """The first position of a half, with the file that describes it."""

    engine: str
    outcome: Outcome[Any]
    notation: str


@dataclass(frozen=True)
class Question:
    """What the computer is asked. `think` runs in a worker, and `fallback` answers if that fails."""

    think: Callable[[], Order | None]
    fallback: Callable[[], Order | None]


class Half(ABC, Generic[Session]):
    """All that running one half takes beyond its rules. The defaults suit a half with no plans and no diplomacy."""

    engine: AnyEngine

    @abstractmethod
    def ask_computer(self, level: str, view: Opaque, seed: int) -> Question:
        """Put a seat's pending decision to the computer player."""

    def brief_computer(self, session: Session, view: Opaque) -> Opaque:
        """Add to a seat's view what the computer should know of the game beyond this half."""
        return view

    def next_opening(self, session: Session) -> Opening | None:
        """Return the opening of the half that follows this finished one, or None if the game is over."""
        return None

    def hazards(self, before: Opaque, after: Opaque, faction: Faction, orders: Sequence[Order]) -> list[Hazard]:
        """List what threatens a planned turn, given the public views before and after it."""
        return self.engine.foresight.hazards(before, after, faction, orders)

    def begin_attack(self, session: Session, faction: Faction, attack: str) -> None:
        """Keep the attack with this code for the turn under way: its battles' plans, and what follows them."""
        return

    def attack_orders(self, view: Opaque, attack: str) -> Order | None:
        """Find the next order of an attack on a private copy, where each battle is won as it opens."""
        return None

    def has_plan(self, session: Session, faction: Faction) -> bool:
        """Say whether a plan will answer the seat's pending decision."""
        return False

    def plan_is_fighting(self, public: Opaque, seat: Seat) -> bool:
        """Say whether the seat's plan fights the battle under way, so that the game does not wait for its holder."""
        return False

    async def follow_plan(self, session: Session, faction: Faction) -> None:
        """Give one order by the seat's plan, if it has one for what is pending."""
        return

    def plan_keeps_hours(self, seat: Seat) -> bool:
        """Say whether the seat's plans wait while its holder is away or asleep."""
        return True

    def check_by_hand(self, session: Session, order: Order) -> None:
        """Raise `GameError` if this table takes such an order only from a plan."""
        return

    def update_plans(self, session: Session, step: Step) -> None:
        """Start and end the seats' plans after a step."""
        return

    def drop_plan(self, seat: Seat) -> None:
        """Drop the plan that the seat is following. Its standing plans stay."""
        return

    def close_decision(self, seat: Seat) -> None:
        """Forget what was planned only for the decision that the seat owed."""
        return

    async def play_automatic(self, session: Session) -> bool:
        """Give one order that is due at once and takes no thought, and say whether there was one."""
        return False

    def has_offer(self, public: Opaque, faction: Faction) -> bool:
        """Say whether an offer waits for the seat's answer."""
        return False

    def invites_negotiation(self, session: Session) -> bool:
        """Say whether the session's steps gave the computer's seats an offer or a vote to answer or to make."""
        return False

    def negotiations(self, session: Session) -> list[Question]:
        """Put the open offers and votes to each of the computer's seats."""
        return []

    def note_negotiation(self, session: Session, order: Order) -> None:
        """Remember an order that came of those questions, which has just been played."""
        return

    async def withdraw_consent(self, session: Session, faction: Faction) -> None:
        """Withdraw the seat's open offers and votes, since its holder has changed."""
        return

    def is_announced(self, step: Step) -> bool:
        """Say whether the channel hears of this order, which answers no decision."""
        return True

    def subjects_asked(self, events: Sequence[Event]) -> tuple[str, ...]:
        """Name the offers or votes that the post for these events has buttons for."""
        return ()

    def subjects_open(self, public: Opaque) -> set[str]:
        """Name the offers and votes that can still be answered."""
        return set()


class Halves(Generic[Session]):
    """The halves that this bot can run, by their engines' names."""

    def __init__(self, *halves: Half[Session]) -> None:
        self._halves = {half.engine.name: half for half in halves}
        self.engines = {name: half.engine for name, half in self._halves.items()}

    def __getitem__(self, engine: str) -> Half[Session]:
        return self._halves[engine]
