"""A post that is owed, with the public facts that it tells."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.store import history, log, profiles
from bot.store.database import Connection
from bot.store.games import Game
from bot.store.outbox import Post
from rules import Faction, PublicView, public_view
from rules.events import Event


@dataclass(frozen=True)
class Letter:
    """A post, with the position at its step and the public events of each step since the last board was shown."""

    post: Post
    game: Game
    public: PublicView | None
    steps: Mapping[int, tuple[Event, ...]]  # an undo has no events
    by_dm: tuple[Faction, ...] = ()  # the seats that it calls on whose holders asked for direct messages


async def read_letter(db: Connection, game: Game, post: Post) -> Letter:
    if post.step is None:
        return Letter(post, game, None, {})
    public = public_view(await log.snapshot(db, game.id, post.step))
    steps = {entry.number: entry.events for entry in await history.since_landmark(db, game.id, post.step)}
    holders = {call.faction: game.seats[call.faction].id for call in post.calls if call.faction in game.seats}
    people = await profiles.of_users(db, holders.values())
    return Letter(post, game, public, steps, tuple(seat for seat, user in holders.items() if people[user].dms))
