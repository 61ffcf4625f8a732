"""Play one game of the crash benchmark. Every order that the bot takes is also played in an undisturbed twin."""

import asyncio
import re
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from random import Random

from bot.app import build_halves
from bot.bench import halves, sql
from bot.bench.loopback.stand_in import Exchange, StandIn
from bot.bench.loopback.world import Message
from bot.bench.offline import OfflineGames, Page, player
from bot.chat.interactions.replies import STANDS, STOPPING
from bot.chat.registry import FRONTEND
from bot.chat.standard.screens import questions
from bot.store import log
from bot.store.database import Connection
from bot.store.games import Place
from rules import STANDARD, Decision, Order, pending
from rules.files.verdict import AnyState
from rules.standard import state as standard
from rules.war import orders

AUDITED = ("orders_lost", "orders_doubled", "posts_missing", "posts_doubled", "games_astray")
OLD_BUTTONS, RESENT, HANDOVERS = "old_buttons_tapped", "interactions_resent", "handovers"
_MOST_BEHIND = 3  # messages
_REMEMBERED = 20  # orders
_ALWAYS_SHOWN = 5  # of a panel's answers; further ones may be a tap away
_PASSES = 0.2  # of the turns, beside those of random play: a pass is legal again in its player's next turn
_TAPPED = (orders.Pass, orders.Bolster, orders.End, orders.Fight)
"""Half of these orders of the war are tapped. Their words name their buttons."""
_ORDER_BUTTON = re.compile(r":(pick|give):([^#]*)")


@dataclass(frozen=True)
class _Attempt:
    """An order, a way to send it once more, and the name under which such a repeat is counted."""

    order: Order
    send: Callable[[], Awaitable[Exchange]]
    repeat: str


@dataclass
class GamePlayers:
    """Types or taps random orders, and repeats them as people and networks do. All games share `tally`.

    An order that a kill left unanswered is sent again. So is one that was played, once it would be legal again: its
    old button is tapped, or its interaction delivered twice. Each order must be played exactly once.
    """

    discord: StandIn
    twin: OfflineGames
    place: Place
    random: Random
    tally: Counter[str]
    over: bool = False
    passes: float = _PASSES
    ends_half_after: int | None = None  # after so many orders the players make for a sixth star
    on_handover: Callable[[], None] = lambda: None  # called just before the order that ends the first half is sent
    _taken: list[int] = field(default_factory=list)
    _played: deque[_Attempt] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))
    _in_doubt: tuple[_Attempt, Exchange] | None = None
    _not_taken: _Attempt | None = None
    _taken_unanswered: _Attempt | None = None
    _last: Exchange | None = None

    def __post_init__(self) -> None:
        self.channel = self.discord.world.add_channel(self.place.channel_id, self.place.guild_id, thread=True)

    @property
    def left_hanging(self) -> bool:
        """Tell whether the last interaction was acknowledged and never answered."""
        return self._last is not None and self._last.acknowledged_at is not None and not self._last.answered.is_set()

    async def play_until(self, dead: asyncio.Event, *, patient: bool) -> None:
        """Give orders until the bot is dead. Patient players wait while the channel lags."""
        while not dead.is_set() and not self.over:
            expected = len(await self.twin.deliver(self.place))
            while patient and len(self.channel.messages) < expected - _MOST_BEHIND and not dead.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await self.give_order(dead)

    async def give_order(self, dead: asyncio.Event) -> None:
        """Send the repeats that are due, and then one order."""
        state = await self.twin.state(self.place)
        self.over |= state.public.result is not None
        if self.over or dead.is_set():
            return
        await self._repeat_played(state, dead)
        attempt = None if dead.is_set() else self._not_taken or await self._prepare(state, self._choose(state), dead)
        if attempt is None:
            return
        if halves.hands_over(state, attempt.order):
            self.on_handover()
        exchange = await attempt.send()
        if attempt.repeat == RESENT:
            attempt = _Attempt(attempt.order, partial(self.discord.resend, exchange), RESENT)
        self._in_doubt, self._not_taken = (attempt, exchange), None
        if await self._answered(exchange, dead):
            await self._note_answer(attempt, exchange)

    def _choose(self, state: AnyState) -> Order:
        if isinstance(state, standard.State):
            if self.ends_half_after is not None and len(self._taken) >= self.ends_half_after:
                return halves.towards_a_sixth_star(state, self.random)
            return self.random.choice((halves.random_order, halves.computers_order))(state, self.random)
        if Decision.ACTION in pending(state.public).values() and self.random.random() < self.passes:
            return orders.Pass(state.public.turn)
        return halves.random_order(state, self.random)

    async def _prepare(self, state: AnyState, order: Order, dead: asyncio.Event) -> _Attempt | None:
        """Type the order, or tap through the panel up to its last button. Return None if that is cut short."""
        user, text = player(self.place, order.faction), halves.engine_of(state).write_order(order)
        typed = partial(self.discord.command, self.channel, user, "war order", text=text)
        if halves.is_asked_about(state, order):
            if not await self._answered(asked := await typed(), dead):
                return None
            label = halves.confirming_button(warning := asked.answers[-1])
            return _Attempt(order, partial(self.discord.tap, self.channel, user, warning, label), OLD_BUTTONS)
        if (button_label := await self._one_tap(state, order)) and self.random.random() < 0.5:
            if not await self._answered(opened := await self.discord.command(self.channel, user, "play"), dead):
                return None
            last_tap = partial(self.discord.tap, self.channel, user, opened.answers[-1], button_label)
            return _Attempt(order, last_tap, OLD_BUTTONS)
        if not isinstance(order, _TAPPED) or self.random.random() < 0.5:
            return _Attempt(order, typed, RESENT)
        exchange = await self.discord.command(self.channel, user, "play")
        while await self._answered(exchange, dead):
            if (button := _next_button(exchange.answers[-1], text.split())) is None:
                self._note_astray()
                break
            label, is_last = button
            tap = partial(self.discord.tap, self.channel, user, exchange.answers[-1], label)
            if is_last:
                return _Attempt(order, tap, OLD_BUTTONS)
            exchange = await tap()
        return None

    async def _one_tap(self, state: AnyState, order: Order) -> str | None:
        """Find the button of a first half's panel that gives this order, and no other, without asking first."""
        if not isinstance(state, standard.State):
            return None
        view, game = STANDARD.seat_view(state, order.faction), await self.twin.game(self.place)
        warning = await FRONTEND.presenters[STANDARD.name].confirmation(self.twin.services.workers, game, view, order)
        if warning or (asked := questions.choices_of(view)) is None:
            return None
        menu, ways = STANDARD.choices(view), [*islice(asked.main.items(), _ALWAYS_SHOWN), *asked.side.items()]
        giving = (way.label for token, way in ways if questions.ask(view, menu, (questions.DECIDE, token)) == order)
        return next(giving, None)

    async def _repeat_played(self, state: AnyState, dead: asyncio.Event) -> None:
        """Repeat orders that were played already. The twin ignores them, so the audit finds any that the bot takes."""
        if (cut_off := self._taken_unanswered) and await self._answered(await cut_off.send(), dead):
            self._taken_unanswered = None
        for attempt in [one for one in self._played if halves.is_legal(state, one.order)]:
            if not dead.is_set() and await self._answered(await attempt.send(), dead):
                self._played.remove(attempt)
                self.tally[attempt.repeat] += 1

    async def _answered(self, exchange: Exchange, dead: asyncio.Event) -> bool:
        self._last = exchange
        waits = [asyncio.create_task(event.wait()) for event in (exchange.answered, dead)]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if exchange.text in (STANDS, STOPPING):  # a stop has cut the reply short
            await dead.wait()
            return False
        return exchange.answered.is_set()

    async def settle_doubt(self, db: Connection) -> None:
        """Find out, after a restart, whether an unanswered order was played, so that the twin can follow."""
        self._last = None
        if self._in_doubt is None:
            return
        attempt, exchange = self._in_doubt
        if exchange.answered.is_set() and exchange.text != STOPPING:
            await self._note_answer(attempt, exchange)
        elif await log.has_interaction(db, exchange.id):
            self._taken_unanswered = attempt
            await self._note_taken(attempt, exchange, "orders_cut_off_but_taken")
        else:
            self._in_doubt, self._not_taken = None, attempt
            self.tally["orders_cut_off_and_not_taken"] += 1

    async def _note_answer(self, attempt: _Attempt, exchange: Exchange) -> None:
        if "🚫" in exchange.text:
            self._note_astray()
        else:
            await self._note_taken(attempt, exchange, "orders_confirmed")

    def _note_astray(self) -> None:
        """Give up a game in which the bot refuses, or does not offer, an order that is legal in the twin."""
        self._in_doubt, self.over = None, True
        self.tally["orders_refused"] += 1

    async def _note_taken(self, attempt: _Attempt, exchange: Exchange, how: str) -> None:
        self._in_doubt = None
        self._taken.append(exchange.id)
        self._played.append(attempt)
        self.tally.update({how: 1, "orders_tapped": int(attempt.repeat == OLD_BUTTONS)})
        before = await self.twin.state(self.place)
        await self.twin.play(self.place, attempt.order)
        if isinstance(before, standard.State):
            handed_over = not isinstance(await self.twin.state(self.place), standard.State)
            self.tally.update({"first_half_orders": 1, HANDOVERS: int(handed_over)})
        await self.twin.deliver(self.place)

    async def audit(self, db: Connection) -> None:
        """Compare the game's orders, position and posts with its twin's."""
        game_id, state = (await self.twin.game(self.place)).id, await self.twin.state(self.place)
        logged, taken = Counter(await sql.orders_given(db, game_id)), Counter(self._taken)
        expected = await self.twin.deliver(self.place)
        shown = [Page.seen(message) for message in self.channel.messages.values()]
        seen = _with_words_as_pictures(shown, expected)
        alike = sum(run.size for run in SequenceMatcher(None, expected, seen, autojunk=False).get_matching_blocks())
        self.tally.update(
            games=1,
            games_finished=state.public.result is not None,
            games_astray=self._in_doubt is not None
            or (await log.Logs(build_halves().engines)(db, game_id).latest()).state != state,
            orders_lost=(taken - logged).total(),
            orders_doubled=(logged - taken).total(),
            posts=len(expected),
            pages_in_place_of_pictures=len(shown) - len(seen),
            posts_saved_by_nonce=self.channel.repeats,
            posts_missing=len(expected) - alike,
            posts_doubled=len(seen) - alike,
        )


def _with_words_as_pictures(shown: Sequence[Page], expected: Sequence[Page]) -> list[Page]:
    """Count a post and the words that follow it in place of a slow picture as that post with its picture."""
    found, left = list[Page](), list(shown)
    while left:
        page, *left = left
        for post in expected:
            if post.text == page.text and post.in_words and tuple(left[: len(post.in_words)]) == post.in_words:
                page, left = post, left[len(post.in_words) :]
                break
        found.append(page)
    return found


def _next_button(panel: Message, words: list[str]) -> tuple[str, bool] | None:
    """Find the label of the button that leads furthest towards an order, and whether it gives the order."""
    found = [
        (route[1] == "give", len(trail), part["label"])
        for row in panel.body.get("components", ())
        for part in row["components"]
        if (route := _ORDER_BUTTON.search(part["custom_id"])) and (trail := route[2].split(".")) == words[: len(trail)]
    ]
    return (max(found)[2], max(found)[0]) if found else None
