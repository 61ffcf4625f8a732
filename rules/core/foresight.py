"""What planning a turn ahead asks of an engine: a private copy of the position, and what could spoil a plan.

A copy is made from one seat's view alone. On it the others do nothing, no card is drawn, a trap costs nothing and
every battle is won, so it shows neither a secret nor a guess at one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, Protocol, TypeVar

from rules.core import cards
from rules.core.board import Hex
from rules.core.events import Event, Outcome, Whisper
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.orders import Order
from rules.core.position.draft import AnyDraft
from rules.core.position.state import Position

State = TypeVar("State")
Public_contra = TypeVar("Public_contra", contravariant=True)
Seat_contra = TypeVar("Seat_contra", contravariant=True)

Kinds = tuple[type[Order], ...]


class Danger(StrEnum):
    """The kinds of hazard. The values are a stored format."""

    ENTERED = "entered"  # an enemy's units or trap are on a territory that the turn touches
    REACH = "reach"  # one move could take an enemy onto such a territory
    GATE = "gate"
    OPENING = "opening"  # the faction's own Move would probably take an enemy's gate
    VICTORY = "victory"  # an enemy is near the points that win. The place is its base, and the size its points
    ENDING = "ending"  # the turn ends the first half. The place is the faction's base, and the size its rank
    SETBACK = "setback"  # the faction has units on its base, which is the place. The size is their number
    ASTRAY = "astray"  # the faction's last turn might have been another. The size only names the column that it chose
    PREY = "prey"  # the faction's own Move could bring about a combat that it would probably win, for a star

    def holds(self, *, fallback: bool) -> bool:
        """Say whether it holds a plan, or a fallback.

        A fallback is meant for enemies nearby. It is not meant for a position in which a quiet turn would be wasted.
        """
        if fallback:
            return self not in (Danger.ENTERED, Danger.REACH)
        return self not in (Danger.SETBACK, Danger.ASTRAY, Danger.PREY)


@dataclass(frozen=True)
class Hazard:
    """Something that an enemy does or could do to a planned turn. The field names are a stored format."""

    danger: Danger
    place: Hex
    enemy: Faction
    size: int = 1

    def covers(self, other: "Hazard") -> bool:
        """Say whether whoever accepted this hazard has accepted the other. A weak gate is weak whoever threatens it."""
        same_enemy = self.enemy is other.enemy or self.danger is Danger.GATE
        no_worse = self.size == other.size if self.danger is Danger.ASTRAY else self.size >= other.size
        return (self.danger, self.place) == (other.danger, other.place) and same_enemy and no_worse


_WORDS = {
    Danger.ENTERED: "{enemy} has {entered} {place}",
    Danger.REACH: "{enemy} has come within reach of {place}",
    Danger.GATE: "your gate {place} is newly in danger from {enemy}",
    Danger.OPENING: "you could now take {enemy}'s gate {place}",
    Danger.VICTORY: "{enemy} is closing on victory, with {size} points",
    Danger.ENDING: "it would place a sixth star, and end this half with you in place {size}",
    Danger.SETBACK: "more of your units are on your home base than you had planned for",
    Danger.ASTRAY: "the turn before it did not go as planned",
    Danger.PREY: "you could now attack {enemy} at {place} for a star",
}


def new_hazard(found: Iterable[Hazard], accepted: Sequence[Hazard]) -> str | None:
    """Word the first hazard that is new or has grown, if there is one."""
    for hazard in found:
        if not any(known.covers(hazard) for known in accepted):
            entered = "reinforced" if any(map(hazard.covers, accepted)) else "entered"
            words = _WORDS[hazard.danger]
            return words.format(enemy=hazard.enemy.label, place=hazard.place, size=hazard.size, entered=entered)
    return None


@dataclass(frozen=True)
class Attempt(Generic[State]):
    """What an order does on a copy. `reveals` names what it would turn up that needs a choice, and ends the attempt."""

    state: State = field(repr=False)
    events: tuple[Event, ...]
    reveals: str | None = None


@dataclass(frozen=True)
class Suggestion:
    """A plain turn, or its beginning, that one tap can plan."""

    label: str
    orders: tuple[Order, ...]


class Foresight(Protocol[State, Public_contra, Seat_contra]):
    """One half's knowledge of planned turns. Every method is pure."""

    @property
    def plannable(self) -> Kinds:
        """The orders that a planned turn can hold."""

    @property
    def implied(self) -> Kinds:
        """The orders that are passed over where they are not due, since the game may have given them by itself."""

    @property
    def optional(self) -> Kinds:
        """The orders without which the rest of a turn is still played."""

    @property
    def attacks(self) -> Kinds:
        """The orders that open a battle."""

    def copy(self, view: Seat_contra, /) -> State:
        """Make a seat's private copy of the position. A battle that it is attacking in is won."""

    def next_turn(self, copy: State, faction: Faction, number: int, /) -> State | None:
        """End what is under way, and begin the faction's turn of that round. None if there can be no such turn."""

    def attempt(self, copy: State, order: Order, /) -> Attempt[State]:
        """Play an order on a copy, or raise `OrderError`."""

    def battle_is_left(self, public: Public_contra, /) -> bool:
        """Say whether the turn cannot end before a battle is fought."""

    def hazards(
        self, before: Public_contra, after: Public_contra, faction: Faction, orders: Sequence[Order], /
    ) -> list[Hazard]:
        """List the enemies on what a turn touches, and those within reach of what the faction then holds of that."""

    def in_words(self, order: Order, /) -> str:
        """Word a plannable order as a command. One that goes without saying has no words."""

    def suggestions(self, view: Seat_contra, /) -> Iterable[Suggestion]:
        """List plain turns for a seat whose turn begins, the best first. They need not be legal."""


def stand_in_penalties(public: Position) -> dict[Hex, Penalty]:
    """Give every armed trap the one penalty that `without_guesses` can pay back."""
    trapper = public.factions.get(TRAPPER)
    return dict.fromkeys(trapper.traps if trapper else (), Penalty.POWER)


def without_guesses(draft: AnyDraft, outcome: Outcome[object], faction: Faction, sprung: dict[Hex, int]) -> None:
    """Put the cards that the faction drew back, and remove the traps that it has `sprung`, paying back their power."""
    for whisper in outcome.whispers_to(faction):
        if isinstance(whisper, Whisper):
            draft.change_secrets(deck=cards.take(draft, faction, whisper.gained) + draft.secrets.deck)
    if sprung:
        draft.add_power(faction, sum(sprung.values()))
        left = {
            place: penalty for place, penalty in draft.public.factions[TRAPPER].sprung.items() if place not in sprung
        }
        draft.change_faction(TRAPPER, sprung=left)
