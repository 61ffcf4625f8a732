"""Open a session on a running game, and store all that follows from it in the same transaction."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cached_property

from bot.games import seeds
from bot.games.clock.holds import Downtime, with_holds
from bot.games.errors import GameError, NoGameError
from bot.games.session.deadlines import settle_pause, sleep_if_deserted, start_clocks, stop_clocks
from bot.games.session.half import Halves, Opening
from bot.games.session.mentions import announce_knockouts, prompt_seats
from bot.games.session.pace_changes import settle_pace_vote
from bot.games.session.playing_ahead import adopt_queued_orders, play_planned
from bot.games.session.session import GameSession
from bot.games.session.state import SessionState
from bot.store import games, outbox, profiles, timers
from bot.store.database import Connection, Database
from bot.store.games import Game, Place, Status
from bot.store.log import Logs, Snapshot
from bot.store.outbox import WITH_MAP
from bot.workers import Workers
from rules.core.factions import Faction

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class GameTransactions:
    """The one way to change a running game. `on_change` is told its id once posts or timers have been committed."""

    database: Database
    halves: Halves[GameSession]
    clock: Callable[[], float]
    on_change: Callable[[int], None]
    workers: Workers = field(default_factory=Workers)
    new_seed: Callable[[], int] = seeds.new_seed
    downtime: Downtime = field(default_factory=Downtime)

    @cached_property
    def log(self) -> Logs:
        """Call it with a connection and a game's id for that game's log."""
        return Logs(self.halves.engines)

    def now(self) -> int:
        return int(self.clock())

    async def catch_up(self) -> None:
        """Store the heartbeat if it is due, and so give back any downtime."""
        if await self.downtime.beat_is_due(self.database.reader, self.now()):
            async with self.database.transaction() as db:
                await self.downtime.beat(db, self.now())

    @asynccontextmanager
    async def for_player(self, place: Place, user_id: int, *, seated: bool = True) -> AsyncIterator[GameSession]:
        """Open a session for a person. Unless `seated` is false they must hold a seat, which is then its `actor`."""
        async with self.database.transaction() as db:
            game = await find(db, place, user_id)
            check_begun(game)
            if game.status is Status.OVER:
                raise GameError("The game is over. Play again with /game rematch, or open another with /game new.")
            async with self.within(db, game) as session:
                if seated:
                    session.actor = seat_held(game, user_id)
                    session.timers.pop((session.actor, timers.Alarm.MORNING), None)
                yield session
        self.on_change(game.id)

    @asynccontextmanager
    async def for_game(self, game_id: int) -> AsyncIterator[GameSession]:
        """Open a session that no seat acts in, as for a timer."""
        async with self.database.transaction() as db:
            game = await games.by_id(db, game_id)
            assert game is not None
            async with self.within(db, game) as session:
                yield session
        self.on_change(game_id)

    async def begin(self, db: Connection, game: Game, data: SessionState, opening: Opening) -> None:
        """Log a game's first step, in the caller's transaction."""
        async with self.within(
            db, game, Snapshot(-1, self.halves.engines[opening.engine], opening.outcome.state)
        ) as session:
            session.data = data
            await session.begin(opening)

    @asynccontextmanager
    async def within(self, db: Connection, game: Game, snapshot: Snapshot | None = None) -> AsyncIterator[GameSession]:
        """Open a session in the caller's transaction, on the latest snapshot unless another is given."""
        log, now = self.log(db, game.id), self.now()
        snapshot = snapshot or await log.latest()
        await self.downtime.beat(db, now)  # an order may be the first sign of life after an outage
        stored, set_before = await games.session_json(db, game.id), await timers.of_game(db, game.id)
        data, people = SessionState.decode(stored), await profiles.of_users(db, game.members)
        session = GameSession(db, log, self.halves, now, game, data, dict(set_before), people, snapshot, self.new_seed)
        stop_clocks(session)
        adopt_queued_orders(session)
        yield session
        settle_pause(session)  # so that the plans that a pause has kept waiting are played as it ends
        while await play_planned(session) or await session.half.play_automatic(session):
            pass
        announce_knockouts(session, snapshot.status.in_play)
        settle_pause(session)
        settle_pace_vote(session)
        sleep_if_deserted(session)
        prompt_seats(session, start_clocks(session))
        if any(post.kind in WITH_MAP for post in session.posts):
            session.data.known_step = session.step
        await outbox.add(db, game.id, session.posts)
        if (changed := session.data.model_dump_json()) != stored:
            await games.set_session_json(db, game.id, changed)
        session.timers = await with_holds(db, game.id, session.timers, now)
        if session.timers != set_before:
            await timers.replace(db, game.id, session.timers)


async def find(db: Connection, place: Place, user_id: int) -> Game:
    """Find the channel's game, or raise `NoGameError` with the channels that the person may have meant."""
    game = await games.at(db, place)
    if game is None:
        raise NoGameError(await games.channels_for(db, place.guild_id, user_id, _MOST_SUGGESTED))
    return game


def check_begun(game: Game) -> None:
    if game.status is Status.CANCELLED:
        raise GameError("This game was cancelled. Open another with /game new.")
    if game.status is Status.LOBBY:
        raise GameError("The game has not begun. Take a seat with /game join; the host begins it with /game start.")


def seat_held(game: Game, user_id: int) -> Faction:
    """Return the person's seat, or raise `GameError`."""
    if (faction := game.seat_of(user_id)) is not None:
        return faction
    if (member := game.members.get(user_id)) and (own := member.may_reclaim):
        raise GameError(f"Somebody has taken over {own.label}. Reclaim it with /game join.")
    raise GameError("You hold no seat in this game. You can watch it with /map and /status.")
