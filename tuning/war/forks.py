"""Duels between two quick experts in which some turns are also played another way, and on for a while from there."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from bot.computer.war.expert.candidates import Candidate, whole_turns
from bot.computer.war.expert.planning import NARROW
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.position import position_of
from bot.computer.war.moves import Turn
from rules.war.orders import Order
from rules.war.state import State
from tuning.war.playing import played
from tuning.war.selfplay import mobilized, share_of_first, sides

_LAST_ROUND = 14  # after which a duel is left unfinished
BRANCH_TURNS = 5
_FORKS = 0.4, 0.1  # the share of turns with a branch: of those that may be a Move, and of the others
_NEXT_BEST = 0.22  # the chance that a branch takes the next candidate, of those that it has not passed over


class Line(NamedTuple):
    """Some turns of a duel: both seats' features as each began, and the first seat's share of the win if it ended."""

    start: int  # the turns before it
    positions: list[list[list[float]]]
    result: float | None


def forked_duel(weights: Mapping[str, float], seed: str) -> list[Line]:
    """Give the duel itself, and then its branches. Each begins just after the turn that was played otherwise."""
    random, forks = Random(seed), list[tuple[int, State]]()
    state, positions = mobilized([weights, weights], random), list[list[list[float]]]()
    while not state.public.result and state.public.round <= _LAST_ROUND:
        found, luck = _turns(state, weights, positions), f"{seed} {len(positions)}"
        resting = all(isinstance(one.turn, Order) for one in found)
        if random.random() < _FORKS[resting] and (other := _another(found, random)):
            forks.append((len(positions), played(state, state.public.turn, other, Random(luck))))
        state = played(state, state.public.turn, found[0].turn, Random(luck))
    return [Line(0, positions, share_of_first(state.public)), *(_branch(*fork, weights, seed) for fork in forks)]


def _branch(start: int, state: State, weights: Mapping[str, float], seed: str) -> Line:
    positions: list[list[list[float]]] = []
    while not state.public.result:
        if len(positions) == BRANCH_TURNS - 1:
            return Line(start, [*positions, sides(position_of(state.public))], None)
        best = _turns(state, weights, positions)[0].turn
        state = played(state, state.public.turn, best, Random(f"{seed} {start + len(positions)}"))
    return Line(start, positions, share_of_first(state.public))


def _turns(state: State, weights: Mapping[str, float], positions: list[list[list[float]]]) -> list[Candidate]:
    """Add the position to those of a line, and list its turns, the best first."""
    position = position_of(state.public)
    positions.append(sides(position))
    return whole_turns(position, Judge(position, weights), NARROW, set())


def _another(found: list[Candidate], random: Random) -> Turn | None:
    """Draw one of the next best turns, but none that only ends on hexes on which a better one does."""
    others: list[Turn] = []
    ends: list[set[str]] = []
    for turn in (one.turn for one in found):
        reached = set() if isinstance(turn, Order) else {move.to for move in turn}
        if not any(reached and reached <= earlier for earlier in ends):
            others.append(turn)
            ends.append(reached)
    weights = [(1 - _NEXT_BEST) ** place for place in range(1, len(others))]
    return random.choices(others[1:], weights)[0] if weights else None
