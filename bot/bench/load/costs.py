"""Measure what one order costs as games and rounds pile up, and what a whole war takes on disk."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from bot.bench.halves import computers_order, engine_of
from bot.bench.load.games import lasting_order
from bot.bench.offline import OfflineGames, offline_games, place_of, player
from bot.bench.sql import bytes_used
from bot.games.lobby.setup import Setup
from bot.store.games import Place
from rules import Faction
from rules.core.house_rules import PRESETS
from rules.files.verdict import AnyState
from rules.war import orders

_FACTIONS = (Faction.RUSVIET, Faction.SAXONY, Faction.NORDIC, Faction.POLANIA)
_COPIES = 40
EARLY = [place_of(number) for number in range(100, 100 + _COPIES)]
LATE = [place_of(number) for number in range(200, 200 + _COPIES)]


async def add_timed_games(path: Path, rounds: tuple[int, int], random: Random) -> None:
    """Copy one random war to `EARLY` and to `LATE`, at the start of each of the two rounds."""
    async with offline_games(path) as offline:
        for attempt in range(20):
            await offline.begin(war := place_of(attempt), _FACTIONS, Setup())
            if await _reaches(offline, war, rounds[0], random):
                await offline.copy([(war, early := place_of(50 + attempt))])
                if await _reaches(offline, war, rounds[1], random):
                    await offline.copy([*((early, one) for one in EARLY), *((war, one) for one in LATE)])
                    return
    raise RuntimeError(f"No random war lasted until round {rounds[1]}.")


async def _reaches(offline: OfflineGames, war: Place, wanted: int, random: Random) -> bool:
    while (state := await offline.state(war)).public.result is None and not _begins(state, wanted):
        await offline.play(war, lasting_order(state, random))
    await offline.deliver(war)
    return state.public.result is None


def _begins(state: AnyState, wanted: int) -> bool:
    return state.public.round >= wanted and not engine_of(state).status(state.public).mid_turn


async def fewer_games(source: Path, path: Path, games: int) -> None:
    """Make the smaller database: the timed games, and copies up to that number."""
    shutil.copy(source, path)
    async with offline_games(path) as offline:
        await offline.copy([(EARLY[0], place_of(300 + number)) for number in range(games - 2 * _COPIES)])


async def order_costs(few: Path, many: Path) -> dict[str, float]:
    """Measure the median CPU milliseconds to play and store a pass, load the panel, and word the post."""
    async with offline_games(few) as small, offline_games(many) as large:
        return await _time_passes(
            {"few_games": (small, EARLY), "many_games": (large, EARLY), "late_round": (large, LATE)}
        )


async def _time_passes(cases: Mapping[str, tuple[OfflineGames, list[Place]]]) -> dict[str, float]:
    """Time the cases in rotation, order by order, so that a busy machine slows all alike."""
    spent: dict[str, list[float]] = {name: [] for name in cases}
    for copy in list(range(_COPIES)) * len(_FACTIONS):
        for name, (offline, places) in cases.items():
            place = places[copy]
            if (public := (await offline.state(place)).public).result is None:
                began = process_time()
                await offline.play(place, orders.Pass(public.turn))
                await offline.services.queries.player_view(place, player(place, public.turn))
                await offline.deliver(place)
                spent[name].append(process_time() - began)
    return {name: round(1000 * median(seconds), 2) for name, seconds in spent.items()}


async def whole_war(path: Path, random: Random) -> dict[str, int]:
    """Measure the bytes of a war of four easy computers under the campaign preset."""
    async with offline_games(path) as offline:
        empty, place, given = await bytes_used(offline.database.reader), place_of(0), 0
        await offline.begin(place, _FACTIONS, Setup(house_rules=PRESETS["campaign"]))
        while (state := await offline.state(place)).public.result is None:
            await offline.deliver(place)
            await offline.play(place, computers_order(state, random))
            given += 1
        at_the_end = await bytes_used(offline.database.reader) - empty
        await offline.deliver(place)
        kept = await bytes_used(offline.database.reader) - empty
    return {"rounds": state.public.round, "orders": given, "bytes_at_the_end": at_the_end, "bytes_kept": kept}
