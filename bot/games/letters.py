"""A post that is owed, with the public facts that it tells."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.games.queries.archive import Chronicle, read_chronicle
from bot.store import addressees, audit, log, profiles
from bot.store.audit import Record
from bot.store.database import Connection
from bot.store.faults import DamagedError
from bot.store.games import Game
from bot.store.outbox import PERSONAL, Kind, OutboxEntry
from rules import Faction, PublicView, public_view
from rules.war.events import Event


@dataclass(frozen=True)
class PostContext:
    """A post, with the position at its step and the public events of each step since the last board was shown."""

    post: OutboxEntry
    game: Game
    public: PublicView | None
    steps: Mapping[int, tuple[Event, ...]]  # an undo has no events
    by_dm: tuple[Faction, ...] = ()  # the seats that it calls on whose holders asked for direct messages
    before: PublicView | None = None  # that last board, if this post has a map
    record: Record | None = None  # the entry of the audit log that it announces
    chronicle: Chronicle | None = None  # the whole war, once it is over
    addressees: tuple[int, ...] = ()  # the people whom a personal post is for
    undone: tuple[Event, ...] = ()  # what an undo took back, or what a request for one would
    engine: str = "war"


async def read_letter(db: Connection, game: Game, post: OutboxEntry) -> PostContext:
    if post.kind in PERSONAL:
        return PostContext(post, game, None, {}, addressees=await addressees.of_post(db, game.id, post))
    if post.step is None:
        return PostContext(post, game, None, {})
    public = public_view(await log.snapshot(db, game.id, post.step))
    steps = {entry.number: entry.events for entry in await log.since_landmark(db, game.id, post.step)}
    holders = {call.faction: game.seats[call.faction].id for call in post.calls if call.faction in game.seats}
    people = await profiles.of_users(db, holders.values())
    letter = PostContext(post, game, public, steps, tuple(seat for seat, user in holders.items() if people[user].dms))
    if post.kind in (Kind.OVERRIDE, Kind.REDRAWN):
        return replace(letter, record=(await audit.up_to(db, game.id, post.number, 1))[0])
    if post.kind in (Kind.UNDONE, Kind.REWOUND):
        return replace(letter, undone=_events(await log.taken_back_by(db, game.id, post.step)))
    if post.kind is Kind.UNDO_ASKED and post.faction:
        return replace(letter, undone=_events(await log.from_last_order_of(db, game.id, post.step, post.faction)))
    if public.result and post.kind in (Kind.BOARD, Kind.TIMELAPSE):
        return replace(letter, chronicle=await read_chronicle(db, game.id, post.step))
    return replace(letter, before=await _last_board(db, game, steps)) if post.kind is Kind.BOARD else letter


def _events(entries: list[log.Entry]) -> tuple[Event, ...]:
    return tuple(event for entry in entries for event in entry.events)


async def _last_board(db: Connection, game: Game, since: Mapping[int, object]) -> PublicView | None:
    """It only adds marks to the map, so the post goes out without it if it cannot be read."""
    with suppress(DamagedError):
        return public_view(await log.snapshot(db, game.id, await log.parent(db, game.id, min(since))))
    return None
