"""The overrides that stop and start every clock."""

from dataclasses import dataclass
from typing import Literal

from bot.games.clock.pausing import set_paused, votes_needed
from bot.games.errors import GameError
from bot.games.moderating.deed import Deed, Official
from bot.games.sitting import Sitting
from bot.store import audit
from bot.store.audit import Act, Entry, Record
from bot.store.outbox import Kind
from rules import Faction
from rules.war.events import Change

_PAUSERS: dict[str, Literal["moderator", "host"] | None] = {"moderator": "moderator", "host": "host", "players": None}


@dataclass(frozen=True)
class Pause(Deed):
    """Votes can end a host's pause, and not a moderator's."""

    for_host, of_a_moment = True, False

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        books = sitting.books
        if books.paused and (books.paused_by == "moderator" or not by.moderator):
            raise GameError("The game is already paused.")
        return _pause(sitting, "moderator" if by.moderator else "host")


@dataclass(frozen=True)
class RestorePause(Deed):
    """The pause or the dispute that an override ended or replaced. `whose` is the `what` of that override's entry."""

    for_host, of_a_moment = True, False
    whose: str

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        if sitting.books.paused and (whose_pause(sitting) == self.whose or not by.moderator):
            raise GameError("The game is already paused.")
        return _pause(sitting, self.whose)


def _pause(sitting: Sitting, whose: str) -> Record:
    books, was, before = sitting.books, whose_pause(sitting), _state(sitting)
    set_paused(sitting, paused=True)
    books.paused_by = _PAUSERS[whose] if whose in _PAUSERS else Faction(whose)
    change = Change(None, "clock", before, _state(sitting))
    return Record(Entry(Act.PAUSE, what=was, changes=(change,), amount=books.paused_until or 0))


@dataclass(frozen=True)
class Resume(Deed):
    """It also closes a dispute."""

    for_host, of_a_moment = True, False

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        if not sitting.books.paused:
            raise GameError("The game is not paused.")
        if sitting.books.paused_by not in (None, "host") and not by.moderator:
            raise GameError("Only a moderator ends a dispute, or a moderator's pause.")
        entry = Entry(
            Act.RESUME, what=whose_pause(sitting), changes=(Change(None, "clock", _state(sitting), "running"),)
        )
        set_paused(sitting, paused=False)
        return Record(entry)


async def end_dispute(sitting: Sitting) -> None:
    """Once its votes are in, the pause that it interrupted goes on, or any one player could end a pause that way."""
    if isinstance(sitting.books.paused_by, Faction) and votes_needed(sitting) <= 0:
        disputes = await audit.entries_of(sitting.db, sitting.game.id, Act.DISPUTE)
        if beneath := next((one.entry.interrupts for one in disputes if one.entry.amount), ""):
            _pause(sitting, beneath)
            sitting.announce(Kind.PAUSED, None, sitting.books.paused_until or 0)


def whose_pause(sitting: Sitting) -> str:
    return str(sitting.books.paused_by or "players") if sitting.books.paused else ""


def _state(sitting: Sitting) -> str:
    if isinstance(sitting.books.paused_by, Faction):
        return "stopped by a dispute"
    return f"paused by the {whose_pause(sitting)}" if sitting.books.paused else "running"
