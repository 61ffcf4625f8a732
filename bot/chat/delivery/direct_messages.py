"""Call people by direct message, if they have asked for that."""

import logging

import discord

from bot.chat.connection.monitor import TROUBLE
from bot.chat.connection.rates import Pace
from bot.chat.words.text import plain
from bot.games.services import Outbox
from bot.games.types import Kind, Mention, PostContext
from rules import Faction

log = logging.getLogger(__name__)


def direct_calls(letter: PostContext) -> dict[int, Mention]:
    """Return the calls that go by direct message in place of a ping, by user."""
    seats = letter.game.seats
    return {
        seats[call.faction].id: call for call in letter.post.calls if call.faction in letter.by_dm and not call.silent
    }


async def send_direct(client: discord.Client, mail: Outbox, pace: Pace, letter: PostContext) -> list[int]:
    """Send the direct messages of a post that has arrived, and return the users who could not be reached.

    One whose plan will answer gets a silent message and not none, since a refused message shows in the channel.
    """
    game, post, calls = letter.game, letter.post, direct_calls(letter)
    sent = await mail.messages(game.id, post.nonce) if calls else {}
    missed = []
    for user, call in calls.items():
        page = -1 - list(Faction).index(call.faction)  # below the post's own pages
        if page in sent:
            continue
        try:
            await pace()
            channel = await client.create_dm(discord.Object(user))
            await pace()
            message = await channel.send(_summons(letter, call), nonce=f"{post.nonce}.{page}", silent=call.planned)
        except TROUBLE as error:
            log.info("Game %s: a direct message failed, so the ping goes to the channel: %s", game.id, error)
            missed.append(user)
        else:
            await mail.remember(game.id, post.nonce, page, message.id)
    return missed


def _summons(letter: PostContext, call: Mention) -> str:
    what = "still needs" if letter.post.kind is Kind.REMINDER else "needs" if call.decision else "has news for"
    due = " Your plan answers for you." if call.planned else f" Due <t:{call.deadline}:R>." if call.deadline else ""
    return (
        f"**{plain(letter.game.title)}** {what} you, as {call.faction.label}: <#{letter.game.place.channel_id}>.{due}"
    )
