"""Hand each owed post to the chat with the public facts that it tells, and record its arrival."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.games.clock.holds import due_from, update_holds
from bot.games.queries.archive import Chronicle, read_chronicle
from bot.games.session.state import SessionState
from bot.games.session.transactions import GameTransactions
from bot.store import audit, games, outbox, profiles, timers
from bot.store.audit import Record
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Status
from bot.store.log import Entry, GameLog, Snapshot, Source
from bot.store.outbox import PERSONAL, Kind, Mention, OutboxEntry
from bot.store.timers import Alarm
from rules.core.engine import Opaque
from rules.core.events import Event
from rules.core.factions import Faction

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PostContext:
    """A post, with the position at its step and the public events of each step since the last board was shown."""

    post: OutboxEntry
    game: Game
    public: Opaque
    steps: Mapping[int, tuple[Event, ...]]  # an undo has no events
    by_dm: tuple[Faction, ...] = ()  # the seats that it calls on whose holders asked for direct messages
    before: Opaque = None  # that last board, if this post has a map
    record: Record | None = None  # the entry of the audit log that it announces
    chronicle: Chronicle | None = None  # the whole game, once it is over
    addressees: tuple[int, ...] = ()  # the people whom a personal post is for
    undone: tuple[Event, ...] = ()  # what an undo took back, or what a request for one would
    addressees_by_dm: tuple[int, ...] = ()  # those of the addressees who asked for direct messages
    engine: str = ""  # the name of the half that `public` is a position of
    hands_over: bool = False  # `public` is the end of a half, and another follows
    pace: int | None = None  # the game's pace now, for the posts that speak of it


class Outbox:
    """Serves each game's posts in order, and removes one only once it has arrived."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self._unrecorded: dict[tuple[int, str], dict[int, int]] = {}  # messages that a full disk could not note

    async def games_owed(self) -> list[int]:
        return await outbox.games_owed(self._database.reader)

    async def next_post(self, game_id: int) -> PostContext | None:
        """Read the game's oldest owed post. If its snapshot is damaged, it has no position."""
        db = self._database.reader
        post = await outbox.first(db, game_id)
        if post is None or (game := await games.by_id(db, game_id)) is None:
            return None
        try:
            context = await _read_context(self._transactions.log(db, game.id), game, post)
        except DamagedError as error:
            logger.error("%s, so a notice goes in place of its post", error)
            return PostContext(post, game, None, {})
        if context.public is None or not any(mention.deadline for mention in post.calls):
            return context
        with suppress(UnavailableError):
            await self._transactions.catch_up()
        calls = [await self._as_due_now(game, mention) for mention in post.calls]
        return replace(context, post=replace(post, calls=tuple(calls)))

    async def _as_due_now(self, game: Game, mention: Mention) -> Mention:
        """Count the deadline from now, since the seat's clock starts when the post arrives."""
        db = self._database.reader
        timer = (await timers.of_game(db, game.id)).get((mention.faction, Alarm.DEADLINE))
        if (
            not mention.deadline
            or timer is None
            or (deadline := due_from(timer, self._transactions.now())) == mention.deadline
        ):
            return mention
        seat = (await SessionState.read(db, game.id)).seats[mention.faction]
        return replace(mention, deadline=deadline) if seat.decision == mention.decision else mention

    async def messages(self, game_id: int, post: str) -> dict[int, int]:
        return await outbox.messages(self._database.reader, game_id, post) | self._unrecorded.get((game_id, post), {})

    async def remember(self, game_id: int, post: str, page: int, message_id: int) -> None:
        pages = self._unrecorded.setdefault((game_id, post), {})
        pages[page] = message_id
        await self._record(game_id, post)

    async def _record(self, game_id: int, post: str) -> None:
        async with self._database.transaction() as db:
            for page, message_id in self._unrecorded[game_id, post].items():
                await outbox.remember(db, game_id, post, page, message_id)
        del self._unrecorded[game_id, post]

    async def stall(self, game_id: int) -> None:
        """Stop a game's clocks while its posts do not arrive. Never raises."""
        try:
            game = await games.by_id(self._database.reader, game_id)
            if game and not game.stalled:
                await self._set_stalled(game_id, True)
        except Exception as error:  # noqa: BLE001 (what keeps the clocks from stopping keeps them from running out too)
            logger.warning("Game %s: its clocks could not be stopped: %s", game_id, type(error).__name__)

    async def _set_stalled(self, game_id: int, stalled: bool) -> None:
        async with self._database.transaction() as db:
            game = await games.by_id(db, game_id)
            if game is None or (stalled and not game.is_open):
                return
            await games.set_stalled(db, game_id, stalled)
            if game.status is Status.RUNNING:
                async with self._transactions.within(db, replace(game, stalled=stalled)):
                    pass

    async def delivered(self, context: PostContext) -> None:
        game = context.game
        for game_id, post in [key for key in self._unrecorded if key[0] == game.id]:
            await self._record(game_id, post)
        if game.stalled:
            await self._set_stalled(game.id, False)
            self._transactions.on_change(game.id)
        async with self._database.transaction() as db:
            await outbox.remove(db, game.id, context.post)
            if asked := [mention for mention in context.post.calls if mention.decision]:
                await self._transactions.downtime.beat(db, arrived := self._transactions.now())
                await update_holds(db, game.id, arrived, {one.faction: one.deadline for one in asked if one.deadline})
            now = None if game.is_open else await games.by_id(db, game.id)  # a moderator may have reopened it
            if now and not now.is_open and await outbox.first(db, game.id) is None:
                await outbox.forget_messages(db, game.id)
                await self._transactions.log(db, game.id).thin_out()


async def _read_context(log: GameLog, game: Game, post: OutboxEntry) -> PostContext:
    db = log.db
    if post.kind in PERSONAL:
        named = await outbox.addressees(db, game.id, post)
        direct = tuple(user for user, profile in (await profiles.of_users(db, named)).items() if profile.dms)
        return PostContext(post, game, None, {}, addressees=named, addressees_by_dm=direct)
    holders = {
        mention.faction: game.seats[mention.faction].id for mention in post.calls if mention.faction in game.seats
    }
    people = await profiles.of_users(db, holders.values())
    by_dm = tuple(seat for seat, user in holders.items() if people[user].dms)
    if post.step is None:
        return PostContext(post, game, None, {}, by_dm)
    snapshot = await log.snapshot(post.step)
    steps = {entry.number: entry.events for entry in await log.since_checkpoint(post.step)}
    hands_over = snapshot.status.over and any(
        one.source is Source.START for one in await log.after(post.step + 1, post.step)
    )
    context = PostContext(post, game, snapshot.public, steps, by_dm, engine=snapshot.engine.name, hands_over=hands_over)
    if post.kind in (Kind.OPENING, Kind.RESUMED):
        return replace(context, pace=(await SessionState.read(db, game.id)).pace)
    if post.kind in (Kind.OVERRIDE, Kind.REDRAWN):
        return replace(context, record=(await audit.up_to(db, game.id, post.number, 1))[0])
    if post.kind in (Kind.UNDONE, Kind.REWOUND):
        return replace(context, undone=_events(await log.taken_back_by(post.step)))
    if post.kind is Kind.UNDO_ASKED and post.faction:
        return replace(context, undone=_events(await log.from_last_order_of(post.step, post.faction)))
    if snapshot.status.over and not hands_over and post.kind in (Kind.BOARD, Kind.TIMELAPSE):
        return replace(context, chronicle=await read_chronicle(log, post.step))
    return replace(context, before=await _last_board(log, snapshot, steps)) if post.kind is Kind.BOARD else context


def _events(entries: list[Entry]) -> tuple[Event, ...]:
    return tuple(event for entry in entries for event in entry.events)


async def _last_board(log: GameLog, now: Snapshot, since: Mapping[int, object]) -> Opaque:
    """Load the board that was shown before. It only adds marks to the map, so a post can go without it."""
    with suppress(DamagedError):
        earlier = await log.snapshot(await log.parent(min(since)))
        return earlier.public if earlier.engine is now.engine else None
    return None
