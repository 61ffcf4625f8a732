"""A player stops the clock and calls the moderators."""

from dataclasses import dataclass, replace

from bot.games.clock.pausing import set_paused
from bot.games.errors import GameError
from bot.games.moderating.bench import enter, signed
from bot.games.moderating.moments import given
from bot.games.tables import Tables, check_begun, find, seat_held
from bot.store import lineage, log
from bot.store.audit import Act, Entry, Record
from bot.store.games import Place
from bot.store.lineage import Link


@dataclass(frozen=True)
class Called:
    """The moderators' role, or if the server has named none, its owner."""

    role: int | None
    owner: int | None


async def dispute(tables: Tables, place: Place, user_id: int, reason: str, step: int | None, called: Called) -> None:
    """`step` is the order in question, by default the last."""
    async with tables.database.transaction() as db:
        check_begun(game := await find(db, place, user_id))
        faction = seat_held(game, user_id)
        async with tables.sit(db, game, *await log.latest(db, game.id)) as sitting:
            books, line = sitting.books, await lineage.line_to(db, game.id, sitting.step)
            if books.paused and books.paused_by in books.seats:
                raise GameError("A dispute is already open, and the moderators have been called.")
            if books.seats[faction].disputed == sitting.step:
                raise GameError("You have already opened a dispute since the last order.")
            order = next((one for one in given(line) if step in (None, one.step)), None)
            if order is None and step is not None:
                raise GameError("That is no order of this war. Choose one from the list.")
            books.seats[faction].disputed = sitting.step
            if stops := sitting.public.result is None and books.paused_by != "moderator":
                set_paused(sitting, paused=True)
                books.paused_by = faction
            entry = Entry(Act.DISPUTE, role=called.role, amount=(books.paused_until or 0) if stops else 0)
            entry = replace(entry, what=order.name, message=_report(line, order.step)) if order else entry
            await enter(
                sitting,
                await signed(sitting, Record(entry, after_id=None if called.role else called.owner), user_id, reason),
            )
    tables.on_change(game.id)


def _report(line: list[Link], step: int) -> tuple[int, int] | None:
    """The first post that told of the step, or until there is one, the last before it."""
    later, earlier = [one for one in line if one.number >= step], [one for one in line if one.number < step]
    return next((link.message for link in (*later, *reversed(earlier)) if link.message), None)
