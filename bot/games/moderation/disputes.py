"""Open, withdraw and rule on disputes."""

from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction
from bot.games.play.audit import enter, signed
from bot.games.play.complaints import (
    Dispute,
    close_dispute,
    lift_dispute_pause,
    open_dispute,
    stopped_by_dispute,
    whose_pause,
    withdraw_complaints,
)
from bot.games.queries.moments import given
from bot.games.session.deadlines import set_paused
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions, check_begun, find, seat_held
from bot.store import audit, games
from bot.store.audit import Act, Entry, Record
from bot.store.games import Place
from bot.store.log import Link
from rules.core.factions import Faction

MOST_COMPLAINTS = 3
"""From one person in one dispute."""


@dataclass(frozen=True)
class Called:
    """Whom a dispute pings: the moderators' role, or the server's owner if no role can be pinged."""

    role: int | None
    owner: int | None


class Disputes:
    """Open and withdraw players' complaints. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def open(self, place: Place, user_id: int, reason: str, step: int | None, called: Called) -> Record:
        """Open a dispute, or add a complaint to the open one. `step` is the order in question, by default the last."""
        async with self._transactions.database.transaction() as db:
            check_begun(game := await find(db, place, user_id))
            async with self._transactions.within(db, game) as session:
                standing = await open_dispute(session)
                again = await _check_may_complain(session, user_id, standing)
                line = await session.log.line_to(session.step)
                order = next((one for one in given(line) if step in (None, one.step)), None)
                if order is None and step is not None:
                    raise GameError("That is no order of this game. Choose one from the list.")
                called = Called(None, None) if again else called
                entry = Entry(Act.DISPUTE, role=called.role, dispute=standing.number if standing else 0)
                entry = entry if again else _stop_clock(session, game.seat_of(user_id), entry)
                entry = replace(entry, what=order.name, message=_report(line, order.step)) if order else entry
                record = await signed(
                    session, Record(entry, after_id=None if called.role else called.owner), user_id, reason
                )
                session.data.complaints.append(record.number)
                await enter(session, record)
        self._transactions.on_change(game.id)
        return record

    async def withdraw(self, guild_id: int, game_id: int, user_id: int, number: int) -> None:
        """Withdraw the person's complaints in that dispute, even if a newer game has taken the channel."""
        game = await games.by_id(self._transactions.database.reader, game_id)
        if game is None or game.place.guild_id != guild_id:
            raise GameError("That game is gone.")
        check_begun(game)
        async with self._transactions.for_game(game_id) as session:
            if (standing := await open_dispute(session)) is None or standing.number != number:
                raise GameError(f"Dispute {number} is already closed.")
            if not await withdraw_complaints(session, user_id):
                raise GameError(f"You have no complaint in dispute {number}. Only whoever made one can withdraw it.")


@dataclass(frozen=True)
class Resolve(ModeratorAction):
    """Close the open dispute. The reason is the decision; other overrides make any correction."""

    after_the_end = after_a_newer_game = True

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        if not session.data.complaints:
            raise GameError("This game has no open dispute.")
        entry = await close_dispute(session, Entry(Act.RULING), by.id)
        if stopped_by_dispute(session):
            entry = replace(entry, what=whose_pause(session), changes=await lift_dispute_pause(session))
        return Record(entry)


async def _check_may_complain(session: GameSession, user_id: int, standing: Dispute | None) -> bool:
    """Return whether they have complained in this dispute before, and so have already had the moderators called.

    One whom the host has put out of their seat may complain too, but open only one dispute.
    """
    game = session.game
    disputes = await audit.entries_of(session.db, game.id, Act.DISPUTE)
    own = [one for one in disputes if one.actor_id == user_id]
    ousting = await audit.last_ousting(session.db, game.id, user_id)
    if game.seat_of(user_id) is None and ousting and ousting.as_host:
        if not standing and any(not one.entry.playing and one.entry.at >= ousting.at for one in own):
            raise GameError("You have already called the moderators.")
    elif not (standing and standing.made_by(user_id)):
        seat, step = session.data.seats[seat_held(game, user_id)], await session.log.last_public_step()
        if not standing and seat.disputed == step:
            raise GameError("You have already opened a dispute since the last order.")
        seat.disputed = step
    made = sum(one.number >= standing.number for one in own) if standing else 0
    if made >= MOST_COMPLAINTS:
        raise GameError(f"You have made {MOST_COMPLAINTS} complaints in this dispute. Say the rest in the channel.")
    return made > 0


def _stop_clock(session: GameSession, faction: Faction | None, entry: Entry) -> Entry:
    data, before = session.data, whose_pause(session)
    if faction is None or session.status.over or data.paused_by == "moderator" or stopped_by_dispute(session):
        return entry
    set_paused(session, paused=True)
    data.paused_by = faction
    return replace(entry, amount=data.paused_until or 0, interrupts=before)


def _report(line: list[Link], step: int) -> tuple[int, int] | None:
    """Find the first post that told of the step, or until there is one, the last post before it."""
    later, earlier = [one for one in line if one.number >= step], [one for one in line if one.number < step]
    return next((link.message for link in (*later, *reversed(earlier)) if link.message), None)
