"""The outbox as its reader sees it: each owed post with the public facts that it tells."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.games.amendments import Amendments
from bot.games.clock.holds import due_from, update_holds
from bot.games.letters import PostContext, read_letter
from bot.games.session.state import SessionState
from bot.games.session.transactions import GameTransactions
from bot.store import games, log, outbox, timers
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Status
from bot.store.outbox import Mention
from bot.store.timers import Alarm

logger = logging.getLogger(__name__)


class Outbox:
    """Posts leave in order for each game, and one is removed only once it has arrived."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._database = transactions.database
        self.amendments = Amendments(transactions.database)
        self._unrecorded: dict[tuple[int, str], dict[int, int]] = {}  # messages that a full disk could not note

    async def games_owed(self) -> list[int]:
        return await outbox.games_owed(self._database.reader)

    async def next_letter(self, game_id: int) -> PostContext | None:
        """If the post's snapshot is damaged, the letter has no position."""
        db = self._database.reader
        post = await outbox.first(db, game_id)
        if post is None or (game := await games.by_id(db, game_id)) is None:
            return None
        try:
            letter = await read_letter(db, game, post)
        except DamagedError as error:
            logger.error("%s, so a notice goes in place of its post", error)
            return PostContext(post, game, None, {})
        if letter.public is None or not any(call.deadline for call in post.calls):
            return letter
        with suppress(UnavailableError):
            await self._transactions.catch_up()
        calls = [await self._as_due_now(game, call) for call in post.calls]
        return replace(letter, post=replace(post, calls=tuple(calls)))

    async def _as_due_now(self, game: Game, call: Mention) -> Mention:
        """The seat's clock starts when the post arrives, so its deadline is counted from now."""
        db = self._database.reader
        timer = (await timers.of_game(db, game.id)).get((call.faction, Alarm.DEADLINE))
        if (
            not call.deadline
            or timer is None
            or (deadline := due_from(timer, self._transactions.now())) == call.deadline
        ):
            return call
        seat = SessionState.model_validate_json(await games.books(db, game.id)).seats[call.faction]
        return replace(call, deadline=deadline) if seat.decision == call.decision else call

    async def messages(self, game_id: int, post: str) -> dict[int, int]:
        return await outbox.messages(self._database.reader, game_id, post) | self._unrecorded.get((game_id, post), {})

    async def remember(self, game_id: int, post: str, page: int, message_id: int) -> None:
        pages = self._unrecorded.setdefault((game_id, post), {})
        pages[page] = message_id
        await self._record(game_id, post)

    async def _record(self, game_id: int, post: str) -> None:
        async with self._database.transaction() as db:
            for page, message_id in self._unrecorded[game_id, post].items():
                await outbox.remember(db, game_id, post, page, message_id)
        del self._unrecorded[game_id, post]

    async def stall(self, game_id: int) -> None:
        """While a game's posts do not arrive nobody is told anything, so no clock runs. Never raises."""
        try:
            game = await games.by_id(self._database.reader, game_id)
            if game and not game.stalled:
                await self._set_stalled(game_id, True)
        except Exception as error:  # noqa: BLE001 (what keeps the clocks from stopping keeps them from ringing too)
            logger.warning("Game %s: its clocks could not be stopped: %s", game_id, type(error).__name__)

    async def _set_stalled(self, game_id: int, stalled: bool) -> None:
        async with self._database.transaction() as db:
            game = await games.by_id(db, game_id)
            if game is None or (stalled and not game.is_open):
                return
            await games.set_stalled(db, game_id, stalled)
            if game.status is Status.RUNNING:
                async with self._transactions.sit(db, replace(game, stalled=stalled), *await log.latest(db, game_id)):
                    pass

    async def delivered(self, letter: PostContext) -> None:
        game = letter.game
        for game_id, post in [key for key in self._unrecorded if key[0] == game.id]:
            await self._record(game_id, post)
        if game.stalled:
            await self._set_stalled(game.id, False)
            self._transactions.on_change(game.id)
        async with self._database.transaction() as db:
            await outbox.remove(db, game.id, letter.post)
            if asked := [call for call in letter.post.calls if call.decision]:
                await self._transactions.downtime.beat(db, arrived := self._transactions.now())
                await update_holds(db, game.id, arrived, {one.faction: one.deadline for one in asked if one.deadline})
            now = None if game.is_open else await games.by_id(db, game.id)  # a moderator may have reopened it
            if now and not now.is_open and await outbox.first(db, game.id) is None:
                await outbox.forget_messages(db, game.id)
                await log.thin_out(db, game.id)
