"""The one way in which a running game is changed: a sitting, in a transaction."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.computer import players
from bot.games import seeds
from bot.games.clock.downtime import Downtime
from bot.games.clock.holds import with_holds
from bot.games.errors import GameError, NoGameError
from bot.games.play.computers import Decide
from bot.games.session.automatic import play_on
from bot.games.session.deadlines import start_clocks, stop_clocks
from bot.games.session.pausing import settle_pause
from bot.games.session.posts import announce_knockouts, call_on_seats
from bot.games.session.session import GameSession
from bot.games.session.state import SessionState
from bot.store import games, log, outbox, profiles, timers
from bot.store.database import Connection, Database
from bot.store.games import Game, Place, Status
from bot.store.outbox import WITH_MAP, Kind
from bot.workers import Workers
from rules import Faction, State

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class GameTransactions:
    """`on_change` is told a game's id once posts or timers of it have been committed."""

    database: Database
    clock: Callable[[], float]
    on_change: Callable[[int], None]
    workers: Workers = field(default_factory=Workers)
    new_seed: Callable[[], int] = seeds.new_seed
    decide: Decide = players.decide
    downtime: Downtime = field(default_factory=Downtime)

    def now(self) -> int:
        return int(self.clock())

    async def catch_up(self) -> None:
        """Store the heartbeat if it is due, and so give back any downtime."""
        if await self.downtime.beat_is_due(self.database.reader, self.now()):
            async with self.database.transaction() as db:
                await self.downtime.beat(db, self.now())

    @asynccontextmanager
    async def at(self, place: Place, user_id: int, *, seated: bool = True) -> AsyncIterator[GameSession]:
        """A sitting for a person. Unless `seated` is false they must hold a seat, which is then its `actor`."""
        async with self.database.transaction() as db:
            game = await find(db, place, user_id)
            check_begun(game)
            if game.status is Status.OVER:
                raise GameError("The war is over. Open another game with /game new.")
            async with self.sit(db, game, *await log.latest(db, game.id)) as session:
                if seated:
                    session.actor = seat_held(game, user_id)
                    session.timers.pop((session.actor, timers.Alarm.MORNING), None)
                yield session
        self.on_change(game.id)

    @asynccontextmanager
    async def of(self, game_id: int) -> AsyncIterator[GameSession]:
        """A sitting for the clock."""
        async with self.database.transaction() as db:
            game = await games.by_id(db, game_id)
            assert game is not None
            async with self.sit(db, game, *await log.latest(db, game_id)) as session:
                yield session
        self.on_change(game_id)

    @asynccontextmanager
    async def sit(self, db: Connection, game: Game, step: int, state: State) -> AsyncIterator[GameSession]:
        """Within the caller's transaction. All that follows from the body's changes is stored with them."""
        now = self.now()
        await self.downtime.beat(db, now)  # an order may be the first sign of life after an outage
        kept, set_before = await games.books(db, game.id), await timers.of_game(db, game.id)
        people = await profiles.of_users(db, game.members)
        session = GameSession(
            db, now, game, SessionState.model_validate_json(kept), dict(set_before), people, step, state, self.new_seed
        )
        stop_clocks(session)
        yield session
        await play_on(session)
        announce_knockouts(session, state.public.survivors())
        settle_pause(session)
        _sleep_if_deserted(session)
        call_on_seats(session, start_clocks(session))
        if any(post.kind in WITH_MAP for post in session.posts):
            session.books.mapped_step = session.step
        await outbox.add(db, game.id, session.posts)
        if (books := session.books.model_dump_json()) != kept:
            await games.set_books(db, game.id, books)
        session.timers = await with_holds(db, game.id, session.timers, now)
        if session.timers != set_before:
            await timers.replace(db, game.id, session.timers)


def _sleep_if_deserted(session: GameSession) -> None:
    deserted = session.public.result is None and not session.people()
    if deserted and not session.books.asleep:
        session.announce(Kind.ASLEEP)
    session.books.asleep = deserted


async def find(db: Connection, place: Place, user_id: int) -> Game:
    game = await games.at(db, place)
    if game is None:
        raise NoGameError(await games.channels_for(db, place.guild_id, user_id, _MOST_SUGGESTED))
    return game


def check_begun(game: Game) -> None:
    if game.status is Status.CANCELLED:
        raise GameError("This game was cancelled. Open another with /game new.")
    if game.status is Status.LOBBY:
        raise GameError("The war has not begun. Take a seat with /game join; the host begins it with /game start.")


def seat_held(game: Game, user_id: int) -> Faction:
    if (faction := game.seat_of(user_id)) is not None:
        return faction
    if (member := game.members.get(user_id)) and member.owns:
        raise GameError(f"Somebody has taken over {member.owns.label}. Reclaim it with /game join.")
    raise GameError("You hold no seat in this game. You can watch it with /map and /status.")
