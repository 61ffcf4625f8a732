"""Driving the chores. The servers are polled, so that a removal while the bot was down is found like any other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.chat.steady_loop import SteadyLoop
from bot.games.services import GameTransactions, IdleLobbies, housekeeping, release_held

log = logging.getLogger(__name__)

FIRST_SECONDS = 60  # a start has more urgent work
ROUND_SECONDS = 600
_UNKNOWN_MEMBER = 10007


class Housekeeper:
    """A chore that fails is logged and tried again in the next round, and does not keep the other from being done."""

    def __init__(self, client: discord.Client, transactions: GameTransactions, backup_days: int) -> None:
        self._client = client
        self._transactions = transactions
        self._backup_days = backup_days
        self._rounds = SteadyLoop(self.do_chores, ROUND_SECONDS)
        self._rounds.before_loop(self._wait)
        self._lobbies = IdleLobbies(transactions)

    def start(self) -> None:
        self._rounds.start()

    async def close(self) -> None:
        self._rounds.cancel()
        if task := self._rounds.get_task():
            await asyncio.gather(task, return_exceptions=True)

    async def do_chores(self) -> None:
        await _attempt("Sending the posts that were held overnight", lambda: release_held(self._transactions))
        if not self._transactions.downtime.ongoing:  # nobody could answer a warning
            await _attempt("Looking for idle lobbies", self._lobbies.check_silence)
            await _attempt("Looking for hosts who have left", lambda: self._lobbies.check_hosts(self._has_left))
        await _attempt("Looking for servers that the bot has left", self._drop_left_servers)
        await _attempt("The daily backup", lambda: housekeeping.back_up(self._transactions, self._backup_days))

    async def _wait(self) -> None:
        await asyncio.sleep(FIRST_SECONDS)

    async def _drop_left_servers(self) -> None:
        """A server that is only unavailable is still in the client's list."""
        if self._client.is_ready():
            for guild_id in await housekeeping.take_roll(
                self._transactions, {guild.id for guild in self._client.guilds}
            ):
                if await self._is_gone(guild_id):
                    await housekeeping.delete_server(self._transactions, guild_id)

    async def _has_left(self, guild_id: int, user_id: int) -> bool:
        """The bot gets no events about members, so it asks. Any answer but "unknown member" counts as still there."""
        try:
            if guild := self._client.get_guild(guild_id):
                await guild.fetch_member(user_id)
        except discord.HTTPException as error:
            return error.code == _UNKNOWN_MEMBER
        return False

    async def _is_gone(self, guild_id: int) -> bool:
        """The list is out of date during an outage, so nothing is deleted without Discord's word."""
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except (discord.NotFound, discord.Forbidden):
            return True
        return False


async def _attempt(what: str, chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except Exception:
        log.exception("%s failed, and is tried again in %s s", what, ROUND_SECONDS)
