"""Calling people by direct message, if they have asked for that."""

import logging

import discord

from bot.chat.line import TROUBLE
from bot.chat.pacing import Pace
from bot.chat.words.text import plain
from bot.games.letters import Letter
from bot.games.mail import Mail
from bot.store.outbox import Call, Kind
from rules import Faction

log = logging.getLogger(__name__)


async def send_direct(client: discord.Client, mail: Mail, pace: Pace, letter: Letter) -> set[int]:
    """Returns the users who were reached, and so need no ping in the channel. A refusal is never retried."""
    game, post = letter.game, letter.post
    calls = [call for call in post.calls if call.faction in letter.by_dm and not call.silent]
    sent = await mail.messages(game.id, post.nonce) if calls else {}
    reached = set()
    for call in calls:
        user, page = game.seats[call.faction].id, -1 - list(Faction).index(call.faction)  # below the post's own pages
        if page not in sent:
            try:
                await pace()
                channel = await client.create_dm(discord.Object(user))
                await pace()
                message = await channel.send(_summons(letter, call), nonce=f"{post.nonce}.{page}")
            except TROUBLE as error:
                log.info("Game %s: a direct message failed, so the ping goes to the channel: %s", game.id, error)
                continue
            await mail.remember(game.id, post.nonce, page, message.id)
        reached.add(user)
    return reached


def _summons(letter: Letter, call: Call) -> str:
    what = "still needs" if letter.post.kind is Kind.REMINDER else "needs" if call.decision else "has news for"
    due = f" Due <t:{call.deadline}:R>." if call.deadline else ""
    return (
        f"**{plain(letter.game.title)}** {what} you, as {call.faction.label}: <#{letter.game.place.channel_id}>.{due}"
    )
