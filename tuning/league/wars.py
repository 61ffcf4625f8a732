"""Play league wars with handicaps varied at random, and keep what the fit needs of them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.computer.war import easy
from rules import Faction, State, begin, pending, seat_view
from rules.core.factions import CLOCKWISE
from rules.core.handicap import Handicaps, handicaps
from rules.core.house_rules import PRESETS
from rules.files.quick_start import quick_start
from rules.war.referee import apply

VARIATION = 5
"""The most divisions that chance adds to a handicap or takes from it, which shows the fit what one is worth."""


class War(NamedTuple):
    """A finished war, with each list in turn order."""

    factions: list[int]  # counted clockwise from Nordic, which is 0
    extra: list[int]  # the divisions that each had for a handicap
    points: list[int]  # at the end
    winner: int | None  # its place, from 0


def play(sizes: Sequence[int], table: Mapping[int, Handicaps], number: int) -> War:
    """Play the war with this number from the even deal, with about this table's handicaps. The sizes take turns."""
    size = sizes[number % len(sizes)]
    random = Random(f"league {size} {number}")  # no seed of `allout simulate` gives the same wars
    file = quick_start(random.sample(tuple(Faction), size), PRESETS["league"], random.getrandbits(63))
    state = begin(file.model_copy(update={"seed": random.getrandbits(63)})).state
    order = state.public.turn_order
    wanted, extra = handicaps(order, table), []
    for faction, given in handicaps(order).items():
        least = given + 1 - state.public.armies[faction].deployment_pool  # which leaves it one to deploy
        extra.append(max(least, wanted[faction] + random.randint(-VARIATION, VARIATION)))
        state = _with_more_to_deploy(state, faction, extra[-1] - given)
    while waiting := pending(state.public):
        state = apply(state, easy.decide(seat_view(state, next(iter(waiting))), random.getrandbits(63))).state
    public = state.public
    winner = order.index(public.result.winner) if public.result and public.result.winner else None
    return War([CLOCKWISE.index(one) for one in order], extra, [public.points(one) for one in order], winner)


def _with_more_to_deploy(state: State, faction: Faction, more: int) -> State:
    army = state.public.armies[faction]
    pools = {"deployment_pool": army.deployment_pool + more, "recruitment_pool": army.recruitment_pool - more}
    return replace(state, public=state.public.with_army(faction, **pools))


def read(record: Path) -> list[War]:
    return [War(*json.loads(line)) for line in record.read_text().splitlines()] if record.exists() else []


def append(record: Path, wars: Sequence[War]) -> None:
    with record.open("a") as file:
        file.writelines(json.dumps(war, separators=(",", ":")) + "\n" for war in wars)
