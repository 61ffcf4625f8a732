"""Keep `expert` thinking while the load lasts: a person passes in one solo war after another, and it replies."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

import tomli_w

from bot.bench import halves
from bot.bench.loopback.stand_in import StandIn
from bot.bench.offline import OfflineGames, place_of, player
from bot.computer.players import Level
from bot.games.lobby.setup import Setup
from bot.store.games import Place
from rules import Faction, HouseRules, apply, begin
from rules.files.quick_start import Deal, quick_start
from rules.war.engine import WAR
from rules.war.state import Phase

_FIRST_NUMBER = 500_000  # beyond the other games' places
_FACTIONS = 4
_AT_ONCE = 2  # so that it thinks in one game while the other's posts are sent


@dataclass(frozen=True)
class SoloWars:
    """Copies of one war against experts, in which it is the person's turn."""

    places: list[Place]
    person: Faction


async def create_solo_wars(offline: OfflineGames, copies: int, random: Random) -> SoloWars:
    file = quick_start(random.sample(list(Faction), _FACTIONS), HouseRules(), random.getrandbits(63), Deal.EVEN)
    state = begin(file).state
    while state.public.phase is Phase.MOBILIZATION:
        state = apply(state, halves.computers_order(state, random)).state
    person, (original, *places) = state.public.turn, (place_of(_FIRST_NUMBER + one) for one in range(copies + 1))
    setup = Setup.from_file(tomli_w.dumps(WAR.export(state.public)).encode())
    await offline.begin(
        original, [person], setup.but(computers=dict.fromkeys(state.public.enemies(person), Level.EXPERT))
    )
    await offline.deliver(original)
    await offline.copy([(original, place) for place in places])
    return SoloWars(places, person)


class ExpertsOpponent:
    """The person in those wars. It counts the rounds that the experts have played, and the time spent waiting."""

    def __init__(self, discord: StandIn, wars: SoloWars) -> None:
        self._discord, self._person, self._fresh = discord, wars.person, deque(wars.places)
        self.rounds, self._waiting, self._idle, self._idle_since = 0, 0, 0.0, time.monotonic()

    def idle_seconds(self) -> float:
        """Count the seconds so far in which no game was waiting for an expert."""
        return self._idle + (0 if self._waiting else time.monotonic() - self._idle_since)

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._play()) for _ in range(_AT_ONCE)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _play(self) -> None:
        """Pass, wait until the game calls on the person again, and go on to the next game."""
        while self._fresh:
            place = self._fresh.popleft()
            channel = self._discord.world.add_channel(place.channel_id, place.guild_id, thread=True)
            user = player(place, self._person)
            await (await self._discord.command(channel, user, "war order", text="pass")).reply(60)
            self._idle, self._waiting = self.idle_seconds(), self._waiting + 1
            while not any(user in message.pings for message in channel.messages.values()):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            self.rounds, self._waiting, self._idle_since = self.rounds + 1, self._waiting - 1, time.monotonic()
