"""Erase a person on every server, and leave their games fit to play."""

import logging

from bot.games.clock.schedule import Schedule
from bot.games.lobby.lobby import Lobby
from bot.games.play.seats import mind
from bot.games.seasons.service import Seasons
from bot.games.session.state import Seat, SessionState
from bot.games.session.transactions import GameTransactions
from bot.store import erasing, games, outbox, timers
from bot.store.database import Connection
from bot.store.games import Game, Status
from bot.store.outbox import Kind, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.factions import Faction

log = logging.getLogger(__name__)


class Erasure:
    """Erase people at their own request."""

    def __init__(self, transactions: GameTransactions, seasons: Seasons) -> None:
        self._transactions, self._seasons = transactions, seasons

    async def forget(self, user_id: int) -> None:
        """Erase a person, in one transaction that loads no snapshot, so that a damaged game cannot prevent it."""
        try:
            await self._seasons.forget(user_id)
        except Exception:
            log.exception("A place in a season could not be passed on before its holder was forgotten")
        for game_id in await games.open_for(self._transactions.database.reader, user_id):
            try:
                await self._hand_over(game_id, user_id)
            except Exception:
                log.exception("Game %s: a seat could not be handed over before its holder was forgotten", game_id)
        async with self._transactions.database.transaction() as db:
            theirs = [game for one in await erasing.games_of(db, user_id) if (game := await games.by_id(db, one))]
            await erasing.erase(db, user_id)
            for game in theirs:
                if game.status is Status.LOBBY:
                    await _leave_lobby(Lobby(self._transactions, db, game, user_id), user_id)
                elif game.status is not Status.CANCELLED and (faction := game.seat_of(user_id)):
                    await _clear_seat(db, game, faction, self._transactions.now())
        for game in theirs:
            if game.is_open:
                self._transactions.on_change(game.id)
        try:
            await erasing.scrub(self._transactions.database, if_quick=True)
        except Exception:
            log.exception("The database file could not be rebuilt after an erasure; the daily backup tries again")

    async def _hand_over(self, game_id: int, user_id: int) -> None:
        """Hand the seat over as /game leave does: the channel is told, and what waited for their say goes ahead."""
        game = await games.by_id(self._transactions.database.reader, game_id)
        if game and game.status is Status.RUNNING:
            async with self._transactions.for_game(game_id) as session:
                if (faction := session.game.seat_of(user_id)) in session.people() and not session.status.over:
                    assert faction is not None
                    await mind(session, faction, Kind.VACATED)


async def _leave_lobby(lobby: Lobby, user_id: int) -> None:
    """Take a person out of a lobby. A host's lobby passes to a player, without the secrets that the host typed."""
    before = lobby.game
    await outbox.add(lobby.db, before.id, [OutboxEntry(Kind.LOBBY)])
    if before.members[user_id].is_host:
        await lobby.lose_host()
    await lobby.settle(before)


async def _clear_seat(db: Connection, game: Game, faction: Faction, now: int) -> None:
    """Clear a seat's plans and notices, and the copies of the person's hours in its budgets and timers."""
    data = await SessionState.read(db, game.id)
    old = data.seats[faction]
    data.seats[faction] = Seat(
        minded=True, level=old.level, computer=old.computer, away_days=old.away_days, held_since=old.held_since
    )
    data.seats[faction].inherit_time(old, Schedule())
    await games.set_session_json(db, game.id, data.model_dump_json())
    kept = await timers.of_game(db, game.id)
    others = {key: timer for key, timer in kept.items() if key[0] is not faction and key[1] is not Alarm.UNDO}
    nudge = {(faction, Alarm.COMPUTER): Timer(now)} if game.is_open else {}  # the next session sets all timers anew
    await timers.replace(db, game.id, others | nudge)
