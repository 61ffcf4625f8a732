"""The players of one war in the crash benchmark. Every order that the bot takes, an undisturbed twin takes too."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from random import Random

from bot.bench import sql
from bot.bench.loopback.exchanges import Exchange
from bot.bench.loopback.stand_in import StandIn
from bot.bench.offline import OfflineGames, Page, player
from bot.store import log
from bot.store.database import Connection
from bot.store.games import Place
from rules import Order, write_order
from rules.war.random_play import random_order

AUDITED = ("orders_lost", "orders_doubled", "posts_missing", "posts_doubled", "games_astray")
_MOST_BEHIND = 3  # messages


@dataclass
class WarPlayers:
    """`tally` is shared by all tables."""

    discord: StandIn
    twin: OfflineGames
    place: Place
    random: Random
    tally: Counter[str]
    over: bool = False
    _taken: list[int] = field(default_factory=list)
    _in_doubt: tuple[Order, Exchange] | None = None

    def __post_init__(self) -> None:
        self.channel = self.discord.world.add_channel(self.place.channel_id, self.place.guild_id, thread=True)

    @property
    def left_hanging(self) -> bool:
        """An order was acknowledged, and never answered."""
        exchange = self._in_doubt[1] if self._in_doubt else None
        return exchange is not None and exchange.acknowledged_at is not None and not exchange.answered.is_set()

    async def play_until(self, dead: asyncio.Event, *, patient: bool) -> None:
        """Patient players wait while the channel lags."""
        while not dead.is_set() and not self.over:
            expected = len(await self.twin.deliver(self.place))
            while patient and len(self.channel.messages) < expected - _MOST_BEHIND and not dead.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await self.give_order(dead)

    async def give_order(self, dead: asyncio.Event) -> None:
        state = await self.twin.state(self.place)
        self.over |= state.public.result is not None
        if self.over or dead.is_set():
            return
        order = random_order(state, self.random)
        user = player(self.place, order.faction)
        exchange = await self.discord.command(self.channel, user, "war order", text=write_order(order))
        self._in_doubt = (order, exchange)
        waits = [asyncio.create_task(event.wait()) for event in (exchange.answered, dead)]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if exchange.answered.is_set():
            await self._note_answer(order, exchange)

    async def look(self, db: Connection) -> None:
        """Whoever got no answer looks whether their order was taken, as a person would."""
        if self._in_doubt is None:
            return
        order, exchange = self._in_doubt
        if exchange.answered.is_set():
            await self._note_answer(order, exchange)
        elif await log.has_interaction(db, exchange.id):
            await self._note_taken(order, exchange, "orders_cut_off_but_taken")
        else:
            self._in_doubt = None
            self.tally["orders_cut_off_and_not_taken"] += 1

    async def _note_answer(self, order: Order, exchange: Exchange) -> None:
        if "🚫" in exchange.text:  # the order is legal in the twin, so the two have parted
            self._in_doubt, self.over = None, True
            self.tally["games_astray"] += 1
        else:
            await self._note_taken(order, exchange, "orders_confirmed")

    async def _note_taken(self, order: Order, exchange: Exchange, how: str) -> None:
        self._in_doubt = None
        self._taken.append(exchange.id)
        self.tally[how] += 1
        await self.twin.play(self.place, order)
        await self.twin.deliver(self.place)

    async def audit(self, db: Connection) -> None:
        game_id, state = (await self.twin.game(self.place)).id, await self.twin.state(self.place)
        logged, taken = Counter(await sql.orders_given(db, game_id)), Counter(self._taken)
        seen = [Page.seen(message) for message in self.channel.messages.values()]
        expected = await self.twin.deliver(self.place)
        alike = sum(run.size for run in SequenceMatcher(None, expected, seen, autojunk=False).get_matching_blocks())
        self.tally.update(
            games=1,
            games_finished=state.public.result is not None,
            games_astray=self._in_doubt is not None or (await log.latest(db, game_id))[1] != state,
            orders_lost=(taken - logged).total(),
            orders_doubled=(logged - taken).total(),
            posts=len(expected),
            posts_saved_by_nonce=self.channel.repeats,
            posts_missing=len(expected) - alike,
            posts_doubled=len(seen) - alike,
        )
