"""Sending or editing the messages of one post."""

import logging
from dataclasses import dataclass

import discord

from bot.chat.controls import view_of
from bot.chat.direct import send_direct
from bot.chat.enclosures import Enclosure, picture_refused
from bot.chat.painter import Painter
from bot.chat.posts import Wording, word
from bot.chat.words.text import pages
from bot.games.letters import Letter
from bot.games.mail import Mail

log = logging.getLogger(__name__)

_MESSAGE_GONE = (10008, 30046)  # deleted, or edited too often
_BAD_MESSAGE = (50035, 50006, 40005, 200000)  # malformed, empty, too large, or blocked by the server's AutoMod
_FALLBACK = "A report could not be posted. The game goes on: see `/play` and `/map`."


@dataclass(frozen=True)
class _Delivery:
    mail: Mail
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
            message = await self.channel.send(
                text,
                files=[picture.file()] if picture and last else [],
                view=view,
                nonce=f"{self.letter.post.nonce}.{page}",
                allowed_mentions=discord.AllowedMentions(users=[discord.Object(user) for user in self.pings]),
            )
            await self.mail.remember(game_id, key, page, message.id)

    async def _edit(self, message_id: int, text: str, view: discord.ui.View, picture: Enclosure | None) -> bool:
        try:
            files = [picture.file()] if picture else []
            await self.channel.get_partial_message(message_id).edit(content=text, view=view, attachments=files)
        except discord.HTTPException as error:
            if error.code not in (*_MESSAGE_GONE, 50083):  # an archived thread allows no edit, but a send opens it
                raise
            return False
        return True


async def send_letter(client: discord.Client, mail: Mail, painter: Painter, letter: Letter) -> None:
    """Raises only if it is worth trying again: a post that Discord will never take must not block the later ones."""
    place = letter.game.place
    channel = client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)
    wording = word(letter)
    reached = await send_direct(client, mail, letter)
    delivery = _Delivery(mail, channel, letter, wording, [user for user in wording.pings if user not in reached])
    try:
        await _send_illustrated(delivery, painter)
    except discord.HTTPException as error:
        if error.code not in _BAD_MESSAGE:
            raise
        log.exception("Game %s: Discord refused a %s post", letter.game.id, letter.post.kind)
        await delivery.send([" ".join([_FALLBACK, *(f"<@{user}>" for user in delivery.pings)])])


async def _send_illustrated(delivery: _Delivery, painter: Painter) -> None:
    game, blocks, drawing = delivery.letter.game, delivery.wording.blocks, delivery.wording.drawing
    if drawing and (picture := await painter.draw(game, drawing)):
        try:
            return await delivery.send(pages(blocks), picture)
        except discord.HTTPException as error:
            if not picture_refused(error):
                raise
            log.warning("Game %s: the map could not be sent: %s", game.id, error)
    return await delivery.send(pages(blocks) + (pages(delivery.wording.instead) if delivery.wording.instead else []))
