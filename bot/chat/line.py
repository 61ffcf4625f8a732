"""Whether Discord can be reached: its gateway brings the orders, and its REST interface takes the answers."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord

log = logging.getLogger(__name__)

REQUEST_SECONDS = 60.0
_PROBE_SECONDS = 10
TROUBLE = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
"""All that a request can raise."""


def is_outage(error: BaseException) -> bool:
    """The fault is Discord's or the network's, and says nothing about the request."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, TROUBLE)


def limit_waiting(client: discord.Client) -> None:
    """discord.py waits five minutes, which outlasts a nonce, and has no setting for it.

    Cancelling a request would not do: during a global rate limit, that blocks all later requests for good.
    """
    if session := getattr(client.http, "_HTTPClient__session", None):
        session._timeout = aiohttp.ClientTimeout(total=REQUEST_SECONDS)


class Line:
    """`on_change` is told whenever it goes up or down. One failed request proves nothing, so a probe decides."""

    def __init__(self, client: discord.Client, on_change: Callable[[bool], None]) -> None:
        self._client = client
        self._on_change = on_change
        self._gateway, self._rest = False, True
        self._probing: asyncio.Task[None] | None = None

    @property
    def up(self) -> bool:
        return self._gateway and self._rest

    def set_gateway(self, connected: bool) -> None:
        self._set(connected, self._rest)

    def heard(self) -> None:
        """A request went through."""
        self._set(self._gateway, True)

    def check(self) -> None:
        if self._gateway and (self._probing is None or self._probing.done()):
            self._probing = asyncio.create_task(self._probe())

    def close(self) -> None:
        self._gateway = False
        if self._probing is not None:
            self._probing.cancel()

    async def _probe(self) -> None:
        assert self._client.user is not None
        overdue = asyncio.get_running_loop().call_later(_PROBE_SECONDS, lambda: self._set(self._gateway, False))
        try:
            await self._client.fetch_user(self._client.user.id)
        except TROUBLE as error:
            self._set(self._gateway, not is_outage(error))
        else:
            self.heard()
        finally:
            overdue.cancel()

    def _set(self, gateway: bool, rest: bool) -> None:
        if rest != self._rest:
            log.warning("Discord answers again" if rest else "Discord does not answer, so every clock stands")
        was_up, self._gateway, self._rest = self.up, gateway, rest
        if self.up != was_up:
            self._on_change(self.up)
