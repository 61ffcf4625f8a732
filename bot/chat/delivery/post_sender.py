"""Send one post: its pages, its picture, the fallbacks for what Discord refuses, and then its direct messages."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.chat.connection.rates import Pace
from bot.chat.connection.refusals import is_bad_message, is_picture_refused
from bot.chat.delivery.direct_messages import NO_DM, direct_calls, send_direct
from bot.chat.delivery.post_editor import LatePicture, LatePictures, PostEditor
from bot.chat.messages.controls import files_of, view_of
from bot.chat.messages.mentions import Pings, look_up_names
from bot.chat.messages.pictures import Attachment, LongDrawing, RenderQueue
from bot.chat.presenter import Wording
from bot.chat.words.text import pages
from bot.games.services import Amendments, Outbox
from bot.games.types import LATEST, Kind, PostContext

log = logging.getLogger(__name__)

PICTURE_SECONDS = 30.0
"""The longest that a post waits for its map."""

_CANNOT_EDIT = (10008, 30046, 50083)  # deleted, edited too often, or in an archived thread, which a send opens
_NOTICE = "A report could not be posted. The game goes on: see `/play` and `/map`."
_NOTICE_PAGE, _PING_PAGE = 100, 101  # above the post's own pages
_MOST_READ = 500
_DEADLINE = re.compile(r" Due <t:.*|<t:\d+")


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
class PostSender:
    """Sends posts. It raises only if a retry can help: a post that Discord will never take must not block others."""

    client: discord.Client
    outbox: Outbox
    amendments: Amendments
    render_queue: RenderQueue
    editor: PostEditor
    late: LatePictures
    pace: Pace
    word: Callable[[PostContext], Wording]

    async def send(self, context: PostContext, *, in_doubt: bool) -> None:
        """Send one post. `in_doubt` says that an earlier try may have arrived unnoticed."""
        game, wording = context.game, _word_or_notice(self.word, context)
        pings = Pings([user for user in wording.pings if user not in direct_calls(context)], wording.roles)
        names = {user: member.person.name for user, member in game.members.items()}
        blocks = await look_up_names(self.client.get_guild(game.place.guild_id), wording.blocks, names, pings.users)
        writer = ChannelWriter(self, context, in_doubt)
        try:
            await self._send_illustrated(writer, replace(wording, blocks=blocks), pings)
        except discord.HTTPException as error:
            _log_if_bad(context, error)
            await writer.write_line(_NOTICE_PAGE, " ".join([_NOTICE, *pings.mentions]), pings)
        missed = Pings(await send_direct(self.client, self.outbox, self.pace, context))
        if missed.users:
            await writer.write_line(_PING_PAGE, f"{' '.join(missed.mentions)}: {NO_DM}", missed)

    async def _send_illustrated(self, writer: "ChannelWriter", wording: Wording, pings: Pings) -> None:
        """Send the pages with the picture, or else with the words that stand in for it."""
        picture, late = await self._draw(writer.context, wording)
        own = _pages(writer.context, wording, pings)
        if picture:
            try:
                return await writer.write_all([*own[:-1], replace(own[-1], picture=picture)])
            except discord.HTTPException as error:
                if not is_picture_refused(error):
                    raise
                log.warning("Game %s: the picture could not be sent: %s", writer.context.game.id, error)
        worded = _pages(writer.context, wording, pings, in_words=True)
        worded[len(own) - 1] = replace(worded[len(own) - 1], late=late)
        if picture:  # a fallback is a new message, so it does not repeat the nonce of a refused one
            worded = [replace(page, nonce=page.nonce.replace(".", "w")) for page in worded]
        return await writer.write_all(worded)

    async def _draw(self, context: PostContext, wording: Wording) -> tuple[Attachment | None, LatePicture | None]:
        """Return the picture, or else a way to get it later if the post should not wait for it."""
        if wording.drawing is None:
            return None, None
        urgent = context.post.kind is not Kind.BATTLE
        draw = partial(self.render_queue.draw_now, context.game, wording.drawing, urgent=urgent)
        if isinstance(wording.drawing, LongDrawing) or not self.late.has_room:
            return await draw(), None
        if not urgent and self.render_queue.is_behind:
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

    def __init__(self, sender: PostSender, context: PostContext, in_doubt: bool) -> None:
        self._sender, self.context, self._in_doubt = sender, context, in_doubt
        place = context.game.place
        self._channel = sender.client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    async def write_all(self, some: list[_Page]) -> None:
        for page in some:
            await self.write(page)

    async def write_line(self, number: int, text: str, pings: Pings) -> None:
        """Write a short message of its own beside the post's pages, or give it up if Discord will never take it."""
        nonce = self.context.post.nonce
        try:
            await self.write(_Page(nonce, number, f"{nonce}.{number}", text, pings, view_of(0, [])))
        except discord.HTTPException as error:
            _log_if_bad(self.context, error)

    async def write(self, page: _Page) -> None:
        game_id = self.context.game.id
        known = (await self._sender.outbox.messages(game_id, page.key)).get(page.number)
        async with self._sender.editor.giving_way(game_id, known) if known else nullcontext():
            await self._edit_or_post(page, known)

    async def _edit_or_post(self, page: _Page, known: int | None) -> None:
        if known and await self._edit(known, page):
            message_id = known
        elif found := await self._find(page):
            message_id = found
            await self._edit(found, page)
        else:
            message_id = await self._post(page)
        if message_id != known:
            await self._sender.outbox.remember(self.context.game.id, page.key, page.number, message_id)
        await self._sender.amendments.note(self.context, message_id, page.text, has_buttons=bool(page.view.children))
        if page.late:
            self._sender.late.add(self._channel.get_partial_message(message_id), page.late)

    async def _find(self, page: _Page) -> int | None:
        if not self._in_doubt or (user := self._sender.client.user) is None:
            return None
        latest = (await self._sender.outbox.messages(self.context.game.id, LATEST)).get(0)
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


def _pages(context: PostContext, wording: Wording, pings: Pings, *, in_words: bool = False) -> list[_Page]:
    """Split a post into messages, with the buttons on the last. `in_words` adds what stands in for the picture."""
    texts = wording.pages() + (pages(wording.instead) if in_words and wording.drawing else [])
    views = [view_of(context.game.id, wording.rows if left == 1 else []) for left in range(len(texts), 0, -1)]
    return [
        _Page(wording.key, number, f"{context.post.nonce}.{number}", text, pings, view)
        for number, (text, view) in enumerate(zip(texts, views, strict=True))
    ]


def _log_if_bad(context: PostContext, error: discord.HTTPException) -> None:
    """Log a message that Discord will never take, and raise any other refusal."""
    if not is_bad_message(error):
        raise error
    log.error("Game %s: Discord refused a %s post", context.game.id, context.post.kind, exc_info=error)


def _word_or_notice(word: Callable[[PostContext], Wording], context: PostContext) -> Wording:
    """Word the post, or a notice if its snapshot is damaged or its words cannot be found."""
    post, seats = context.post, context.game.seats
    if context.public is not None or post.step is None:
        try:
            return word(context)
        except Exception:
            log.exception("Game %s: a %s post could not be worded", context.game.id, post.kind)
    pings = tuple(
        seats[mention.faction].id for mention in post.calls if mention.faction in seats and not mention.silent
    )
    return Wording(post.nonce, [" ".join([_NOTICE, *Pings(pings).mentions])], pings=pings)


async def find_arrived(channel: discord.PartialMessageable, author: int, text: str, after: int | None) -> int | None:
    """Return the id of the bot's message with this text, if it is newer than the last one known to have arrived.

    If none is known, only the bot's newest message counts. Without the right to read the history, none is found.
    """
    try:
        async for message in channel.history(limit=_MOST_READ):
            if after and message.id <= after:
                break
            if message.author.id != author or message.is_system():
                continue
            if _heading(message.content) == _heading(text):
                return message.id
            if not after:
                break
    except (discord.Forbidden, discord.NotFound):
        pass
    return None


def _heading(text: str) -> str:
    """Return the first line without its deadline, which moves while a post is held up."""
    return _DEADLINE.sub("", text.partition("\n")[0])
