"""Address a post to people instead of seats, such as a host or somebody who has just lost their seat."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.clock.schedule import Schedule
from bot.games.lobby.setup import free_factions
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.store import addressees, games, outbox, profiles
from bot.store.addressees import HeldPost
from bot.store.database import Connection
from bot.store.games import Game, Status
from bot.store.outbox import Kind, OutboxEntry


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


async def release_held(transactions: GameTransactions) -> None:
    """Send the held posts whose time has come and that are still true, and forget whom the sent ones addressed."""
    reader, now = transactions.database.reader, transactions.now()
    if not (await addressees.due(reader, now) or await addressees.any_sent(reader)):
        return
    async with transactions.database.transaction() as db:
        for held in (due := await addressees.due(db, now)):
            await addressees.release(db, held)
            if (game := await games.by_id(db, held.game_id)) and _still_true(held, game):
                await outbox.add(db, game.id, [held.post])
        await addressees.delete_sent(db)
    for held in due:
        transactions.on_change(held.game_id)


def _still_true(held: HeldPost, game: Game) -> bool:
    match held.post.kind:
        case Kind.UNSEATED:
            return game.seat_of(held.user_id) is not held.post.faction
        case Kind.LOBBY_FULL:
            return game.status is Status.LOBBY and not free_factions(game)
        case Kind.NEW_HOST | Kind.HOST_NEEDED | Kind.AIRSHIPS_CHANGED | Kind.EXPIRING:
            return game.status is Status.LOBBY
    return True
