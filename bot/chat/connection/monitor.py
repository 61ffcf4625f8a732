"""Track whether Discord's gateway and its REST interface can be reached."""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus

import aiohttp
import discord

from bot.chat.connection.refusals import TROUBLE, retry_after

log = logging.getLogger(__name__)

REQUEST_SECONDS = 60.0
_PROBE_SECONDS = 10


def limit_waiting(client: discord.Client) -> None:
    """Shorten the timeout of requests. discord.py waits five minutes, which outlasts a nonce, and has no setting.

    Cancelling a request would not do: during a global rate limit, that blocks all later requests for good.
    """
    if session := getattr(client.http, "_HTTPClient__session", None):
        session._timeout = aiohttp.ClientTimeout(total=REQUEST_SECONDS)


class ConnectionMonitor:
    """Track whether Discord can be reached, and tell `on_change` whenever that changes.

    One failed request proves nothing, so a probe decides. It needs no permission, so any refusal of it is an outage.
    """

    def __init__(self, client: discord.Client, on_change: Callable[[bool], None]) -> None:
        self._client = client
        self._on_change = on_change
        self._gateway, self._rest = False, True
        self._probing: asyncio.Task[None] | None = None
        self._token_refused = False
        self.in_doubt = False  # the latest probe failed, whatever has gone through since

    @property
    def up(self) -> bool:
        return self._gateway and self._rest

    def set_gateway(self, connected: bool) -> None:
        self._token_refused &= not connected  # the gateway has taken the same token
        self._set(connected, self._rest)

    def heard(self) -> None:
        """Note that a request went through."""
        self._set(self._gateway, not self._token_refused)

    def check(self) -> None:
        """Send a probe, unless one is under way or Discord has asked for none."""
        if self._gateway and not self._token_refused and (self._probing is None or self._probing.done()):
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
            overdue.cancel()
            self._probe_failed(error)
            await asyncio.sleep(retry_after(error))
        else:
            self.in_doubt = False
            self.heard()
        finally:
            overdue.cancel()

    def _probe_failed(self, error: BaseException) -> None:
        if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.UNAUTHORIZED:
            self._token_refused = True
            log.error("Discord no longer takes the token, so every clock stands. Set DISCORD_TOKEN anew and restart.")
        self.in_doubt = True
        self._set(self._gateway, False)

    def _set(self, gateway: bool, rest: bool) -> None:
        if rest != self._rest:
            log.warning("Discord answers again" if rest else "Discord does not answer, so every clock stands")
        was_up, self._gateway, self._rest = self.up, gateway, rest
        if self.up != was_up:
            self._on_change(self.up)
