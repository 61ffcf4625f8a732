"""Send one post: its pages, its picture, the fallbacks for what Discord refuses, and then its direct messages."""

import asyncio
import logging
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat.arrivals import find_arrived
from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import is_bad_message, is_picture_refused
from bot.chat.delivery.direct_messages import direct_calls, send_direct
from bot.chat.delivery.late_pictures import LatePicture, LatePictures
from bot.chat.messages.controls import view_of
from bot.chat.messages.mentions import Pings, look_up_names
from bot.chat.messages.pictures import Attachment, LongDrawing
from bot.chat.painter import RenderQueue
from bot.chat.posts import Wording, word
from bot.chat.uploads import files_of
from bot.chat.words.text import pages
from bot.games.services import Outbox
from bot.games.types import LATEST, Kind, PostContext

log = logging.getLogger(__name__)

PICTURE_SECONDS = 30.0
"""The longest that a post waits for its map."""

_CANNOT_EDIT = (10008, 30046, 50083)  # deleted, edited too often, or in an archived thread, which a send opens
_NOTICE = "A report could not be posted. The game goes on: see `/play` and `/map`."
_NO_DM = "the post above is for you. My direct message did not get through."
_NOTICE_PAGE, _PING_PAGE = 100, 101  # above the post's own pages


@dataclass(frozen=True)
class _Page:
    """One message. A `late` picture leaves the message's old one in place until it is drawn."""

    key: str
    number: int
    nonce: str
    text: str
    pings: Pings
    view: discord.ui.View
    picture: Attachment | None = None
    late: LatePicture | None = None


@dataclass(frozen=True)
class Sender:
    """Sends posts. It raises only if a retry can help: a post that Discord will never take must not block others."""

    client: discord.Client
    mail: Outbox
    painter: RenderQueue
    late: LatePictures
    pace: Pace

    async def send(self, letter: PostContext, *, in_doubt: bool) -> None:
        """`in_doubt` says that an earlier try may have arrived unnoticed."""
        game, wording = letter.game, _word(letter)
        pings = Pings([user for user in wording.pings if user not in direct_calls(letter)], wording.roles)
        names = {user: member.person.name for user, member in game.members.items()}
        blocks = await look_up_names(self.client.get_guild(game.place.guild_id), wording.blocks, names, pings.users)
        writer = ChannelWriter(self, letter, in_doubt)
        try:
            await self._send_illustrated(writer, replace(wording, blocks=blocks), pings)
        except discord.HTTPException as error:
            _log_if_bad(letter, error)
            await writer.write_line(_NOTICE_PAGE, " ".join([_NOTICE, *pings.mentions]), pings)
        missed = Pings(await send_direct(self.client, self.mail, self.pace, letter))
        if missed.users:
            await writer.write_line(_PING_PAGE, f"{' '.join(missed.mentions)}: {_NO_DM}", missed)

    async def _send_illustrated(self, writer: "ChannelWriter", wording: Wording, pings: Pings) -> None:
        """Send the pages with the picture, or else with the words that stand in for it."""
        picture, late = await self._draw(writer.letter, wording)
        own = _pages(writer.letter, wording, pings)
        if picture:
            try:
                return await writer.write_all([*own[:-1], replace(own[-1], picture=picture)])
            except discord.HTTPException as error:
                if not is_picture_refused(error):
                    raise
                log.warning("Game %s: the picture could not be sent: %s", writer.letter.game.id, error)
        worded = _pages(writer.letter, wording, pings, in_words=True)
        worded[len(own) - 1] = replace(worded[len(own) - 1], late=late)
        if picture:  # a fallback is a new message, so it does not repeat the nonce of a refused one
            worded = [replace(page, nonce=page.nonce.replace(".", "w")) for page in worded]
        return await writer.write_all(worded)

    async def _draw(self, letter: PostContext, wording: Wording) -> tuple[Attachment | None, LatePicture | None]:
        """Return the picture, or else a way to get it later if the post should not wait for it."""
        if wording.drawing is None:
            return None, None
        urgent = letter.post.kind is not Kind.BATTLE
        draw = partial(self.painter.draw_now, letter.game, wording.drawing, urgent=urgent)
        if isinstance(wording.drawing, LongDrawing) or not self.late.has_room:
            return await draw(), None
        if not urgent and self.painter.is_behind:
            return None, draw
        drawing = asyncio.create_task(draw())
        try:
            await asyncio.wait([drawing], timeout=PICTURE_SECONDS)
        except asyncio.CancelledError:
            drawing.cancel()
            raise
        return (drawing.result(), None) if drawing.done() else (None, lambda: drawing)


class ChannelWriter:
    """Writes a post's messages in its channel. A page that was sent before is edited."""

    def __init__(self, sender: Sender, letter: PostContext, in_doubt: bool) -> None:
        self._sender, self.letter, self._in_doubt = sender, letter, in_doubt
        place = letter.game.place
        self._channel = sender.client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    async def write_all(self, some: list[_Page]) -> None:
        for page in some:
            await self.write(page)

    async def write_line(self, number: int, text: str, pings: Pings) -> None:
        """Write a short message of its own beside the post's pages, or give it up if Discord will never take it."""
        nonce = self.letter.post.nonce
        try:
            await self.write(_Page(nonce, number, f"{nonce}.{number}", text, pings, view_of(0, [])))
        except discord.HTTPException as error:
            _log_if_bad(self.letter, error)

    async def write(self, page: _Page) -> None:
        mail, game_id = self._sender.mail, self.letter.game.id
        known = (await mail.messages(game_id, page.key)).get(page.number)
        if known and await self._edit(known, page):
            message_id = known
        elif found := await self._find(page):
            message_id = found
            await self._edit(found, page)
        else:
            message_id = await self._post(page)
        if message_id != known:
            await mail.remember(game_id, page.key, page.number, message_id)
        await mail.amendments.note(self.letter, message_id, page.text, has_buttons=bool(page.view.children))
        if page.late:
            self._sender.late.add(self._channel.get_partial_message(message_id), page.late)

    async def _find(self, page: _Page) -> int | None:
        if not self._in_doubt or (user := self._sender.client.user) is None:
            return None
        latest = (await self._sender.mail.messages(self.letter.game.id, LATEST)).get(0)
        await self._sender.pace()
        return await find_arrived(self._channel, user.id, page.text, latest)

    async def _post(self, page: _Page) -> int:
        await self._sender.pace()
        message = await self._channel.send(
            page.text,
            files=files_of(page.picture),
            view=page.view,
            nonce=page.nonce,
            allowed_mentions=page.pings.allowed,
            silent=not page.pings.appear_in(page.text),
        )
        return message.id

    async def _edit(self, message_id: int, page: _Page) -> bool:
        """Return False if the message cannot be edited."""
        await self._sender.late.withdraw(message_id)
        await self._sender.pace()
        try:
            await self._channel.get_partial_message(message_id).edit(
                content=page.text,
                view=page.view,
                attachments=discord.utils.MISSING if page.late else files_of(page.picture),
                allowed_mentions=page.pings.allowed,
            )
        except discord.HTTPException as error:
            if error.code not in _CANNOT_EDIT:
                raise
            return False
        return True


def _pages(letter: PostContext, wording: Wording, pings: Pings, *, in_words: bool = False) -> list[_Page]:
    """Split a post into messages, with the buttons on the last. `in_words` adds what stands in for the picture."""
    texts = pages(wording.blocks) + (pages(wording.instead) if in_words and wording.drawing else [])
    views = [view_of(letter.game.id, wording.rows if left == 1 else []) for left in range(len(texts), 0, -1)]
    return [
        _Page(wording.key, number, f"{letter.post.nonce}.{number}", text, pings, view)
        for number, (text, view) in enumerate(zip(texts, views, strict=True))
    ]


def _log_if_bad(letter: PostContext, error: discord.HTTPException) -> None:
    """Log a message that Discord will never take, and raise any other refusal."""
    if not is_bad_message(error):
        raise error
    log.error("Game %s: Discord refused a %s post", letter.game.id, letter.post.kind, exc_info=error)


def _word(letter: PostContext) -> Wording:
    """Word the post, or a notice if its snapshot is damaged or its words cannot be found."""
    post, seats = letter.post, letter.game.seats
    if letter.public is not None or post.step is None:
        try:
            return word(letter)
        except Exception:
            log.exception("Game %s: a %s post could not be worded", letter.game.id, post.kind)
    pings = tuple(seats[call.faction].id for call in post.calls if call.faction in seats and not call.silent)
    return Wording(post.nonce, [" ".join([_NOTICE, *Pings(pings).mentions])], pings=pings)
