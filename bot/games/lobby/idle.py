"""Pass a lobby whose host has gone to a player, and close one that everybody has forgotten."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TypeAlias

from bot.games.clock.pace import DAY
from bot.games.lobby.lobby import Lobby
from bot.games.session.transactions import GameTransactions
from bot.store import games, outbox
from bot.store.database import Connection
from bot.store.games import LobbyActivity, Status
from bot.store.outbox import Kind, OutboxEntry

HOST_SILENCE, LOBBY_SILENCE = 3 * DAY, 12 * DAY
NOTICE = 2 * DAY
"""From a warning to what it warns of. It counts from the warning, so that no outage can cut it short."""
_HOSTS_A_ROUND = 50

_Step: TypeAlias = Callable[[Lobby, LobbyActivity, int], Awaitable[None]]


class IdleLobbies:
    """Two chores on lobbies, to be run every few minutes."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._last_checked = 0

    async def check_silence(self) -> None:
        """Give each warning that is due, and act on those that nobody has answered."""
        reader, now = self._transactions.database.reader, self._transactions.now()
        for game_id in await games.lobbies_idle_since(reader, now - HOST_SILENCE):
            if (seen := await self._lobby(reader, game_id)) and _due(seen, await seen.activity(), now):
                async with self._changing(game_id) as lobby:
                    if lobby and (step := _due(lobby, times := await lobby.activity(), now)):
                        await step(lobby, times or LobbyActivity(now, 0, now, 0), now)

    async def check_hosts(self, has_left: Callable[[int, int], Awaitable[bool]]) -> None:
        """Replace the hosts who have left their server. `has_left` costs a request, so lobbies take turns."""
        reader = self._transactions.database.reader
        for game_id, guild_id, host_id in await games.hosts_after(reader, self._last_checked, _HOSTS_A_ROUND):
            self._last_checked = game_id
            if await has_left(guild_id, host_id):
                async with self._changing(game_id) as lobby:
                    if lobby and (host := lobby.game.host) and host.id == host_id:
                        lobby.actor = host_id
                        await lobby.lose_host()

    async def _lobby(self, db: Connection, game_id: int) -> Lobby | None:
        game = await games.by_id(db, game_id)
        return Lobby(self._transactions, db, game) if game and game.status is Status.LOBBY else None

    @asynccontextmanager
    async def _changing(self, game_id: int) -> AsyncIterator[Lobby | None]:
        """Open a transaction on the lobby, unless it has closed since it was read."""
        async with self._transactions.database.transaction() as db:
            lobby = await self._lobby(db, game_id)
            before = lobby.game if lobby else None
            yield lobby
            if lobby and before and lobby.game != before:
                await outbox.add(db, game_id, [OutboxEntry(Kind.LOBBY)])
                await lobby.settle(before)
        self._transactions.on_change(game_id)


def _due(lobby: Lobby, times: LobbyActivity | None, now: int) -> _Step | None:
    if times is None:
        return _start_counting
    if (ballot := lobby.setup.ballot) and ballot.due:  # its own clock ends the wait
        return None
    if times.warned_at:
        return _expire if now - times.warned_at >= NOTICE else None
    if now - times.used_at >= LOBBY_SILENCE:
        return _warn_everybody
    if lobby.heir() is None:
        return None
    if times.host_warned_at:
        return _pass_on if now - times.host_warned_at >= NOTICE else None
    return _warn_host if now - times.host_seen_at >= HOST_SILENCE else None


async def _start_counting(lobby: Lobby, times: LobbyActivity, now: int) -> None:
    await games.set_lobby_activity(lobby.db, lobby.game.id, times)


async def _warn_host(lobby: Lobby, times: LobbyActivity, now: int) -> None:
    await games.set_lobby_activity(lobby.db, lobby.game.id, replace(times, host_warned_at=now))
    await lobby.tell_host(OutboxEntry(Kind.HOST_NEEDED, number=now + NOTICE))


async def _pass_on(lobby: Lobby, times: LobbyActivity, now: int) -> None:
    await lobby.pass_on()


async def _warn_everybody(lobby: Lobby, times: LobbyActivity, now: int) -> None:
    await games.set_lobby_activity(lobby.db, lobby.game.id, replace(times, warned_at=now))
    await lobby.tell(OutboxEntry(Kind.EXPIRING, number=now + NOTICE), lobby.game.members)


async def _expire(lobby: Lobby, times: LobbyActivity, now: int) -> None:
    await lobby.cancel(Kind.EXPIRED)
