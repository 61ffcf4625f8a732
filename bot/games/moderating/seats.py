"""The overrides of who plays, and where."""

from dataclasses import dataclass

from bot.games.books import Seat
from bot.games.clock.deadlines import schedule_of
from bot.games.consent import withdraw_consent
from bot.games.errors import GameError
from bot.games.moderating.deed import Deed, Official, check_in_war, kill_buttons, removed_by_moderator
from bot.games.personal_posts import tell
from bot.games.presence import change_holder, mind
from bot.games.sitting import Sitting
from bot.store import games, outbox
from bot.store.audit import LENT, Act, Entry, Record
from bot.store.games import Person, Place
from bot.store.outbox import Kind, Post
from rules import Faction


@dataclass(frozen=True)
class Reseat(Deed):
    """The person becomes the seat's owner. A seat that they held goes to the computer."""

    for_host, of_a_moment = True, False
    faction: Faction
    person: Person

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        _check_may_reseat(sitting, by, self.faction)
        holder, left = _holder(sitting, self.faction), sitting.game.seat_of(self.person.id)
        if holder == self.person.id and not sitting.is_minded(self.faction):
            raise GameError(f"They already play {self.faction.label}.")
        if not by.moderator and await removed_by_moderator(sitting, self.person.id):
            raise GameError("A moderator has taken them out of this game, so only a moderator can seat them again.")
        left = None if left is self.faction else left
        stake = _hosts_stake(sitting, by)
        if self.person.id == by.id and stake not in (None, self.faction):
            raise GameError("A host who plays cannot change seats, and see another's hand. A moderator can do that.")
        lent = stake is self.faction and self.person.id != by.id
        calls = await _tell_ousted(sitting, self.faction, unless=(self.person.id, by.id))
        if left:
            await _vacate(sitting, left)
        if not lent:
            await games.vacate(sitting.db, sitting.game.id, self.faction)
        await change_holder(sitting, self.person, self.faction, owner=not lent)
        secret = self.person.id == by.id != holder and stake is None
        entry = Entry(Act.SEAT, faction=self.faction, what=LENT * lent, secret=secret, left=left, calls_ousted=calls)
        return Record(entry, holder, self.person.id)


@dataclass(frozen=True)
class Unseat(Deed):
    """The computer takes the seat. Unless that is `for_good`, its holder may reclaim it."""

    for_host, of_a_moment = True, False
    faction: Faction
    for_good: bool = False
    level: str | None = None

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        _check_may_reseat(sitting, by, self.faction)
        holder, seat = _holder(sitting, self.faction), sitting.books.seats[self.faction]
        idle = holder is None if self.for_good else sitting.is_minded(self.faction) and self.level in (None, seat.level)
        if idle:
            raise GameError(f"The computer already plays {self.faction.label}.")
        if self.for_good and _hosts_stake(sitting, by) is self.faction:
            raise GameError("A host cannot remove themselves. /game leave hands your seat to the computer.")
        seat.level = self.level or seat.level
        calls = self.for_good and await _tell_ousted(sitting, self.faction, unless=(by.id,))
        await (_vacate(sitting, self.faction) if self.for_good else mind(sitting, self.faction, None))
        sitting.books.seats[self.faction].decision = 0
        act = Act.UNSEAT if self.for_good else Act.HAND_OVER
        return Record(Entry(act, faction=self.faction, what=seat.level, calls_ousted=calls), holder)


def _holder(sitting: Sitting, faction: Faction) -> int | None:
    return person.id if (person := sitting.game.seats.get(faction)) else None


def _check_may_reseat(sitting: Sitting, by: Official, faction: Faction) -> None:
    """A host could otherwise end a dispute, by unseating whoever opened it."""
    check_in_war(sitting, faction)
    if isinstance(sitting.books.paused_by, Faction) and not by.moderator:
        raise GameError("While a dispute is open, only a moderator changes the seats.")


def _hosts_stake(sitting: Sitting, by: Official) -> Faction | None:
    """The seat of a host who is no moderator. They keep it, or they could leave a loss behind, or take over a win."""
    member = None if by.moderator else sitting.game.members.get(by.id)
    return (member.owns or sitting.game.seat_of(by.id)) if member else None


async def _tell_ousted(sitting: Sitting, faction: Faction, unless: tuple[int, ...]) -> bool:
    """Tell the seat's holder and its owner that they lose it. Returns whether the announcement pings the holder.

    It does if they are awake. Everybody else gets a personal post, which waits for the end of their quiet hours.
    """
    holder = _holder(sitting, faction)
    ousted = {user for user, one in sitting.game.members.items() if user == holder or one.owns is faction} - {*unless}
    awake = holder in ousted and schedule_of(sitting, faction).wakes(sitting.now) <= sitting.now
    await tell(
        sitting, Post(Kind.UNSEATED, faction=faction), [user for user in ousted if not (awake and user == holder)]
    )
    return awake


async def _vacate(sitting: Sitting, faction: Faction) -> None:
    await games.vacate(sitting.db, sitting.game.id, faction)
    await sitting.reload_members()
    seat = sitting.books.seats[faction]
    sitting.books.seats[faction] = Seat(away_days=seat.away_days, level=seat.level)
    await withdraw_consent(sitting, faction)
    await mind(sitting, faction, None)


@dataclass(frozen=True)
class Relocate(Deed):
    """To another channel of the same server. Posts that are still owed follow the game."""

    of_a_moment = False
    channel_id: int

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        game = sitting.game
        there = await games.at(sitting.db, Place(game.place.guild_id, self.channel_id))
        if there and there.is_open:
            raise GameError("The game is already there." if there.id == game.id else "That channel already has a game.")
        await games.move(sitting.db, game.id, self.channel_id)
        await outbox.forget_messages(sitting.db, game.id)
        await sitting.reload_members()
        kill_buttons(sitting)
        if sitting.public.battle is not None:
            sitting.announce(Kind.BATTLE)
        return Record(Entry(Act.MOVE, channels=(game.place.channel_id, self.channel_id)))
