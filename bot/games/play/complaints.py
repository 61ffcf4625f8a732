"""Keep a game's open dispute: its complaints, and the pause that it causes."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.play.audit import enter, signed
from bot.games.session.deadlines import set_paused, votes_needed
from bot.games.session.mentions import tell
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Act, Entry, Record
from bot.store.database import Connection
from bot.store.outbox import Kind, OutboxEntry
from rules.core.events import Change
from rules.core.factions import Faction

_PAUSERS: dict[str, Literal["moderator", "host"] | None] = {"moderator": "moderator", "host": "host", "players": None}


@dataclass(frozen=True)
class Dispute:
    """The complaints that are neither ruled on nor withdrawn, the oldest first. A game has one dispute at a time."""

    complaints: tuple[Record, ...]

    @property
    def number(self) -> int:
        """The number of the audit entry that opened it."""
        return self.complaints[0].entry.dispute or self.complaints[0].number

    def made_by(self, user_id: int) -> list[Record]:
        return [one for one in self.complaints if one.actor_id == user_id]


async def read_dispute(db: Connection, game_id: int, numbers: Collection[int]) -> Dispute | None:
    found = [record for number in sorted(numbers) for record in await audit.up_to(db, game_id, number, 1)]
    return Dispute(tuple(found)) if found else None


async def open_dispute(session: GameSession) -> Dispute | None:
    return await read_dispute(session.db, session.game.id, session.data.complaints)


async def close_dispute(session: GameSession, ruling: Entry, moderator_id: int) -> Entry:
    """Close the open dispute, if there is one, and tell those who complained. Returns the ruling, tied to it."""
    if (dispute := await open_dispute(session)) is None:
        return ruling
    closed, session.data.complaints = tuple(session.data.complaints), []
    complainants = {one.actor_id for one in dispute.complaints if one.actor_id} - {moderator_id}
    await tell(session, OutboxEntry(Kind.RULED, number=dispute.number), complainants)
    return replace(ruling, dispute=dispute.number, closes=closed)


async def reopen_dispute(session: GameSession, numbers: Collection[int]) -> int:
    """Open those complaints again, and return the number of the dispute."""
    session.data.complaints = sorted({*session.data.complaints, *numbers})
    dispute = await open_dispute(session)
    return dispute.number if dispute else 0


async def withdraw_complaints(session: GameSession, user_id: int) -> bool:
    """Withdraw a person's complaints, or return False if they have none.

    The clock stands for as long as another seated player's complaint does.
    """
    data, standing = session.data, await open_dispute(session)
    if standing is None or not (own := tuple(one.number for one in standing.made_by(user_id))):
        return False
    data.complaints = [number for number in data.complaints if number not in own]
    others = [session.game.seat_of(one.actor_id or 0) for one in standing.complaints if one.number not in own]
    if stopped_by_dispute(session) and data.paused_by not in others:
        if heir := next(filter(None, others), None):
            data.paused_by, data.pause_votes = heir, []
        else:
            await lift_dispute_pause(session)
    entry = Entry(Act.WITHDRAW, dispute=standing.number, closes=own, stays_open=bool(others))
    await enter(session, await signed(session, Record(entry), user_id, ""))
    return True


async def pass_pause_on(session: GameSession) -> None:
    """Let the pause stand for another seated player's complaint, if there is one who has not voted to resume."""
    data, standing = session.data, await open_dispute(session)
    seats = [session.game.seat_of(one.actor_id or 0) for one in standing.complaints] if standing else []
    waiting = [one for one in seats if one in session.people() and one not in (data.paused_by, *data.pause_votes)]
    data.paused_by = waiting[0] if waiting else data.paused_by


async def end_dispute(session: GameSession) -> None:
    """Lift a dispute's pause once the votes for that are in. The dispute itself stays open."""
    if stopped_by_dispute(session) and votes_needed(session) <= 0:
        await lift_dispute_pause(session)


async def lift_dispute_pause(session: GameSession) -> tuple[Change, ...]:
    """Start the clocks, or go on with the pause that the dispute interrupted: else any one player could end a pause."""
    before, disputes = clock_state(session), await audit.entries_of(session.db, session.game.id, Act.DISPUTE)
    if beneath := next((one.entry.interrupts for one in disputes if one.entry.amount), ""):
        pause_for(session, beneath)
    else:
        set_paused(session, paused=False)
    if session.status.over:
        return ()
    session.announce(Kind.PAUSED if beneath else Kind.RESUMED, None, session.data.paused_until or 0)
    return (Change(None, "clock", before, clock_state(session)),)


def stopped_by_dispute(session: GameSession) -> bool:
    return isinstance(session.data.paused_by, Faction)


def whose_pause(session: GameSession) -> str:
    """Name who paused the game: "moderator", "host", "players", a disputing faction, or "" if nobody."""
    return str(session.data.paused_by or "players") if session.data.paused else ""


def clock_state(session: GameSession) -> str:
    """Describe the clock for the audit log."""
    if stopped_by_dispute(session):
        return "stopped by a dispute"
    return f"paused by the {whose_pause(session)}" if session.data.paused else "running"


def pause_for(session: GameSession, whose: str) -> Record:
    """Pause the game on behalf of `whose`, which is a value of `whose_pause`."""
    data, was, before = session.data, whose_pause(session), clock_state(session)
    set_paused(session, paused=True)
    data.paused_by = _PAUSERS[whose] if whose in _PAUSERS else Faction(whose)
    change = Change(None, "clock", before, clock_state(session))
    return Record(Entry(Act.PAUSE, what=was, changes=(change,), amount=data.paused_until or 0))
