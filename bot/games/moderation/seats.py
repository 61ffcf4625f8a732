"""The overrides of who plays a seat, and of the game's channel."""

from dataclasses import dataclass

from bot.games.errors import GameError
from bot.games.moderation.action import (
    Moderator,
    ModeratorAction,
    check_in_play,
    invalidate_buttons,
    removed_by_moderator,
)
from bot.games.play.seats import change_holder, mind, withdraw_consent
from bot.games.session.mentions import tell
from bot.games.session.session import GameSession
from bot.games.session.state import Seat
from bot.store import games, outbox
from bot.store.audit import LENT, Act, Entry, Record
from bot.store.games import Person, Place
from bot.store.outbox import Kind, OutboxEntry
from rules.core.factions import Faction


@dataclass(frozen=True)
class Reseat(ModeratorAction):
    """Make a person the seat's owner. A seat that they held goes to the computer."""

    for_host, of_a_moment = True, False
    faction: Faction
    person: Person

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        _check_may_reseat(session, by, self.faction)
        holder, left = _holder(session, self.faction), session.game.seat_of(self.person.id)
        if holder == self.person.id and not session.is_minded(self.faction):
            raise GameError(f"They already play {self.faction.label}.")
        if not by.moderator and await removed_by_moderator(session, self.person.id):
            raise GameError("A moderator has taken them out of this game, so only a moderator can seat them again.")
        left = None if left is self.faction else left
        stake = _hosts_stake(session, by)
        if self.person.id == by.id and stake not in (None, self.faction):
            raise GameError("A host who plays cannot change seats, and see another's hand. A moderator can do that.")
        lent = stake is self.faction and self.person.id != by.id
        calls = await _tell_ousted(session, self.faction, unless=(self.person.id, by.id))
        if left:
            await vacate(session, left)
        if not lent:
            await games.vacate(session.db, session.game.id, self.faction)
        await change_holder(session, self.person, self.faction, owner=not lent)
        secret = self.person.id == by.id != holder and stake is None
        entry = Entry(Act.SEAT, faction=self.faction, what=LENT * lent, secret=secret, left=left, calls_ousted=calls)
        return Record(entry, holder, self.person.id)


@dataclass(frozen=True)
class Unseat(ModeratorAction):
    """Give the seat to the computer. Unless that is `for_good`, its holder may reclaim it."""

    for_host, of_a_moment = True, False
    faction: Faction
    for_good: bool = False
    level: str | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        _check_may_reseat(session, by, self.faction)
        holder, seat = _holder(session, self.faction), session.data.seats[self.faction]
        idle = holder is None if self.for_good else session.is_minded(self.faction) and self.level in (None, seat.level)
        if idle:
            raise GameError(f"The computer already plays {self.faction.label}.")
        if self.for_good and _hosts_stake(session, by) is self.faction:
            raise GameError("A host cannot remove themselves. /game leave hands your seat to the computer.")
        seat.level = self.level or seat.level
        calls = self.for_good and await _tell_ousted(session, self.faction, unless=(by.id,))
        await (vacate(session, self.faction) if self.for_good else mind(session, self.faction, None))
        session.data.seats[self.faction].decision = 0
        act = Act.UNSEAT if self.for_good else Act.HAND_OVER
        return Record(Entry(act, faction=self.faction, what=seat.level, calls_ousted=calls), holder)


def _holder(session: GameSession, faction: Faction) -> int | None:
    return person.id if (person := session.game.seats.get(faction)) else None


def _check_may_reseat(session: GameSession, by: Moderator, faction: Faction) -> None:
    """Refuse a host during a dispute, which they could otherwise end by unseating whoever opened it."""
    check_in_play(session, faction)
    if isinstance(session.data.paused_by, Faction) and not by.moderator:
        raise GameError("While a dispute is open, only a moderator changes the seats.")


def _hosts_stake(session: GameSession, by: Moderator) -> Faction | None:
    """Find the seat of a host who is no moderator. They must keep it, or could shed a loss or take over a win."""
    member = None if by.moderator else session.game.members.get(by.id)
    return (member.owns or session.game.seat_of(by.id)) if member else None


async def _tell_ousted(session: GameSession, faction: Faction, unless: tuple[int, ...]) -> bool:
    """Tell the seat's holder and its owner that they lose it. Returns whether the announcement pings the holder.

    It does if they are awake and want pings. Everybody else gets a personal post, after their quiet hours.
    """
    holder = _holder(session, faction)
    ousted = {user for user, one in session.game.members.items() if user == holder or one.may_reclaim is faction} - {
        *unless
    }
    by_dm = holder is not None and session.profiles[holder].dms
    awake = holder in ousted and not by_dm and session.schedule_of(faction).wakes(session.now) <= session.now
    await tell(
        session,
        OutboxEntry(Kind.UNSEATED, faction=faction),
        [user for user in ousted if not (awake and user == holder)],
    )
    return awake


async def vacate(session: GameSession, faction: Faction, *, keep_owner: bool = False) -> None:
    """Take a seat from its holder and its owner for good, and give it to the computer."""
    await games.vacate(session.db, session.game.id, faction, keep_owner=keep_owner)
    await session.reload_members()
    seat = session.data.seats[faction]
    session.data.seats[faction] = Seat(away_days=seat.away_days, level=seat.level)
    await withdraw_consent(session, faction)
    await mind(session, faction, None)


@dataclass(frozen=True)
class Relocate(ModeratorAction):
    """Move the game to another channel of the same server. Posts that are still owed follow it."""

    of_a_moment = False
    channel_id: int

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        game = session.game
        there = await games.at(session.db, Place(game.place.guild_id, self.channel_id))
        if there and there.is_open:
            raise GameError("The game is already there." if there.id == game.id else "That channel already has a game.")
        await games.move(session.db, game.id, self.channel_id)
        await outbox.forget_messages(session.db, game.id)
        await session.reload_members()
        invalidate_buttons(session)
        session.show_battle()
        return Record(Entry(Act.MOVE, channels=(game.place.channel_id, self.channel_id)))
