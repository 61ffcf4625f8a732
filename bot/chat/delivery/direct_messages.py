"""Call people by direct message, if they have asked for that."""

import logging

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import TROUBLE
from bot.chat.words.text import plain
from bot.games.services import Outbox
from bot.games.types import Kind, Mention, PostContext, setup_of
from rules.core.factions import Faction

log = logging.getLogger(__name__)

NO_DM = "the post above is for you. My direct message did not get through."


def direct_calls(context: PostContext) -> dict[int, Mention | None]:
    """Return the calls that go by direct message in place of a ping, by user. A person addressed by name has none."""
    seats = context.game.seats
    calls: dict[int, Mention | None] = {
        seats[mention.faction].id: mention
        for mention in context.post.calls
        if mention.faction in context.by_dm and not mention.silent
    }
    return calls | dict.fromkeys(context.addressees_by_dm)


async def send_direct(client: discord.Client, outbox: Outbox, pace: Pace, context: PostContext) -> list[int]:
    """Send the direct messages of a post that has arrived, and return the users who could not be reached.

    One whose plan will answer gets a silent message and not none, since a refused message shows in the channel.
    """
    game, post, calls = context.game, context.post, direct_calls(context)
    sent = await outbox.messages(game.id, post.nonce) if calls else {}
    missed = []
    for user, mention in calls.items():
        place = list(Faction).index(mention.faction) if mention else context.addressees.index(user)
        page = -1 - place  # below the post's own pages
        if page in sent:
            continue
        try:
            text, silent = _summons(context, mention), bool(mention and mention.planned)
            message_id = await write_to(client, pace, user, text, f"{post.nonce}.{page}", silent=silent)
        except TROUBLE as error:
            log.info("Game %s: a direct message failed, so the ping goes to the channel: %s", game.id, error)
            missed.append(user)
        else:
            await outbox.remember(game.id, post.nonce, page, message_id)
    return missed


async def write_to(
    client: discord.Client, pace: Pace, user: int, text: str, nonce: str, *, silent: bool = False
) -> int:
    """Send one direct message, and return its id."""
    await pace()
    channel = await client.create_dm(discord.Object(user))
    await pace()
    return (await channel.send(text, nonce=nonce, silent=silent)).id


def has_news(title: str, channel_id: int) -> str:
    return f"**{plain(title)}** has news for you: <#{channel_id}>."


def _summons(context: PostContext, mention: Mention | None) -> str:
    game = context.game
    if mention is None or (context.post.kind is Kind.LOBBY and setup_of(game).factions_later):
        return has_news(game.title, game.place.channel_id)
    what = "still needs" if context.post.kind is Kind.REMINDER else "needs" if mention.decision else "has news for"
    due = (
        " Your plan answers for you."
        if mention.planned
        else f" Due <t:{mention.deadline}:R>."
        if mention.deadline
        else ""
    )
    return f"**{plain(game.title)}** {what} you, as {mention.faction.label}: <#{game.place.channel_id}>.{due}"
