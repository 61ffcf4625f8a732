"""The overrides that stop and start every clock."""

from dataclasses import dataclass
from typing import Literal

from bot.games.clock.pausing import set_paused, votes_needed
from bot.games.errors import GameError
from bot.games.moderating.complaints import close_dispute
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
    """A moderator's is also the ruling on an open dispute, unless it only takes a pause back."""

    for_host, of_a_moment, after_the_end = True, False, True
    rules_on_dispute: bool = True

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        rules = self.rules_on_dispute and by.moderator and bool(sitting.books.complaints)
        if sitting.public.result or not sitting.books.paused:
            if not rules:
                raise GameError("The war is over." if sitting.public.result else "The game is not paused.")
            return Record(await close_dispute(sitting, Entry(Act.RULING), by.id))
        if sitting.books.paused_by not in (None, "host") and not by.moderator:
            raise GameError("Only a moderator ends a dispute, or a moderator's pause.")
        entry = Entry(
            Act.RESUME, what=whose_pause(sitting), changes=(Change(None, "clock", _state(sitting), "running"),)
        )
        set_paused(sitting, paused=False)
        return Record(await close_dispute(sitting, entry, by.id) if rules else entry)


async def end_dispute(sitting: Sitting) -> None:
    """Lift a dispute's pause once the votes for that are in. The dispute itself stays open."""
    if stopped_by_dispute(sitting) and votes_needed(sitting) <= 0:
        await lift_dispute_pause(sitting)


async def lift_dispute_pause(sitting: Sitting) -> tuple[Change, ...]:
    """Start the clocks, or go on with the pause that the dispute interrupted: else any one player could end a pause."""
    before, disputes = _state(sitting), await audit.entries_of(sitting.db, sitting.game.id, Act.DISPUTE)
    if beneath := next((one.entry.interrupts for one in disputes if one.entry.amount), ""):
        _pause(sitting, beneath)
    else:
        set_paused(sitting, paused=False)
    if sitting.public.result:
        return ()
    sitting.announce(Kind.PAUSED if beneath else Kind.RESUMED, None, sitting.books.paused_until or 0)
    return (Change(None, "clock", before, _state(sitting)),)


def stopped_by_dispute(sitting: Sitting) -> bool:
    return isinstance(sitting.books.paused_by, Faction)


def whose_pause(sitting: Sitting) -> str:
    return str(sitting.books.paused_by or "players") if sitting.books.paused else ""


def _state(sitting: Sitting) -> str:
    if stopped_by_dispute(sitting):
        return "stopped by a dispute"
    return f"paused by the {whose_pause(sitting)}" if sitting.books.paused else "running"
