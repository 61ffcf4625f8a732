"""The ways to produce, and to take resources of any kinds, in the model."""

from itertools import combinations, combinations_with_replacement
from typing import TypeAlias

from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.model.economy import RESOURCES
from bot.computer.standard.model.forces import BARREN, PRODUCT, VILLAGE
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import Hex
from rules.core.position.limits import MAX_WORKERS

Harvest: TypeAlias = tuple[tuple[Hex, int], ...]
"""The territories that are named, each with the producers that are used."""

_KINDS = range(len(RESOURCES))
_PAYS_NOW = 5.0  # a rough price for making up the cost of this turn's bottom action
_WORKFORCES = (3, 5, 7)  # the most workers before Produce costs more


def deliveries(
    own: Sketch, number: int, then: int | None, judge: Judge, breadth: int
) -> list[tuple[tuple[int, ...], Sketch]]:
    """List the best choices of so many resources. `then` is the bottom action that may follow."""
    gains = [[_gain(own, kind, more, then, judge) for more in range(number + 1)] for kind in _KINDS]
    choices = sorted(
        combinations_with_replacement(_KINDS, number),
        key=lambda kinds: -sum([gains[kind][kinds.count(kind)] for kind in dict.fromkeys(kinds)]),
    )
    ways = []
    for kinds in choices[:breadth]:
        new = own.copy()
        for kind in kinds:
            new.stock[kind] += 1
        ways.append((kinds, new))
    return ways


def harvests(
    own: Sketch, limit: int, then: int | None, judge: Judge, breadth: int, *, mill: bool
) -> list[tuple[Harvest, Sketch]]:
    """List the best ways to produce on up to `limit` territories, and on the mill's if it counts."""
    forces = own.forces
    producers = {place: number for place, number in forces.stacks.items() if PRODUCT[place] != BARREN}
    extra = forces.estate.mill if mill and forces.estate.mill in forces.held else None
    if extra and PRODUCT[extra] != BARREN:
        producers[extra] = producers.get(extra, 0) + 1
    room = MAX_WORKERS - len(forces.workers)
    villages = [place for place in producers if PRODUCT[place] == VILLAGE]
    fields = [place for place in producers if PRODUCT[place] != VILLAGE and place != extra]
    free = ((extra, producers[extra]),) if extra in producers and extra and extra not in villages else ()
    if len(fields) + bool(villages) > limit:
        fields.sort(key=lambda place: -_gain(own, PRODUCT[place], producers[place], then, judge))

    def named(number: int) -> list[Harvest]:
        picks = list(combinations(fields[: number + 1], min(number, len(fields))))[:breadth]
        return [(*free, *[(place, producers[place]) for place in pick]) for pick in picks]

    choices = named(limit)
    if villages and room:
        village = max(villages, key=producers.__getitem__)
        most, had = min(room, producers[village]), len(forces.workers)
        for more in [most, *[size - had for size in _WORKFORCES if 0 < size - had < most][-1:]]:
            choices += [(*harvest, (village, more)) for harvest in named(limit - (village != extra))]
    return [(harvest, _reaped(own, harvest)) for harvest in choices if harvest]


def _reaped(own: Sketch, harvest: Harvest) -> Sketch:
    new = own.copy()
    for place, number in harvest:
        if PRODUCT[place] == VILLAGE:
            new.forces = new.forces.with_workers(place, number)
        else:
            new.stock[PRODUCT[place]] += number
    return new


def _gain(own: Sketch, kind: int, more: int, then: int | None, judge: Judge) -> float:
    """Put a rough price on more of a resource."""
    need, held, crew = own.economy.needs[kind], own.stock[kind], own.forces.crews[kind]
    due = need.cost - (own.economy.coerces and own.cards > 0)
    pays = kind == then and held < due <= held + more and (need.lacking or need.coins)
    return judge.supply[need, held + more][crew] - judge.supply[need, held][crew] + (_PAYS_NOW if pays else 0)
