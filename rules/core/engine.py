"""The protocol through which the bot runs either half of the game without knowing its types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

from rules.core.events import Change, Outcome
from rules.core.factions import Faction
from rules.core.foresight import Foresight
from rules.core.orders import Order, Override
from rules.core.saving import StoredForm
from rules.core.tree import Pick

State = TypeVar("State")
Public = TypeVar("Public")
Seat = TypeVar("Seat")

Clock: TypeAlias = Literal["turn", "battle"]
"""The time budget that a decision draws on."""


@dataclass(frozen=True)
class Placing:
    """Where a faction finished. `rank` counts those who did better, and is None for a game that is not rated."""

    rank: int | None
    won: bool = False
    complete: bool = False  # it won both halves
    trophies: int = 0


@dataclass(frozen=True)
class Status:
    """The public facts that running a game depends on."""

    seats: tuple[Faction, ...]  # in turn order
    in_play: tuple[Faction, ...]
    turn: Faction
    round: int
    clocks: Mapping[Faction, Clock]  # the seats that owe a decision
    battle: tuple[Faction, Faction] | None = None  # the attacker and the defender
    mid_turn: bool = False  # the turn's action has begun
    placings: Mapping[Faction, Placing] | None = None  # None until the end, and empty if there is no result

    @property
    def over(self) -> bool:
        return self.placings is not None


@dataclass(frozen=True)
class Effects:
    """What one step means for running the game. Events say for themselves whether they reveal or are final."""

    answered: Faction | None = None  # the seat whose pending decision the order answered
    addressed: tuple[Faction, ...] | None = None  # for an order that answers no decision: the seats that it concerns
    changed_board: bool = False  # the position is due to be shown
    turn_ended: Faction | None = None
    fresh_clocks: tuple[Faction, ...] = ()  # the seats whose turn clock starts anew
    battle_opened: tuple[Faction, Faction] | None = None  # the attacker and the defender
    battle_changed: bool = False  # in a way that the table can see
    battle_ended: bool = False
    sprang_trap: bool = False


class Engine(Protocol[State, Public, Seat]):
    """One half of the game. Every method is pure, and a refusal raises `OrderError`."""

    @property
    def name(self) -> str:
        """The name that is stored with its steps and snapshots."""

    @property
    def prelude(self) -> str:
        """What players call the time before its first turn."""

    @property
    def stored(self) -> StoredForm[State]:
        """Its versioned stored form."""

    @property
    def foresight(self) -> Foresight[State, Public, Seat]:
        """What it knows of turns that are planned ahead."""

    def public_view(self, state: State) -> Public:
        """Return what everybody may know."""

    def seat_view(self, state: State, faction: Faction) -> Seat:
        """Return what one seat may know."""

    def status(self, public: Public) -> Status:
        """Summarize who plays, who must decide, and how the game ended."""

    def pending(self, public: Public) -> Mapping[Faction, str]:
        """Name the decision that each seat owes."""

    def choices(self, view: Seat) -> Pick[type[Order]]:
        """List every order that the seat may give now."""

    def forced(self, state: State) -> Order | None:
        """Find an order that public facts force, so that giving it at once tells nobody anything."""

    def apply(self, state: State, order: Order) -> Outcome[State]:
        """Play an order."""

    def effects(self, before: Public | None, order: Order | None, outcome: Outcome[State]) -> Effects:
        """Say what a step means for running the game. An opening has no `before`, and an override no `order`."""

    def read_order(self, faction: Faction, text: str) -> Order:
        """Read an order that leaves its faction out."""

    def write_order(self, order: Order) -> str:
        """Write an order as `read_order` takes it."""

    def read_override(self, text: str) -> Override:
        """Read an override without its "gm:"."""

    def write_override(self, override: Override) -> str:
        """Write an override as `read_override` takes it."""

    def redact(self, notation: str) -> str:
        """Cut the secrets out of a written order or override."""

    def cards_in(self, order: Order) -> tuple[int, ...]:
        """List the combat cards that an order names from its faction's hand."""

    def blind(self, public: Public, faction: Faction | None = None, wanted: tuple[int, ...] = ()) -> State:
        """Make up the secrets, so that a preview reveals none. If it can, the faction holds the `wanted` cards."""

    def blind_for(self, public: Public, named: Order | Override) -> State | None:
        """Make up secrets that allow what names one outside a hand, such as an objective. None if it names none.

        Raises `OrderError` if the public facts rule it out.
        """

    def overrule(self, state: State, override: Override) -> Outcome[State]:
        """Make an override. Its first event is `Overridden`."""

    def reshuffle(self, seed: int) -> Override:
        """Build the override that renews the luck and takes back sealed orders."""

    def changes(self, before: Public, after: Public) -> tuple[Change, ...]:
        """List the public facts that differ between two positions."""

    def export(self, public: Public) -> dict[str, Any]:
        """Describe the position at the start of a turn by the war file's keys, with no secret."""


AnyEngine: TypeAlias = Engine[Any, Any, Any]
Opaque: TypeAlias = Any
"""A state or a view, in the hands of code that only passes it back to its engine."""
