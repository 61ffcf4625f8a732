"""The hard computer player, and the turns that it weighs."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import cycle, islice
from random import Random

from bot.computer.war import easy, worth
from bot.computer.war.battles.bidding import mixed_bid
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.rushes import pools_of, rushes
from bot.computer.war.judging.weights import WEIGHTS
from bot.computer.war.model.position import position_of, seat_of
from bot.computer.war.model.turns import Draft, Outcomes, after_moving, after_order, draft_of
from bot.computer.war.moves import Menu, Plan, Turn, order_for
from bot.computer.war.planning.appraisal import Appraisal
from bot.computer.war.planning.other_actions import other_actions, place
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.planning.plans import best_plans
from bot.computer.war.threats.gates import Approach
from bot.computer.war.threats.strikes import Reach
from bot.computer.war.worth import BOLD, HARD, SPOILING, WARY
from rules.core.board import NEIGHBOURS, Hex
from rules.core.factions import Unit
from rules.core.tree import Node, Spread
from rules.war.decisions import Decision, pending
from rules.war.movement.action import moves_left
from rules.war.orders import Bid, Deploy, Order, Pass, Produce
from rules.war.referee import decision_choices
from rules.war.state import Phase
from rules.war.views import SeatView

# The turns that the hard player weighs: the best by several styles, and the strikes at and around gates.

_PLANS = 3  # by its own style
_SPOILERS = 2
_SPOILING_COST = 2  # points, at first sight, against the best turn
_WORTH_A_TRY = 0.3  # the chance of winning a strike
_DANGER = 4  # points that a gate is expected to lose


def candidates(view: SeatView, menu: Menu, random: Random) -> dict[Turn, float]:
    """Map each candidate turn to its gain without looking ahead. An empty plan ends the movement under way."""
    if view.public.move and not moves_left(view.public, view.faction):
        return {(): 0}
    own, *others = (Outlook(view.public, view.faction, style) for style in (HARD, BOLD, WARY))
    if Deploy in menu.options:
        return dict.fromkeys(_placements(own, others, menu.then(Deploy)), 0)
    found: dict[Turn, float] = {(): 0} if view.public.move else dict(_other_actions(own, others, menu))
    if moves_left(view.public, view.faction):
        plans = [plan for _, plan in best_plans(own, menu, random)]
        ranked = list(_distinct(plans))[:_PLANS]
        ranked += [plan for outlook in others for _, plan in best_plans(outlook, menu, random, openings=2)[:1]]
        appraisal = Appraisal(own)
        found |= {plan: appraisal.gain(plan) for plan in _distinct([*ranked, *_strikes(own, menu)])}
        if len(found) > 1:
            found.pop(Pass(view.faction), None)
        found |= dict.fromkeys(_spoilers(view, menu, random), max(found.values()) - _SPOILING_COST)
    return found


def _other_actions(own: Outlook, others: list[Outlook], menu: Menu) -> Iterator[tuple[Order, float]]:
    """Yield the actions worth trying: only the best where it may move, and a pass only if that is best."""
    ranked = other_actions(own, menu)
    for gain, order in ranked[: 1 if moves_left(own.public, own.faction) else None]:
        if not isinstance(order, Pass) or order is ranked[0][1]:
            if isinstance(order, Produce) and not moves_left(own.public, own.faction):
                yield from ((placed, gain) for placed in _placements(own, others, menu.then(Produce)))
            yield order, gain


def _spoilers(view: SeatView, menu: Menu, random: Random) -> list[Plan]:
    """Find plans against an enemy close to victory. They gain little at first sight, but must be tried."""
    if not any(worth.is_close(view.public, enemy) for enemy in view.public.enemies(view.faction)):
        return []
    plans = best_plans(Outlook(view.public, view.faction, SPOILING), menu, random)
    return list(_distinct([plan for _, plan in plans]))[:_SPOILERS]


def _strikes(outlook: Outlook, menu: Menu) -> Iterator[Plan]:
    """Yield all-out moves onto an enemy's gate, an own gate in danger, or the enemy beside that."""
    public, faction, threatened = outlook.public, outlook.faction, _threatened(outlook)
    reach = Reach(public, faction, moves_left(public, faction))
    beside = {near for gate in threatened for near in NEIGHBOURS[gate] if near in outlook.foes}
    for target in sorted({*worth.enemy_gates(public, faction), *threatened, *beside}):
        if (plan := reach.plan(target)) and order_for(menu, plan[0]):
            foe, strike = outlook.foes.get(target), Approach(target, faction, reach.strike(target)[0], airship=False)
            if foe is None or strike.odds_against(public, foe, foe.force(target)).chance >= _WORTH_A_TRY:
                yield plan


def _threatened(outlook: Outlook) -> list[Hex]:
    guard, army = outlook.guard, outlook.army
    return [gate for gate in guard.stakes if guard.risk(army, gate, army.force(gate)) >= _DANGER]


def _placements(own: Outlook, others: list[Outlook], spread: Node) -> list[Order]:
    """List placements by each style; and, if gates are in danger, all on one of them and evenly on all."""
    assert isinstance(spread, Spread)
    found: list[Node] = [place(outlook, spread) for outlook in (own, *others)]
    if gates := [gate for gate in _threatened(own) if gate in spread.territories]:
        splits = (Counter(islice(cycle(some), spread.total)) for some in (gates, *([gate] for gate in gates)))
        found += [spread.then(tuple(sorted(split.items()))) for split in splits]
    return [order for order in found if isinstance(order, Order)]


def _distinct(plans: list[Plan]) -> Iterator[Plan]:
    """Yield the first of each set of plans that leave the board alike."""
    seen = []
    for plan in plans:
        changes: Counter[Hex] = Counter()
        for move in plan:
            for territory, change in move.changes:
                changes[territory] += change
        effect = changes, [(move.to, move.bombards) for move in plan if move.unit is Unit.AIRSHIP]
        if effect not in seen:
            seen.append(effect)
            yield plan


# The hard computer player: it judges the position after each of those turns, and mixes its bids.

_FIRST_SIGHT = 0.004  # the chance of winning that each point of a turn's gain at first sight counts for
_MISGIVING = 8  # the most points by which first sight counts against a turn


def decide(view: SeatView, seed: int) -> Order:
    """Answer the pending decision."""
    menu, random = decision_choices(view), Random(seed)
    match pending(view.public).get(view.faction):
        case Decision.BID:
            return mixed_bid(view, menu.then(Bid), random)
        case Decision.DEPLOY | Decision.ACTION | Decision.MOVE:
            return easy.first_order(view, menu, _best_turn(view, candidates(view, menu, random)))
        case _:
            return easy.decide(view, seed, HARD)


def _best_turn(view: SeatView, gains: dict[Turn, float]) -> Turn:
    if len(gains) == 1:
        return next(iter(gains))
    public, best = view.public, max(gains.values())
    position, seat = position_of(public), seat_of(public, view.faction)
    judge = Judge(position, WEIGHTS)
    guesses = rushes(position, seat, pools_of(public)) if public.phase is Phase.MOBILIZATION else []

    def outcomes(turn: Turn) -> Outcomes:
        if isinstance(turn, Deploy):
            host = position.hosts[seat].reinforced(dict(turn.placement))
            return [(1 / len(guesses), guess.with_host(seat, host)) for guess in guesses]
        if isinstance(turn, Order):
            return [(1, after_order(position, turn))]
        return after_moving(reduce(Draft.then, turn, draft_of(public, position)).position)

    return max(
        gains, key=lambda turn: judge.mean(outcomes(turn), seat) + _FIRST_SIGHT * max(-_MISGIVING, gains[turn] - best)
    )
