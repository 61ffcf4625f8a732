"""The base class of a moderator's actions, and the checks that they share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from bot.games.errors import GameError
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Entry, Record
from rules.core.engine import Opaque
from rules.core.factions import Faction


@dataclass(frozen=True)
class Moderator:
    """The person who gives an override. Unless they are a `moderator` of the game's server, they must be its host."""

    id: int
    moderator: bool


class ModeratorAction(ABC):
    """An override that has not been made yet. To add one, subclass this and give it an opposite in `take_back`."""

    for_host: ClassVar[bool] = False
    after_the_end: ClassVar[bool] = False  # it can be made in a finished war
    after_a_newer_game: ClassVar[bool] = False  # even once another game has taken that war's channel
    of_a_moment: ClassVar[bool] = True  # its preview holds only until the next order

    @abstractmethod
    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        """Make the override and return its audit record, or raise `GameError` or `OrderError`."""

    def stand_in(self, session: GameSession) -> Opaque:
        """Return the state on which it is previewed: a made-up one, if the real one could tell a secret."""
        return session.state

    def probe(self, session: GameSession) -> Entry | None:
        """Return what to enter in the audit log if the real secrets refuse it, since that tells one of them."""
        return None


def check_in_play(session: GameSession, faction: Faction) -> None:
    if faction not in session.status.in_play:
        raise GameError(
            f"{faction.label} {'has left the war' if faction in session.status.seats else 'is not in this game'}."
        )


async def removed_by_moderator(session: GameSession, user_id: int) -> bool:
    """Say whether a moderator, and not the host, has put the person out of the game."""
    member = session.game.members.get(user_id)
    ousting = await audit.last_ousting(session.db, session.game.id, user_id) if member and member.removed else None
    return ousting is not None and not ousting.as_host


def invalidate_buttons(session: GameSession) -> None:
    """Invalidate all open buttons, so that each pending decision gets a new id and is asked for again."""
    for faction in session.data.seats:
        session.close_decision(faction)
