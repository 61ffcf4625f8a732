"""Choose a deployment against several that the enemies might give."""

from collections.abc import Mapping
from statistics import fmean

from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.placing import own_land, placements
from bot.computer.war.judging.rushes import on_gates, rushes
from bot.computer.war.model.position import Position
from rules.core.board import Hex
from rules.war.orders import Placement

_BATCHES = 5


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
