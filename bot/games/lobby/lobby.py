"""Change one lobby within a transaction, and check who may."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from bot.games import seeds
from bot.games.clock.schedule import Schedule
from bot.games.errors import GameError
from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.seating import Ballot, Seating, give_out
from bot.games.lobby.setup import Setup, awaited, clashes, free_factions, hindrance, labels, setup_of, taken_factions
from bot.games.lobby.uploads import opening_of
from bot.games.session.mentions import address
from bot.games.session.state import Seat, SessionState
from bot.games.session.transactions import GameTransactions, check_begun, find
from bot.store import games, outbox, profiles, timers
from bot.store.database import Connection
from bot.store.games import Game, LobbyActivity, Person, Place, Status
from bot.store.outbox import Kind, Mention, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.factions import CLOCKWISE, Faction
from rules.standard.setup.pairings import deal

_SECRETS = {"cards": "The values of {}'s cards", "traps": "The penalties of {}'s traps"}


class UnconfirmedError(GameError):
    """The change has consequences that the person must see first, so nothing was changed."""

    def __init__(self, consequences: list[str], revision: int) -> None:
        super().__init__(" ".join(consequences))
        self.consequences, self.revision = consequences, revision


@dataclass
class Lobby:
    """A lobby that is open for change. `game` is as it was last stored."""

    transactions: GameTransactions
    db: Connection
    game: Game
    actor: int | None = None  # whoever makes the change, and so need not be told of it
    consequences: list[str] = field(default_factory=list)  # those that a person must agree to first
    _news: list[tuple[OutboxEntry, Collection[int]]] = field(default_factory=list)

    @property
    def setup(self) -> Setup:
        return setup_of(self.game)

    async def reload(self) -> None:
        self.game = await games.by_id(self.db, self.game.id) or self.game

    async def store(self, setup: Setup) -> None:
        await games.set_setup(self.db, self.game.id, setup.model_dump_json())
        await self.reload()

    async def settle(self, before: Game) -> None:
        """Finish a change: clear the confirmations, drop the secrets of reseated factions, and tell those affected."""
        await self.reload()
        old, new = setup_of(before), self.setup
        held, holds = ({one: person.id for one, person in game.seats.items()} for game in (before, self.game))
        if self.game.status is Status.LOBBY and (held != holds or _terms(old) != _terms(new)):
            passed = {one: sheet.passed_on() for one, sheet in new.sheets.items() if held.get(one) != holds.get(one)}
            self._note_lost_secrets(passed)
            await self.store(new.but(sheets=new.sheets | passed, revision=seeds.new_id(), confirmed=(), overdrawn=()))
        if self.game.status is Status.LOBBY and new.guide:
            await self.summon(_newly_needed(before, self.game))
        await self._tell_affected(before)
        if self.game.status is Status.LOBBY:
            await self._settle_seating({one for one, user in holds.items() if held.get(one) == user})

    async def _settle_seating(self, kept: Collection[Faction]) -> None:
        """Drop the mats and answers of all but the `kept` seats, and end a ballot that needs nothing more."""
        setup, ballot = self.setup, self.setup.ballot
        if ballot:
            answers = {one: answer for one, answer in ballot.answers.items() if one in kept}
            ballot = ballot.model_copy(update={"answers": answers})
        if (now := setup.but(mats={one: setup.mats[one] for one in kept if one in setup.mats}, ballot=ballot)) != setup:
            await self.store(now)
        if ballot and hindrance(self.game):
            await self.drop_ballot()
        elif ballot and not awaited(self.game):
            await self.launch()

    async def _tell_affected(self, before: Game) -> None:
        for post, user_ids in self._news:
            await self.tell(post, user_ids)
        if self.game.status is not Status.LOBBY:
            return
        for faction, person in before.seats.items():
            if self.game.seat_of(person.id) is None:
                seat = None if self.setup.factions_later else faction
                await self.tell(OutboxEntry(Kind.UNSEATED, faction=seat), [person.id])
        if free_factions(before) and not free_factions(self.game):
            await self.tell_host(OutboxEntry(Kind.LOBBY_FULL))

    async def tell(self, post: OutboxEntry, user_ids: Collection[int]) -> None:
        others = [user for user in user_ids if user != self.actor]
        await outbox.add(
            self.db, self.game.id, await address(self.db, self.game.id, post, others, self.transactions.now())
        )

    async def tell_host(self, post: OutboxEntry) -> None:
        await self.tell(post, [self.game.host.id] if self.game.host else [])

    async def activity(self) -> LobbyActivity | None:
        return await games.lobby_activity(self.db, self.game.id)

    async def note_use(self) -> None:
        """Put off the lobby's expiry, and if it is the host who acts, its passing to a player."""
        now = self.transactions.now()
        by_host = self.game.host is not None and self.game.host.id == self.actor
        times = (None if by_host else await self.activity()) or LobbyActivity(now, 0, now, 0)
        await games.set_lobby_activity(self.db, self.game.id, replace(times, used_at=now, warned_at=0))

    def heir(self) -> Person | None:
        """Choose the next host: the player after the host in the order of the factions, so that each gets a turn."""
        players, host = [self.game.seats[one] for one in Faction if one in self.game.seats], self.game.host
        if host and host in players:
            players = players[players.index(host) + 1 :] + players[: players.index(host)]
        return next(iter(players), None)

    async def pass_on(self) -> None:
        """Make the heir the host, if there is one. The secrets that the last host typed for others are dropped."""
        if (heir := self.heir()) is None:
            return
        last, now = self.game.host, self.transactions.now()
        sheets = {
            one: Sheet(answers=old.seen(holder=True, host=False).answers) for one, old in self.setup.sheets.items()
        }
        lost = self._note_lost_secrets(sheets)
        await games.set_host(self.db, self.game.id, heir.id)
        await self.store(self.setup.but(sheets=sheets, passed_on=True, host_left=False))
        times = await self.activity() or LobbyActivity(now, 0, now, 0)
        await games.set_lobby_activity(self.db, self.game.id, replace(times, host_seen_at=now, host_warned_at=0))
        self._news.append((OutboxEntry(Kind.NEW_HOST, number=lost), [heir.id, *([last.id] if last else [])]))

    async def lose_host(self) -> None:
        """Free the seat of a host who has gone for good, and pass the lobby on. With no player left it is cancelled."""
        if host := self.game.host:
            await games.unseat(self.db, self.game.id, host.id)
        await (self.pass_on() if self.heir() else self.cancel(Kind.CANCELLED))

    async def cancel(self, news: Kind) -> None:
        if entered := [one for one in Faction if self.setup.sheets.get(one, Sheet()).answers]:
            self.consequences.append(f"All that was entered for {labels(entered)} will be lost.")
        self._news.append((OutboxEntry(news), self.game.members))
        await self.close(Status.CANCELLED)

    def _note_lost_secrets(self, sheets: Mapping[Faction, Sheet]) -> int:
        """Add the secrets that these sheets no longer hold to the consequences, and count them."""
        old = self.setup.sheets
        lost = [(one, key) for one, sheet in sheets.items() for key in sorted(old[one].secrets() - sheet.secrets())]
        self.consequences += [f"{_SECRETS[key].format(one.label)} will be lost." for one, key in lost]
        return len(lost)

    async def summon(self, factions: Collection[Faction]) -> None:
        """Ping those seats in a new post, since an edit of the lobby's post notifies nobody."""
        holders = {one: person.id for one, person in self.game.seats.items() if one in factions}
        people, now = await profiles.of_users(self.db, holders.values()), self.transactions.now()
        hours = {one: Schedule.model_validate(people[user], from_attributes=True) for one, user in holders.items()}
        if calls := tuple(Mention(one, silent=hours[one].wakes(now) > now) for one in holders):
            await outbox.add(self.db, self.game.id, [OutboxEntry(Kind.LOBBY, calls=calls)])

    async def vacate(self, factions: Collection[Faction]) -> None:
        """Free those seats of their people and computers."""
        for faction, person in self.game.seats.items():
            if faction in factions:
                await games.unseat(self.db, self.game.id, person.id)
        computers = {one: level for one, level in self.setup.computers.items() if one not in factions}
        await self.store(self.setup.but(computers=computers))

    async def close(self, status: Status) -> None:
        await games.set_status(self.db, self.game.id, status)
        await timers.replace(self.db, self.game.id, {})
        await self.store(self.setup.closed())

    async def open_ballot(self) -> None:
        """Ask everybody at once for their wishes or their bids."""
        sold = len(taken_factions(self.game)) if self.setup.seating is Seating.AUCTIONED else 0
        lots = tuple(deal(self.transactions.new_seed(), sold))
        await self.store(self.setup.but(ballot=Ballot(id=seeds.new_id(), lots=lots)))
        await self.start_ballot_clock()
        await self.tell(OutboxEntry(Kind.BALLOT), [person.id for person in self.game.seats.values()])

    async def start_ballot_clock(self) -> None:
        """Set one deadline for all, which leaves each the time of a turn outside their quiet hours."""
        ballot, pace, now = self.setup.ballot, self.setup.pace, self.transactions.now()
        if ballot is None or pace is None:
            return
        people = await profiles.of_users(self.db, [person.id for person in self.game.seats.values()])
        due = max(Schedule.model_validate(one, from_attributes=True).after(now, pace) for one in people.values())
        alarms = {Alarm.REMINDER: Timer(due - pace // 2), Alarm.DEADLINE: Timer(due)}
        await timers.replace(self.db, self.game.id, {(CLOCKWISE[0], alarm): timer for alarm, timer in alarms.items()})
        await self.store(self.setup.but(ballot=ballot.model_copy(update={"due": due})))

    async def drop_ballot(self) -> None:
        await timers.replace(self.db, self.game.id, {})
        await self.store(self.setup.but(ballot=None))

    async def _give_out(self, seed: int) -> None:
        """Move each person and computer from their place in the lobby to the faction that they are given."""
        setup = self.setup
        shares = give_out(setup.seating, taken_factions(self.game), setup.mats, setup.ballot, seed)
        for place, person in self.game.seats.items():
            await games.seat(self.db, self.game.id, person, shares[place].pairing.faction, owner=True)
        computers = {shares[place].pairing.faction: level for place, level in setup.computers.items()}
        mats = setup.mats if setup.picks_mats else {}
        await self.store(setup.but(shares=tuple(shares.values()), computers=computers, mats=mats))
        if not setup.picks_mats:
            await outbox.add(self.db, self.game.id, [OutboxEntry(Kind.SHARES)])

    async def launch(self) -> None:
        """Begin the game. Raises `PositionError`, before anything is changed, if the hands do not fit in the deck."""
        seed = self.transactions.new_seed()
        if self.setup.is_fresh:
            await self._give_out(seed)
        setup = self.setup
        opening = opening_of(setup.war_file(taken_factions(self.game), seed))
        engine = self.transactions.halves.engines[opening.engine]
        playing = engine.status(engine.public_view(opening.outcome.state)).seats
        seats = {faction: Seat() for faction in CLOCKWISE if faction in playing}
        seats |= {faction: Seat(level=level, computer=True) for faction, level in setup.computers.items()}
        await self.close(Status.RUNNING)
        data = SessionState(kind=setup.kind, pace=setup.pace, solo=setup.solo, bid_once=setup.bid_once, seats=seats)
        await self.transactions.begin(self.db, self.game, data, opening)


@asynccontextmanager
async def changing(
    transactions: GameTransactions, place: Place, user_id: int, agreed: int | None = None
) -> AsyncIterator[Lobby]:
    """Open a transaction on a lobby. It is rolled back if it has consequences that the person has not `agreed` to."""
    async with transactions.database.transaction() as db:
        check_lobby(game := await find(db, place, user_id))
        await outbox.add(db, game.id, [OutboxEntry(Kind.LOBBY)])
        lobby = Lobby(transactions, db, game, user_id)
        if lobby.setup.host_left and hosts(game, user_id):
            await lobby.store(lobby.setup.but(host_left=False))
        yield lobby
        await lobby.settle(game)
        if lobby.consequences and agreed != (revision := setup_of(game).revision):
            raise UnconfirmedError(lobby.consequences, revision)
        await lobby.note_use()
    transactions.on_change(game.id)


def check_lobby(game: Game) -> None:
    """Raise `GameError` unless the game is still a lobby."""
    match game.status:
        case Status.CANCELLED:
            check_begun(game)
        case Status.RUNNING:
            raise GameError(f"This {setup_of(game).noun} has already begun. Open another game with /game new.")
        case Status.OVER:
            raise GameError(f"This {setup_of(game).noun} is over. Open another game with /game new.")


def hosts(game: Game, user_id: int) -> bool:
    return game.host is not None and game.host.id == user_id


def may_host(game: Game, user_id: int, manager: bool) -> bool:
    """Say whether the person may act as the host. Any player may while the host has walked away."""
    return manager or hosts(game, user_id) or (setup_of(game).host_left and game.seat_of(user_id) is not None)


def check_host(game: Game, user_id: int, manager: bool, what: str) -> None:
    if not may_host(game, user_id, manager):
        raise GameError(f"Only the host or a moderator can {what}.")


def _terms(setup: Setup) -> Setup:
    """Strip a setup to what players confirm."""
    return setup.but(confirmed=(), overdrawn=(), host_left=False, ballot=None)


def _newly_needed(before: Game, after: Game) -> Collection[Faction]:
    """List the seats to ping: both sides of a new clash, or all when there is something new to confirm."""
    known = {clash.factions for clash in clashes(before)}
    if fresh := {one for clash in clashes(after) if clash.factions not in known for one in clash.factions}:
        return fresh
    withdrawn = setup_of(before).confirmed and not setup_of(after).confirmed
    return after.seats if hindrance(after) is None and (withdrawn or hindrance(before)) else ()
