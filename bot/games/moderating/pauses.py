"""The overrides that stop and start every clock."""

from dataclasses import dataclass
from typing import Literal

from bot.games.errors import GameError
from bot.games.moderating.complaints import close_dispute
from bot.games.moderating.deed import Moderator, ModeratorAction
from bot.games.session.pausing import set_paused, votes_needed
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Act, Entry, Record
from bot.store.outbox import Kind
from rules import Faction
from rules.war.events import Change

_PAUSERS: dict[str, Literal["moderator", "host"] | None] = {"moderator": "moderator", "host": "host", "players": None}


@dataclass(frozen=True)
class Pause(ModeratorAction):
    """Votes can end a host's pause, and not a moderator's."""

    for_host, of_a_moment = True, False

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        books = session.books
        if books.paused and (books.paused_by == "moderator" or not by.moderator):
            raise GameError("The game is already paused.")
        return _pause(session, "moderator" if by.moderator else "host")


@dataclass(frozen=True)
class RestorePause(ModeratorAction):
    """The pause or the dispute that an override ended or replaced. `whose` is the `what` of that override's entry."""

    for_host, of_a_moment = True, False
    whose: str

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        if session.books.paused and (whose_pause(session) == self.whose or not by.moderator):
            raise GameError("The game is already paused.")
        return _pause(session, self.whose)


def _pause(session: GameSession, whose: str) -> Record:
    books, was, before = session.books, whose_pause(session), _state(session)
    set_paused(session, paused=True)
    books.paused_by = _PAUSERS[whose] if whose in _PAUSERS else Faction(whose)
    change = Change(None, "clock", before, _state(session))
    return Record(Entry(Act.PAUSE, what=was, changes=(change,), amount=books.paused_until or 0))


@dataclass(frozen=True)
class Resume(ModeratorAction):
    """A moderator's is also the ruling on an open dispute, unless it only takes a pause back."""

    for_host, of_a_moment, after_the_end = True, False, True
    rules_on_dispute: bool = True

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        rules = self.rules_on_dispute and by.moderator and bool(session.books.complaints)
        if session.public.result or not session.books.paused:
            if not rules:
                raise GameError("The war is over." if session.public.result else "The game is not paused.")
            return Record(await close_dispute(session, Entry(Act.RULING), by.id))
        if session.books.paused_by not in (None, "host") and not by.moderator:
            raise GameError("Only a moderator ends a dispute, or a moderator's pause.")
        entry = Entry(
            Act.RESUME, what=whose_pause(session), changes=(Change(None, "clock", _state(session), "running"),)
        )
        set_paused(session, paused=False)
        return Record(await close_dispute(session, entry, by.id) if rules else entry)


async def end_dispute(session: GameSession) -> None:
    """Lift a dispute's pause once the votes for that are in. The dispute itself stays open."""
    if stopped_by_dispute(session) and votes_needed(session) <= 0:
        await lift_dispute_pause(session)


async def lift_dispute_pause(session: GameSession) -> tuple[Change, ...]:
    """Start the clocks, or go on with the pause that the dispute interrupted: else any one player could end a pause."""
    before, disputes = _state(session), await audit.entries_of(session.db, session.game.id, Act.DISPUTE)
    if beneath := next((one.entry.interrupts for one in disputes if one.entry.amount), ""):
        _pause(session, beneath)
    else:
        set_paused(session, paused=False)
    if session.public.result:
        return ()
    session.announce(Kind.PAUSED if beneath else Kind.RESUMED, None, session.books.paused_until or 0)
    return (Change(None, "clock", before, _state(session)),)


def stopped_by_dispute(session: GameSession) -> bool:
    return isinstance(session.books.paused_by, Faction)


def whose_pause(session: GameSession) -> str:
    return str(session.books.paused_by or "players") if session.books.paused else ""


def _state(session: GameSession) -> str:
    if stopped_by_dispute(session):
        return "stopped by a dispute"
    return f"paused by the {whose_pause(session)}" if session.books.paused else "running"
