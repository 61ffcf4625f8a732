"""Simulate the load benchmark's players, who give their orders whether or not the bot keeps up."""

import asyncio
import math
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from random import Random

from bot.bench.halves import confirming_button
from bot.bench.load.games import Ending, ScriptedGame
from bot.bench.loopback.stand_in import Exchange, StandIn
from bot.bench.offline import player
from bot.chat.messages.controls import OPEN_PANEL

ORDERS_A_TURN = 4
_TURNS_A_HANDOVER = 50  # several times as many handovers as whole games would have
_BATTLE = re.compile("^### ⚔️ (Battle|Ship)", re.MULTILINE)  # a combat of the first half has no picture
_DRAIN_SECONDS = 30


@dataclass
class Traffic:
    """The interactions that were sent at one rate, and how long each took."""

    orders: list[Exchange] = field(default_factory=list)
    taps: list[Exchange] = field(default_factory=list)
    turns: list[Exchange] = field(default_factory=list)  # those of the orders that end one
    handovers: list[Exchange] = field(default_factory=list)  # those of the turns that end the first half
    illustrated: list[Exchange] = field(default_factory=list)  # those of the taps whose panel should have a picture
    first_half_orders: int = 0

    def acknowledgements(self) -> list[float]:
        """List the seconds until each acknowledgement. Here and below, what never came counts as infinity."""
        return [(one.acknowledged_at or math.inf) - one.sent_at for one in (*self.orders, *self.taps)]

    def replies(self) -> list[float]:
        return [one.answers[0].at - one.sent_at if _taken(one) else math.inf for one in (*self.orders, *self.taps)]

    def turn_posts(self) -> list[float]:
        return [_map_posted(one) - one.sent_at for one in self.turns]

    def battle_pictures(self) -> dict[str, int]:
        """Count the battle posts, those whose picture came late by an edit, and those with none for their last text."""
        channels = {one.channel.id: one for one in reversed(self.orders)}.values()
        posts = [post for one in channels for post in one.channel.messages.values() if post.at > one.sent_at]
        battles = [post for post in posts if _BATTLE.search(post.text)]
        delays = [post.files_at - post.text_at for post in battles if post.files and post.files_at > post.text_at]
        return {
            "posts": len(battles),
            "late": len(delays),
            "latest_ms": round(1000 * max(delays, default=0)),
            "left_out": sum(not post.files or post.files_at < post.text_at for post in battles),
        }

    def panel_pictures(self) -> dict[str, int]:
        """Count the panels that should show a mat or a map, and those that came without."""
        shown = sum(any(answer.files for answer in one.answers) for one in self.illustrated)
        return {"panels": len(self.illustrated), "left_out": len(self.illustrated) - shown}

    def is_over(self) -> bool:
        """Tell whether every answer, post and picture has arrived."""
        return math.inf not in (*self.turn_posts(), *self.replies()) and not self.battle_pictures()["left_out"]


def _taken(exchange: Exchange) -> bool:
    """Tell whether the bot accepted it. Neither a refusal nor an apology has buttons."""
    return bool(exchange.answers and exchange.answers[-1].body.get("components")) and "🚫" not in exchange.text


async def _is_taken_in_time(exchange: Exchange) -> bool:
    try:
        await exchange.reply(_DRAIN_SECONDS)
    except TimeoutError:
        return False
    return _taken(exchange)


def _map_posted(exchange: Exchange) -> float:
    maps = (one for one in exchange.channel.messages.values() if any(name.startswith("map") for name in one.files))
    return next((one.at for one in maps if one.at > exchange.sent_at), math.inf)


class LoadPlayers:
    """Gives each order in the game that has waited longest, and then opens that player's panel."""

    def __init__(self, discord: StandIn, games: list[ScriptedGame], random: Random) -> None:
        self._discord, self._random = discord, random
        self._waiting = defaultdict[Ending, deque[ScriptedGame]](deque)  # by what their next order ends
        for game in random.sample(games, len(games)):
            discord.world.add_channel(game.place.channel_id, game.place.guild_id, thread=True)
            self._waiting[game.moves[0].ends].append(game)

    async def play(self, rate: float, seconds: float) -> Traffic:
        """Give orders at independent random moments, so that they bunch as people's do."""
        traffic, began = Traffic(), time.monotonic()
        moments = sorted(self._random.uniform(0, seconds) for _ in range(round(rate * seconds)))
        turns = self._random.sample(range(len(moments)), len(moments) // ORDERS_A_TURN)
        ends: dict[int, Ending] = dict.fromkeys(turns, "turn")
        ends.update(dict.fromkeys(turns[::_TURNS_A_HANDOVER][: len(self._waiting["half"])], "half"))
        async with asyncio.TaskGroup() as people:
            for number, moment in enumerate(moments):
                await asyncio.sleep(began + moment - time.monotonic())
                people.create_task(self.give_order(traffic, ends.get(number, "nothing")))
        while not traffic.is_over() and time.monotonic() < began + seconds + _DRAIN_SECONDS:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        return traffic

    async def give_order(self, traffic: Traffic, ends: Ending) -> None:
        game = self._waiting[ends].popleft()
        move, channel = game.moves.popleft(), self._discord.world.channels[game.place.channel_id]
        user = player(game.place, move.order.faction)
        exchange = await self._discord.command(channel, user, "war order", text=move.text)
        if ends == "half":  # the warning before a sixth star takes the place of the panel
            traffic.taps.append(exchange)
            if not await _is_taken_in_time(exchange):
                return
            exchange = await self._discord.tap(
                channel, user, warning := exchange.answers[-1], confirming_button(warning)
            )
            traffic.handovers.append(exchange)
        traffic.orders.append(exchange)
        traffic.turns += [exchange] if ends != "nothing" else []
        traffic.first_half_orders += move.in_first_half
        if await _is_taken_in_time(exchange):
            if ends != "half":
                traffic.taps.append(
                    tap := await self._discord.tap(channel, user, exchange.answers[-1], OPEN_PANEL.label)
                )
                traffic.illustrated += [tap] * move.illustrated
            if game.moves:
                self._waiting[game.moves[0].ends].append(game)
