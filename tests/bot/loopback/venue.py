"""Wars on the stand-in for Discord, whether the bot is a process of its own or runs in the test's."""

import asyncio
import itertools
import re
from dataclasses import dataclass

from bot.bench import sql
from bot.bench.loopback.faults import Fault
from bot.bench.offline import place_of, player
from bot.games.lobby.setup import Setup
from bot.store import outbox, timers
from rules import Faction, read_war_file
from tests.bot.wars import FRONT

PATIENCE = 60  # seconds for anything at all, on a busy machine too
_SERVERS = itertools.count(0, 1000)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (await met if asyncio.iscoroutine(met := condition()) else met):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@dataclass
class Venue:
    discord: object
    stage: object  # a second way into the bot's database
    bot: object

    async def war(self, position=FRONT, *, thread=True, pace=None):
        """In a server of its own, with its opening posts behind it."""
        place = place_of(next(_SERVERS))
        setup = Setup.from_file(position.encode()).with_pace(pace)
        await self.stage.begin(place, list(read_war_file(position).factions), setup)
        await self.stage.deliver(place)
        return War(self, place, self.discord.world.add_channel(place.channel_id, place.guild_id, thread=thread))

    def fail(self, pattern, status=0, code=0, **how):
        self.discord.faults.active.append(Fault(pattern, status, code, **how))

    def mend(self):
        self.discord.faults.active.clear()


@dataclass
class War:
    venue: Venue
    place: object
    channel: object

    @property
    def posting(self):
        return f"POST /channels/{self.channel.id}/messages"

    @property
    def attempts(self):
        return [request.status for request in self.venue.discord.faults.matching(f"/channels/{self.channel.id}/")]

    @property
    def posts(self):
        return list(self.channel.messages.values())

    @property
    def turns(self):
        """Whose turns the channel has been told of."""
        return [found[1].lower() for post in self.posts if (found := re.search(r"Last turn.*\n- (\w+)", post.text))]

    def user(self, faction):
        return player(self.place, Faction(faction))

    async def send(self, faction, command, **options):
        return await self.venue.discord.command(self.channel, self.user(faction), command, **options)

    async def say(self, faction, command, **options):
        return await (await self.send(faction, command, **options)).reply(PATIENCE)

    async def play(self, *lines):
        for line in lines:
            faction, _, text = line.partition(": ")
            assert "🚫" not in await self.say(faction, "war order", text=text)

    async def _read(self, query):
        return await query(self.venue.stage.database.reader, (await self.venue.stage.game(self.place)).id)

    async def orders(self):
        return len(await self._read(sql.orders_given))

    async def deadline(self, faction):
        timer = (await self._read(timers.of_game)).get((faction, "deadline"))
        return timer.due_at if timer and timer.held_at is None else None

    async def is_stalled(self):
        return (await self.venue.stage.game(self.place)).stalled

    async def settle(self):
        """Until nothing is owed."""

        async def nothing_owed():
            return await self._read(outbox.first) is None

        await until(nothing_owed)
