"""Sending or editing the messages of one post."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.controls import view_of
from bot.chat.direct import send_direct
from bot.chat.enclosures import Enclosure
from bot.chat.pacing import Pace
from bot.chat.painter import Painter
from bot.chat.posts import Wording, word
from bot.chat.uploads import files_of, picture_refused
from bot.chat.words.text import pages
from bot.games.letters import Letter
from bot.games.mail import Mail
from bot.store.outbox import Kind

log = logging.getLogger(__name__)

_MESSAGE_GONE = (10008, 30046)  # deleted, or edited too often
_THREAD_SHUT = (50083, 160005)  # archived for good, or locked
_MISSING_PERMISSION = 50013
_FALLBACK = "A report could not be posted. The game goes on: see `/play` and `/map`."


@dataclass(frozen=True)
class _Delivery:
    mail: Mail
    pace: Pace
    channel: discord.PartialMessageable
    letter: Letter
    wording: Wording
    pings: list[int]

    async def send(self, texts: list[str], picture: Enclosure | None = None) -> None:
        """A page that was sent before is edited. The picture and the buttons go with the last page."""
        game_id, key = self.letter.game.id, self.wording.key
        sent = await self.mail.messages(game_id, key)
        for page, text in enumerate(texts):
            last = page == len(texts) - 1
            view = view_of(game_id, self.wording.rows if last else [])
            if page in sent and await self._edit(sent[page], text, view, picture if last else None):
                continue
            await self.pace()
            message = await self.channel.send(
                text,
                files=files_of(picture if last else None),
                view=view,
                nonce=f"{self.letter.post.nonce}.{page}",
                allowed_mentions=discord.AllowedMentions(
                    users=[discord.Object(user) for user in self.pings],
                    roles=[discord.Object(role) for role in self.wording.roles],
                ),
            )
            await self.mail.remember(game_id, key, page, message.id)

    async def _edit(self, message_id: int, text: str, view: discord.ui.View, picture: Enclosure | None) -> bool:
        await self.pace()
        try:
            files = files_of(picture)
            await self.channel.get_partial_message(message_id).edit(content=text, view=view, attachments=files)
        except discord.HTTPException as error:
            if error.code not in (*_MESSAGE_GONE, 50083):  # an archived thread allows no edit, but a send opens it
                raise
            return False
        return True


def channel_closed(error: discord.HTTPException) -> bool:
    return error.status in (403, 404) or error.code in _THREAD_SHUT


def _bad_message(error: discord.HTTPException) -> bool:
    """It is malformed, empty or too large, or the server's AutoMod blocks it."""
    return error.code == 200000 or (error.status in (400, 413) and not channel_closed(error))


async def send_letter(client: discord.Client, mail: Mail, painter: Painter, pace: Pace, letter: Letter) -> None:
    """Raises only if it is worth trying again: a post that Discord will never take must not block the later ones."""
    place = letter.game.place
    channel = client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
    wording = _word(letter)
    reached = await send_direct(client, mail, pace, letter)
    delivery = _Delivery(mail, pace, channel, letter, wording, [user for user in wording.pings if user not in reached])
    for attempt in (partial(_send_illustrated, delivery, painter), partial(delivery.send, [_notice(delivery.pings)])):
        try:
            await attempt()
            return
        except discord.HTTPException as error:
            if not _bad_message(error):
                raise
            log.exception("Game %s: Discord refused a %s post", letter.game.id, letter.post.kind)


def _word(letter: Letter) -> Wording:
    """A notice, if the post's snapshot is damaged or its words cannot be found."""
    post, seats = letter.post, letter.game.seats
    if letter.public is not None or post.step is None:
        try:
            return word(letter)
        except Exception:
            log.exception("Game %s: a %s post could not be worded", letter.game.id, post.kind)
    pings = tuple(seats[call.faction].id for call in post.calls if call.faction in seats and not call.silent)
    return Wording(post.nonce, [_notice(pings)], pings=pings)


def _notice(pings: Iterable[int]) -> str:
    return " ".join([_FALLBACK, *(f"<@{user}>" for user in pings)])


async def _send_illustrated(delivery: _Delivery, painter: Painter) -> None:
    game, blocks, drawing = delivery.letter.game, delivery.wording.blocks, delivery.wording.drawing
    if drawing and (
        picture := await painter.draw_now(game, drawing, urgent=delivery.letter.post.kind is not Kind.BATTLE)
    ):
        try:
            return await delivery.send(pages(blocks), picture)
        except discord.HTTPException as error:
            if not picture_refused(error) or (channel_closed(error) and error.code != _MISSING_PERMISSION):
                raise
            log.warning("Game %s: the map could not be sent: %s", game.id, error)
    return await delivery.send(pages(blocks) + (pages(delivery.wording.instead) if delivery.wording.instead else []))
