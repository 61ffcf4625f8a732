"""What one order costs as games and rounds pile up, and what a whole war takes on disk."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from bot.bench.rehearsal import Rehearsal, place_of, player, rehearsal
from bot.bench.stock import lasting_order
from bot.computer import easy
from bot.games.desks import Desks
from bot.games.setup import Setup
from bot.store import measuring
from bot.store.games import Place
from rules import Decision, Faction, State, pending, seat_view
from rules.war import orders
from rules.war.house_rules import PRESETS

_FACTIONS = (Faction.RUSVIET, Faction.SAXONY, Faction.NORDIC, Faction.POLANIA)
_COPIES = 40
EARLY = [place_of(number) for number in range(100, 100 + _COPIES)]
LATE = [place_of(number) for number in range(200, 200 + _COPIES)]


async def plant_probes(path: Path, rounds: tuple[int, int], random: Random) -> None:
    """Copies of one random war, as the first round and the second begin."""
    async with rehearsal(path) as stage:
        for attempt in range(20):
            await stage.begin(war := place_of(attempt), _FACTIONS, Setup())
            if await _reaches(stage, war, rounds[0], random):
                await stage.copy([(war, early := place_of(50 + attempt))])
                if await _reaches(stage, war, rounds[1], random):
                    await stage.copy([*((early, one) for one in EARLY), *((war, one) for one in LATE)])
                    return
    raise RuntimeError(f"No random war lasted until round {rounds[1]}.")


async def _reaches(stage: Rehearsal, war: Place, wanted: int, random: Random) -> bool:
    while (state := await stage.state(war)).public.result is None and not _begins(state, wanted):
        await stage.play(war, lasting_order(state, random))
    await stage.deliver(war)
    return state.public.result is None


def _begins(state: State, wanted: int) -> bool:
    return state.public.round >= wanted and Decision.ACTION in pending(state.public).values()


async def fewer_games(probes: Path, path: Path, games: int) -> None:
    shutil.copy(probes, path)
    async with rehearsal(path) as stage:
        await stage.copy([(EARLY[0], place_of(300 + number)) for number in range(games - 2 * _COPIES)])


async def order_costs(few: Path, many: Path) -> dict[str, float]:
    """The median CPU milliseconds of a pass: played, stored, shown on the desk, and its post read and worded."""
    async with rehearsal(few) as small, rehearsal(many) as large:
        return await _in_turns({"few_games": (small, EARLY), "many_games": (large, EARLY), "late_round": (large, LATE)})


async def _in_turns(cases: Mapping[str, tuple[Rehearsal, list[Place]]]) -> dict[str, float]:
    """Order by order, so that a busy machine slows all alike."""
    spent: dict[str, list[float]] = {name: [] for name in cases}
    for copy in list(range(_COPIES)) * len(_FACTIONS):
        for name, (stage, places) in cases.items():
            place = places[copy]
            if (public := (await stage.state(place)).public).result is None:
                began = process_time()
                await stage.play(place, orders.Pass(public.turn))
                await Desks(stage.tables).desk(place, player(place, public.turn))
                await stage.deliver(place)
                spent[name].append(process_time() - began)
    return {name: round(1000 * median(seconds), 2) for name, seconds in spent.items()}


async def whole_war(path: Path, random: Random) -> dict[str, int]:
    """Four seats, played as the easy computer would, under the campaign preset."""
    async with rehearsal(path) as stage:
        empty, place, given = await measuring.bytes_used(stage.database.reader), place_of(0), 0
        await stage.begin(place, _FACTIONS, Setup(house_rules=PRESETS["campaign"]))
        while (state := await stage.state(place)).public.result is None:
            await stage.deliver(place)
            view = seat_view(state, next(iter(pending(state.public))))
            await stage.play(place, easy.decide(view, random.getrandbits(64)))
            given += 1
        at_the_end = await measuring.bytes_used(stage.database.reader) - empty
        await stage.deliver(place)
        kept = await measuring.bytes_used(stage.database.reader) - empty
    return {"rounds": state.public.round, "orders": given, "bytes_at_the_end": at_the_end, "bytes_kept": kept}
