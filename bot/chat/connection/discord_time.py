"""Tell the time as Discord does, whatever the host's clock is set to."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

_TOLERANCE = 5  # seconds; a Date header has whole ones, and Discord's servers differ a little


class DiscordTime:
    """Count seconds on the monotonic clock, and check them against the Date header of each of Discord's answers.

    Players read a deadline on their own phones, so it must be in the world's time. `on_jump` is called when the count
    had to be corrected, as after the machine slept. Give `trace` to the client as its `http_trace`.
    """

    def __init__(self, on_jump: Callable[[], None]) -> None:
        self._on_jump = on_jump
        self._offset: float | None = None  # from the monotonic clock; the host's clock serves until the first answer
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._note_start)
        self.trace.on_request_end.append(self._check)

    def now(self) -> float:
        return discord.utils.utcnow().timestamp() if self._offset is None else time.monotonic() + self._offset

    async def _note_start(self, _: aiohttp.ClientSession, request: SimpleNamespace, __: object) -> None:
        request.started = time.monotonic()

    async def _check(
        self, _: aiohttp.ClientSession, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """Check the clock against a date header, which was written between the request and its answer."""
        if not str(ended.url).startswith(discord.http.Route.BASE) or (told := _date_of(ended.response)) is None:
            return
        now, took = self.now(), time.monotonic() - request.started
        wrong = not now - took - _TOLERANCE <= told <= now + _TOLERANCE
        if wrong or self._offset is None:
            self._offset = (told if wrong else now) - time.monotonic()
        if wrong:
            log.warning("This machine's clock is %+.0f s from Discord's, which deadlines follow", now - told)
            self._on_jump()


def _date_of(response: aiohttp.ClientResponse) -> float | None:
    with suppress(ValueError):
        return parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
    return None
