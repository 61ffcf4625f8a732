"""Address a post to people instead of seats, such as a host or somebody who has just lost their seat."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.clock.schedule import Schedule
from bot.games.session.session import GameSession
from bot.store import addressees, profiles
from bot.store.database import Connection
from bot.store.outbox import OutboxEntry


async def address(
    db: Connection, game_id: int, post: OutboxEntry, user_ids: Collection[int], now: int
) -> list[OutboxEntry]:
    """Return the post for the outbox if anybody is awake. Each of the others gets a copy when their quiet hours end."""
    awake = []
    for user, profile in (await profiles.of_users(db, user_ids)).items():
        if (morning := Schedule.model_validate(profile, from_attributes=True).wakes(now)) > now:
            await addressees.add(db, game_id, replace(post, nonce=OutboxEntry(post.kind).nonce), [user], morning)
        else:
            awake.append(user)
    await addressees.add(db, game_id, post, awake, None)
    return [post] if awake else []


async def tell(session: GameSession, post: OutboxEntry, user_ids: Collection[int]) -> None:
    session.posts += await address(session.db, session.game.id, post, user_ids, session.now)
