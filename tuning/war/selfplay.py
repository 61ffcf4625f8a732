"""Duels between two quick experts, played by the real rules and recorded as features."""

from collections.abc import Mapping, Sequence
from operator import sub
from random import Random
from typing import NamedTuple

from bot.computer.war import easy
from bot.computer.war.expert.candidates import whole_turns
from bot.computer.war.expert.deploying import deployments
from bot.computer.war.expert.planning import NARROW
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.features import perils, standing
from bot.computer.war.judging.rushes import pools_of
from bot.computer.war.model.position import Position, position_of, seat_of
from rules import Faction, HouseRules, apply, begin, pending, seat_view
from rules.core.house_rules import PRESETS
from rules.files.quick_start import Deal, quick_start
from rules.war.decisions import Decision
from rules.war.orders import Deploy, Order
from rules.war.state import Phase, PublicView, State
from tuning.war.emphasis import GROUPS, SPREAD, stressed
from tuning.war.playing import played

_LAST_ROUND = 15  # after which a duel is left unfinished
_WHIMS = 0.04  # the share of turns that are drawn from the best few
_FEW = 12
_RULES = (HouseRules(),) * 8 + (PRESETS["short"], PRESETS["campaign"])
_DEALS = (Deal.EVEN, Deal.EVEN, Deal.HISTORICAL)


class Duel(NamedTuple):
    """The first seat's features less the second's as each turn began, and the first seat's share of the win."""

    positions: list[list[float]]
    result: float | None  # None if it is unfinished
    lead: list[float]  # by how much the first seat stressed each group of weights more


def duel(weights: Mapping[str, float], seed: str) -> Duel:
    random = Random(seed)
    stresses = [[round(random.gauss(0, SPREAD), 3) for _ in GROUPS] for _ in range(2)]
    tempers, lead = [stressed(weights, stress) for stress in stresses], list(map(sub, *stresses))
    state, positions = mobilized(tempers, random), []
    while not (public := state.public).result and public.round <= _LAST_ROUND:
        position = position_of(public)
        positions.append(difference(position))
        found = whole_turns(position, Judge(position, tempers[position.turn]), NARROW, set())
        state = played(state, public.turn, (random.choice(found[:_FEW]) if random.random() < _WHIMS else found[0]).turn)
    return Duel(positions, share_of_first(public), lead)


def mobilized(tempers: Sequence[Mapping[str, float]], random: Random) -> State:
    """Deal a duel, and play its mobilization with each seat's weights."""
    file = quick_start(
        random.sample(list(Faction), 2), random.choice(_RULES), random.getrandbits(63), random.choice(_DEALS)
    )
    state = begin(file.model_copy(update={"seed": random.getrandbits(63)})).state
    while state.public.phase is Phase.MOBILIZATION:
        state = apply(state, _mobilize(state, tempers, random)).state
    return state


def share_of_first(public: PublicView) -> float | None:
    """Give the first seat's share of the win, if the duel is over."""
    if not public.result:
        return None
    return float(public.result.winner is public.turn_order[0]) if public.result.winner else 0.5


def sides(position: Position) -> list[list[float]]:
    """Give each seat's features."""
    return [
        [round(float(one), 3) for one in (*standing(position, seat), *peril)]
        for seat, peril in enumerate(perils(position, 0, 1))
    ]


def difference(position: Position) -> list[float]:
    return [round(own - theirs, 4) for own, theirs in zip(*sides(position), strict=True)]


def _mobilize(state: State, tempers: Sequence[Mapping[str, float]], random: Random) -> Order:
    """Deploy as the expert would at first sight, or for variety as the easy player."""
    public, (faction, decision) = state.public, next(iter(pending(state.public).items()))
    if decision is not Decision.DEPLOY or random.random() < 1 / 3:
        return easy.decide(seat_view(state, faction), 0)
    position, seat = position_of(public), seat_of(public, faction)
    pools = pools_of(public)
    return Deploy(faction, deployments(position, seat, pools, Judge(position, tempers[seat]), 1, shifts=0)[0][0])
