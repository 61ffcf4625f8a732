"""Choose a deployment against several that the enemies might give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from statistics import fmean

from bot.computer.war.expert.options import Options
from bot.computer.war.expert.search import Search
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.placing import own_land, placements
from bot.computer.war.judging.rushes import on_gates, rushes
from bot.computer.war.model.danger import strike
from bot.computer.war.model.position import Position
from bot.computer.war.model.turns import Draft, after_moving
from rules.core.board import Hex
from rules.war.orders import Placement

_BATCHES = 5
_ANSWERS = 2  # rounds of answering each other's deployments, with up to three factions
_GUARD = 3  # divisions on each gate
_FEARED = 2  # guesses against which a deployment is played on, beside the enemies' best answer
_CAUTION = 0.3  # how much the worst guess counts, against the mean of all
_SMALL = 3  # factions


def deployment(position: Position, seat: int, pools: Mapping[int, int], judge: Judge) -> Placement:
    """Play a few deployments on against the enemies' likeliest and worst, and choose the one that does best."""
    factions, pool = len(position.hosts), pools[seat]
    own, guesses = deployments(position, seat, pools, judge, _ANSWERS if factions <= _SMALL else 1)
    answer, guesses = guesses[-1], _distinct([*guesses, *rushes(position, seat, pools, all_out=True)])
    tried = dict.fromkeys([own[0], *_guarded(position, seat, pool, guesses, judge)])
    search, turns = Search(judge, seat, factions, 0), min(factions, _SMALL) + 1

    def worth(placement: Placement) -> float:
        host = position.hosts[seat].reinforced(dict(placement))
        met = [one.with_host(seat, host) for one in guesses if one is not answer]
        feared = sorted(met, key=lambda one: _struck(one, seat, judge))[:_FEARED]
        return _cautious([search.worth(one, turns) for one in (answer.with_host(seat, host), *feared)])

    return max(tried, key=worth)


def deployments(
    position: Position, seat: int, pools: Mapping[int, int], judge: Judge, rounds: int, shifts: int = 3
) -> tuple[list[Placement], list[Position]]:
    """Have both sides answer each other so many times. Return the seat's answers, the last first, and the enemies'."""
    own: list[Placement] = []
    guesses = rushes(position, seat, pools)
    everyone = _deployed(position, {one: on_gates(position, one, pool // 2) for one, pool in pools.items()})
    for _ in range(rounds):
        met = everyone.with_host(seat, position.hosts[seat].reinforced(dict(own[-1]))) if own else everyone
        theirs = {one: _best(position, one, pool, [met], judge, 0) for one, pool in pools.items() if one != seat}
        guesses.append(_deployed(position, theirs))
        own.append(_best(position, seat, pools[seat], guesses, judge, shifts))
    return list(dict.fromkeys(reversed(own))), guesses


def _guarded(position: Position, seat: int, pool: int, guesses: list[Position], judge: Judge) -> Iterator[Placement]:
    """Yield careful deployments: the best against a first strike, one that first mans the gates, and all on them."""
    host, land = position.hosts[seat], own_land(position, seat)

    def safety(placement: Mapping[Hex, int]) -> float:
        placed = host.reinforced(placement)
        return _cautious([_struck(one.with_host(seat, placed), seat, judge) for one in guesses])

    if position.turn != seat:
        yield placements(land, pool, safety, min(2, pool), 1)[0][1]
    guards = Counter({gate: _GUARD for gate in host.kit.gates if gate in land})
    if 0 < guards.total() < pool:
        manned = position.with_host(seat, host.reinforced(guards))
        rest = _best(manned, seat, pool - guards.total(), guesses, judge, 0)
        yield tuple(sorted((guards + Counter(dict(rest))).items()))
    yield on_gates(position, seat, pool)


def _struck(position: Position, seat: int, judge: Judge) -> float:
    """Value a position as it is, and after the worst strike at the seat's gates if an enemy is to play.

    In a round of grace a gate may be won back, so what counts is all that could come to its help.
    """
    value, host, victim = judge.value(position, seat), position.hosts[position.turn], position.hosts[seat]
    struck = []
    for gate in victim.kit.gates if position.turn != seat else ():
        force = strike(host, gate, position.foes(position.turn))
        if force and force.weight > sum(victim.layout.units(gate)):
            start = Draft(position, host.kit.allowance)
            plan = map(Options(start).with_bombardment, force.plan())
            struck.append(judge.mean(after_moving(reduce(Draft.then, plan, start).position), seat))
    return min(value, (value + min(struck)) / 2) if struck else value


def _cautious(values: list[float]) -> float:
    return _CAUTION * min(values) + (1 - _CAUTION) * fmean(values)


def _distinct(guesses: Iterable[Position]) -> list[Position]:
    by_divisions = {
        tuple(frozenset(host.layout.divisions.items()) for host in one.hosts.values()): one for one in guesses
    }
    return list(by_divisions.values())


def _deployed(position: Position, given: Mapping[int, Placement]) -> Position:
    for seat, placement in given.items():
        position = position.with_host(seat, position.hosts[seat].reinforced(dict(placement)))
    return position


def _best(bare: Position, seat: int, pool: int, against: list[Position], judge: Judge, shifts: int) -> Placement:
    """Find the seat's best deployment, if the others' are as in one of the positions `against`."""

    def value(placement: Mapping[Hex, int]) -> float:
        host = bare.hosts[seat].reinforced(placement)
        return fmean(judge.value(position.with_host(seat, host), seat) for position in against)

    return placements(own_land(bare, seat), pool, value, min(_BATCHES, pool), shifts)[0][1]
