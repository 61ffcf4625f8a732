"""What all overrides have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from bot.games.errors import GameError
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Record
from rules import Faction, PublicView, State


@dataclass(frozen=True)
class Moderator:
    """Whoever gives an override. Unless they are a `moderator` of the game's server, they must be its host."""

    id: int
    moderator: bool


class ModeratorAction(ABC):
    """One override, not yet made."""

    for_host: ClassVar[bool] = False
    after_the_end: ClassVar[bool] = False  # it can be made in a finished war
    after_a_newer_game: ClassVar[bool] = False  # even once another game has taken that war's channel
    of_a_moment: ClassVar[bool] = True  # its preview holds only until the next order

    @abstractmethod
    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        """Make it, and say what was done. Raises `GameError` or `OrderError`."""

    def stand_in(self, public: PublicView) -> State | None:
        """The state on which it is previewed, if the real one could tell the moderator a secret."""
        return None

    def probes(self) -> Faction | None:
        """The faction for whose hand it names cards. A refusal then tells where cards are."""
        return None


def check_in_war(session: GameSession, faction: Faction) -> None:
    if faction not in session.public.survivors():
        raise GameError(
            f"{faction.label} {'has left the war' if faction in session.public.armies else 'is not in this game'}."
        )


async def removed_by_moderator(session: GameSession, user_id: int) -> bool:
    member = session.game.members.get(user_id)
    ousting = await audit.last_ousting(session.db, session.game.id, user_id) if member and member.removed else None
    return ousting is not None and not ousting.as_host


def kill_buttons(session: GameSession) -> None:
    """Each pending decision gets a new id, and is asked for again."""
    for seat in session.books.seats.values():
        seat.decision, seat.ending = 0, False
