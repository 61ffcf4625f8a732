"""Play one game among simulated people through the real services, on a clock that jumps from event to event."""

import asyncio
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.app import build_services
from bot.bench.offline import place_of, player
from bot.bench.pace import habits
from bot.bench.pace.people import HandPlayer, Planner
from bot.bench.pace.tally import Tally, count_plans, reason_to_wait
from bot.games.lobby.setup import Setup
from bot.games.session.deadlines import PLAN_DELAY
from bot.store import timers
from bot.store.database import Database
from bot.store.games import GameKind, Person
from bot.store.log import GameLog, Snapshot
from rules import Faction, HouseRules

LAST_ROUND = 60
"""A half is left unfinished after this round."""

_START = 1_800_000_000
_LINGERS = PLAN_DELAY[1] + 60  # after their last order, and so long enough to see a plan's answer
_PLACE = place_of(0)


@dataclass(frozen=True)
class Table:
    """One game to play. The same seed gives the same factions, deal and visiting hours, whoever plans."""

    kind: GameKind
    planners: tuple[bool, ...]  # for each person, in the turn order with which the game begins
    seed: str
    bid_once: bool = False
    house_rules: HouseRules = field(default_factory=HouseRules)


def play(table: Table) -> dict[str, Tally]:
    """Play a game, and tally each half by the name of its engine."""
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_Game(table, Database(Path(folder) / "pace.db")).run())


class _OnceBidder(Planner):
    """A person who fights by plans because the table bids once, and prepares nothing."""

    async def prepare(self) -> bool:
        return False


class _Game:
    """One game while it is played. It has no deadlines, so no order is ever given for a person who is late."""

    def __init__(self, table: Table, database: Database) -> None:
        self._table, self._database, self._now = table, database, _START
        luck = self._random("luck")
        self._services = build_services(database, lambda: self._now, new_seed=lambda: luck.getrandbits(63))
        self._tallies: defaultdict[str, Tally] = defaultdict(Tally)
        self._people: list[HandPlayer] = []
        self._stays_until: dict[Faction, int] = {}
        self._game_id = 0

    def _random(self, purpose: str) -> Random:
        return Random(f"pace {self._table.seed} {purpose}")

    @property
    def _log(self) -> GameLog:
        return self._services.log(self._database.reader, self._game_id)

    async def run(self) -> dict[str, Tally]:
        await self._services.open()
        try:
            async with self._database.exclusive() as db:
                await db.execute_fetchall("PRAGMA synchronous = OFF")  # nothing here has to outlive a power cut
            await self._begin()
            await self._play()
            await self._sum_up()
        finally:
            await self._services.close()
        return dict(self._tallies)

    async def _begin(self) -> None:
        table, lobbies = self._table, self._services.lobbies
        factions = self._random("factions").sample(list(Faction), len(table.planners))
        people = {faction: Person(player(_PLACE, faction), faction.label) for faction in factions}
        setup = Setup(kind=table.kind, house_rules=table.house_rules, pace=None, bid_once=table.bid_once)
        await lobbies.open(_PLACE, host := people[factions[0]], "Pace", setup, people)
        await lobbies.start(_PLACE, host.id, manager=False)
        self._game_id = (await self._services.queries.game(_PLACE, host.id)).id
        for faction, plans in zip((await self._log.latest()).status.seats, table.planners, strict=True):
            kind = Planner if plans else _OnceBidder if table.bid_once else HandPlayer
            self._people.append(kind(self._services, _PLACE, people[faction].id, faction, self._random(faction)))

    async def _play(self) -> None:
        hours = {one.faction: habits.visits(self._random(f"hours {one.faction}")) for one in self._people}
        coming = {faction: _START + next(visits) for faction, visits in hours.items()}
        waited = Counter[str]()  # the seconds since the last handover, by half
        while _goes_on(latest := await self._log.latest()):
            person = min(self._people, key=lambda one: coming[one.faction])
            faction, tally = person.faction, self._tallies[latest.engine.name]
            moment = min(coming[faction], await self._next_timer() or coming[faction])
            tally.seconds += moment - self._now
            waited[latest.engine.name] += moment - self._now
            await self._move_clock(moment)
            if moment < coming[faction]:
                await self._services.timekeeper.tick()
            else:
                coming[faction], self._stays_until[faction] = _START + next(hours[faction]), moment + _LINGERS
                tally.visits += faction in latest.status.in_play
                if decision := latest.engine.pending(latest.public).get(faction):
                    reason = reason_to_wait(await person.look(), decision)
                    tally.handovers[reason] += 1
                    tally.waits[reason] += waited.pop(latest.engine.name)
            while await self._somebody_acts():
                pass

    async def _next_timer(self) -> int | None:
        """Deliver the posts, since a timer is held until its seat has been told, and find the next that falls due."""
        while post := await self._services.outbox.next_post(self._game_id):
            await self._services.outbox.delivered(post)
        running = (await timers.of_game(self._database.reader, self._game_id)).values()
        return min((max(timer.due_at, self._now) for timer in running if timer.held_at is None), default=None)

    async def _move_clock(self, moment: int) -> None:
        """Store the heartbeat too, or the bot would take the jump for downtime."""
        self._now = moment
        async with self._database.transaction() as db:
            await timers.mark_up(db, moment)

    async def _somebody_acts(self) -> bool:
        """Let one of those who are there answer a decision, or if none has one, prepare."""
        if not _goes_on(latest := await self._log.latest()):
            return False
        here = [one for one in self._people if self._stays_until.get(one.faction, 0) >= self._now]
        for person in here:
            if person.faction in latest.status.clocks and await person.answer():
                self._stays_until[person.faction] = self._now + _LINGERS
                return True
        for person in here:
            if await person.prepare():
                return True
        return False

    async def _sum_up(self) -> None:
        latest = await self._log.latest()
        planners = {one.faction: one for one in self._people if isinstance(one, Planner)}
        count_plans(await self._log.after(latest.step, -1), planners, self._tallies)
        last, placings = self._tallies[latest.engine.name], latest.status.placings
        last.finished = placings is not None
        winners = [faction for faction, placing in (placings or {}).items() if placing.won]
        last.planners_share = sum(one in planners for one in winners) / len(winners) if winners else None


def _goes_on(latest: Snapshot) -> bool:
    return not latest.status.over and latest.status.round <= LAST_ROUND
