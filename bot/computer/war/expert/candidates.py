"""The turns that a faction might play in a position, each with what it leads to and its value at first sight."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.computer.war.expert.options import Trip
from bot.computer.war.expert.planning import WIDE, Breadth, best_plans
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.placing import own_land, placements
from bot.computer.war.model import turns
from bot.computer.war.model.position import Host, Position
from bot.computer.war.model.turns import Draft, Outcomes
from bot.computer.war.moves import Turn
from rules.core.board import Hex
from rules.core.factions import Action
from rules.war.actions import BOLSTER_COST, PRODUCE_COST, PRODUCE_DIVISIONS
from rules.war.orders import Bolster, Gain, Order, Pass, Produce

_IDLE = 0.015
_PLACEMENTS = 3  # the best so many are candidates, in a turn that cannot be a Move


class Candidate(NamedTuple):
    """A turn, or the rest of one."""

    value: float
    turn: Turn
    outcomes: Outcomes


def whole_turns(position: Position, judge: Judge, breadth: Breadth, poor: set[Trip]) -> list[Candidate]:
    """List the turns of the faction that is to play, the best first. For `poor`, see `best_plans`."""
    seat, host = position.turn, position.hosts[position.turn]
    moving = host.may(Action.MOVE)
    found = []
    for order in _quiet_turns(position, judge, thorough=breadth is WIDE, moving=moving):
        after = turns.after_order(position, order)
        found.append(Candidate(judge.value(after, seat) - idleness(position, order), order, [(1, after)]))
    if moving:
        found += _moves(Draft(position, host.kit.allowance), judge, breadth, poor)
    return sorted(found, key=lambda one: -one.value)


def idleness(position: Position, turn: Turn) -> float:
    """Give what is held against a turn that could move and does not. A threat looks as good put off as carried out."""
    return _IDLE * (isinstance(turn, Order) and position.hosts[position.turn].may(Action.MOVE))


def endings(draft: Draft, judge: Judge, breadth: Breadth) -> list[Candidate]:
    """List the ways to end a Move action, the best first. An empty plan moves no more."""
    outcomes = turns.after_moving(draft.position)
    found = [Candidate(judge.mean(outcomes, draft.position.turn), (), outcomes), *_moves(draft, judge, breadth, set())]
    return sorted(found, key=lambda one: -one.value)


def _moves(draft: Draft, judge: Judge, breadth: Breadth, poor: set[Trip]) -> list[Candidate]:
    return [Candidate(one.value, one.draft.plan, one.outcomes) for one in best_plans(draft, judge, breadth, poor)]


def _quiet_turns(position: Position, judge: Judge, *, thorough: bool, moving: bool) -> Iterator[Order]:
    seat, host = position.turn, position.hosts[position.turn]
    faction = host.kit.faction
    yield Pass(faction)
    if host.may(Action.BOLSTER) and host.coins >= BOLSTER_COST:
        yield Bolster(faction, "power")
        yield Bolster(faction, "cards")
    if moving and position.rules.gain_coins:
        yield Gain(faction)
    if host.may(Action.PRODUCE) and host.coins >= PRODUCE_COST and host.pool and (land := own_land(position, seat)):
        found = placements(
            land if thorough else _posts(host, land),
            min(PRODUCE_DIVISIONS, host.pool),
            lambda placement: judge.value(turns.produced(position, placement), seat),
            batches=1 if moving and not thorough else min(2, host.pool),
            shifts=2 * thorough,
        )
        different = {tuple(place for place, _ in placement): placement for _, placement in reversed(found)}
        best = [placement for _, placement in found if placement in different.values()]
        for placement in best[: _PLACEMENTS if thorough and not moving else 1]:
            yield Produce(faction, placement)


def _posts(host: Host, land: list[Hex]) -> list[Hex]:
    """Keep the land where new divisions are most often wanted: gates, carriers and the largest force."""
    layout = host.layout
    largest = max(land, key=lambda place: layout.divisions.get(place, 0))
    return [place for place in land if place in (largest, layout.airship, *layout.mechs, *host.kit.gates)]
