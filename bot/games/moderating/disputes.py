"""A player stops the clock and calls the moderators."""

from dataclasses import dataclass, replace

from bot.games.clock.pausing import set_paused
from bot.games.errors import GameError
from bot.games.moderating.bench import enter, signed
from bot.games.moderating.moments import given
from bot.games.moderating.pauses import whose_pause
from bot.games.sitting import Sitting
from bot.games.tables import Tables, check_begun, find, seat_held
from bot.store import audit, lineage, log
from bot.store.audit import Act, Entry, Record
from bot.store.games import Place
from bot.store.lineage import Link
from rules import Faction


@dataclass(frozen=True)
class Called:
    """The moderators' role, or if the server has named none, its owner."""

    role: int | None
    owner: int | None


async def dispute(tables: Tables, place: Place, user_id: int, reason: str, step: int | None, called: Called) -> bool:
    """`step` is the order in question, by default the last. Says whether it has stopped the clock."""
    async with tables.database.transaction() as db:
        check_begun(game := await find(db, place, user_id))
        async with tables.sit(db, game, *await log.latest(db, game.id)) as sitting:
            await _check_may_open(sitting, user_id)
            line = await lineage.line_to(db, game.id, sitting.step)
            order = next((one for one in given(line) if step in (None, one.step)), None)
            if order is None and step is not None:
                raise GameError("That is no order of this war. Choose one from the list.")
            entry = _stop_clock(sitting, game.seat_of(user_id), Entry(Act.DISPUTE, role=called.role))
            entry = replace(entry, what=order.name, message=_report(line, order.step)) if order else entry
            record = Record(entry, after_id=None if called.role else called.owner)
            await enter(sitting, await signed(sitting, record, user_id, reason))
    tables.on_change(game.id)
    return bool(entry.amount)


async def _check_may_open(sitting: Sitting, user_id: int) -> None:
    """One whom the host has put out of their seat may call the moderators too, once."""
    game, books = sitting.game, sitting.books
    ousting = await audit.last_ousting(sitting.db, game.id, user_id)
    if game.seat_of(user_id) is None and ousting and ousting.as_host:
        disputes = await audit.entries_of(sitting.db, game.id, Act.DISPUTE)
        if any(one.actor_id == user_id and not one.entry.playing and one.entry.at >= ousting.at for one in disputes):
            raise GameError("You have already called the moderators.")
        return
    seat = books.seats[seat_held(game, user_id)]
    if books.paused and books.paused_by in books.seats:
        raise GameError("A dispute is already open, and the moderators have been called.")
    if seat.disputed == sitting.step:
        raise GameError("You have already opened a dispute since the last order.")
    seat.disputed = sitting.step


def _stop_clock(sitting: Sitting, faction: Faction | None, entry: Entry) -> Entry:
    books, before = sitting.books, whose_pause(sitting)
    if faction is None or sitting.public.result or books.paused_by == "moderator":
        return entry
    set_paused(sitting, paused=True)
    books.paused_by = faction
    return replace(entry, amount=books.paused_until or 0, interrupts=before)


def _report(line: list[Link], step: int) -> tuple[int, int] | None:
    """The first post that told of the step, or until there is one, the last before it."""
    later, earlier = [one for one in line if one.number >= step], [one for one in line if one.number < step]
    return next((link.message for link in (*later, *reversed(earlier)) if link.message), None)
