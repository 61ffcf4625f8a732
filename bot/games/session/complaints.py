"""Read a game's open dispute, and close or reopen its complaints."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from bot.games.session.personal_posts import tell
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Entry, Record
from bot.store.database import Connection
from bot.store.outbox import Kind, OutboxEntry


@dataclass(frozen=True)
class Dispute:
    """The complaints that are neither ruled on nor withdrawn, the oldest first. A game has one dispute at a time."""

    complaints: tuple[Record, ...]

    @property
    def number(self) -> int:
        """That of the entry which opened it."""
        return self.complaints[0].entry.dispute or self.complaints[0].number

    def made_by(self, user_id: int) -> list[Record]:
        return [one for one in self.complaints if one.actor_id == user_id]


async def read_dispute(db: Connection, game_id: int, numbers: Collection[int]) -> Dispute | None:
    found = [record for number in sorted(numbers) for record in await audit.up_to(db, game_id, number, 1)]
    return Dispute(tuple(found)) if found else None


async def open_dispute(session: GameSession) -> Dispute | None:
    return await read_dispute(session.db, session.game.id, session.books.complaints)


async def close_dispute(session: GameSession, ruling: Entry, moderator_id: int) -> Entry:
    """Close the open dispute, if there is one, and tell those who complained. Returns the ruling, tied to it."""
    if (dispute := await open_dispute(session)) is None:
        return ruling
    closed, session.books.complaints = tuple(session.books.complaints), []
    complainants = {one.actor_id for one in dispute.complaints if one.actor_id} - {moderator_id}
    await tell(session, OutboxEntry(Kind.RULED, number=dispute.number), complainants)
    return replace(ruling, dispute=dispute.number, closes=closed)


async def reopen_dispute(session: GameSession, numbers: Collection[int]) -> int:
    """Open those complaints again, and return the number of the dispute."""
    session.books.complaints = sorted({*session.books.complaints, *numbers})
    dispute = await open_dispute(session)
    return dispute.number if dispute else 0
