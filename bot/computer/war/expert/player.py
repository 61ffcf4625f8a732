"""The expert computer player. Its work is bounded by a count of judged positions, so a seed gives one order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from bot.computer.war import easy
from bot.computer.war.battles.bidding import mixed_bid
from bot.computer.war.expert import fighting
from bot.computer.war.expert.candidates import Candidate, endings, idleness, whole_turns
from bot.computer.war.expert.deploying import deployment
from bot.computer.war.expert.planning import WIDE
from bot.computer.war.expert.search import Search
from bot.computer.war.expert.weights import WEIGHTS
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.rushes import pools_of
from bot.computer.war.model.position import Position, position_of, seat_of
from bot.computer.war.model.turns import draft_of
from bot.computer.war.moves import Menu, Turn, order_for
from rules.core.board import Hex
from rules.war.decisions import Decision, pending
from rules.war.movement.action import moves_left
from rules.war.orders import Bid, Deploy, Order, Press
from rules.war.referee import decision_choices
from rules.war.views import SeatView

_MOVING, _RESTING, _FINISHING = (6, 2), (3, 2), (3,)
"""The candidates that are played on for a first round and for a second: in a turn in which it may move, in one in
which it may not, and for the rest of a Move action, which was thought about as it began."""
_BUDGET = 900  # positions for the lines of one decision, for each faction in the war
_MOST = 3000  # and in all
_EDGE = 0.8  # the log-odds by which it expects to outplay the others, so that it does not stake an even war on a toss


def decide(view: SeatView, seed: int, weights: Mapping[str, float] = WEIGHTS) -> Order:
    """Answer the seat's pending decision."""
    public, menu = view.public, decision_choices(view)
    decision = pending(public).get(view.faction)
    if public.battle and public.battle.in_air:
        return mixed_bid(view, menu.then(Bid), Random(seed))
    moving = decision is Decision.MOVE and moves_left(public, view.faction) > 0
    if not (moving or Press in menu.options or decision in (Decision.ACTION, Decision.DEPLOY, Decision.BID)):
        return easy.decide(view, seed)
    position, seat = position_of(public, {view.faction: view.hand}), seat_of(public, view.faction)
    judge = Judge(position, weights, {seat: _EDGE})
    match decision:
        case Decision.BID:
            return fighting.bid(view, menu.then(Bid), position, judge, Random(seed))
        case Decision.DEPLOY:
            return Deploy(view.faction, deployment(position, seat, pools_of(public), judge))
        case Decision.ACTION | Decision.MOVE:
            return _act(view, menu, position, judge)
        case _:
            return fighting.press_or_retreat(view, position, judge)


def _act(view: SeatView, menu: Menu, position: Position, judge: Judge) -> Order:
    public = view.public
    found = (
        endings(draft_of(public, position), judge, WIDE) if public.move else whole_turns(position, judge, WIDE, set())
    )
    width, *widths = _FINISHING if public.move else _MOVING if moves_left(public, view.faction) else _RESTING
    chosen = list(islice(_varied(_different(found, menu), (width + 1) // 2), width))
    for quiet in (True, False):  # one turn that moves and one that does not, however they look at first sight
        best = islice(_different([one for one in found if isinstance(one.turn, Order) is quiet], menu), 1)
        chosen += [one for one in best if one not in chosen]
    choices = [(_opening(one.turn), one.outcomes, idleness(position, one.turn)) for one in chosen]
    search = Search(judge, position.turn, len(position.hosts), min(_MOST, _BUDGET * len(position.hosts)))
    return easy.first_order(view, menu, search.best(choices, widths))


def _opening(turn: Turn) -> Turn:
    """Give as much of a turn as is decided now."""
    return turn if isinstance(turn, Order) else turn[:1]


def _varied(found: Iterable[Candidate], most: int) -> Iterator[Candidate]:
    """Yield no more than so many plans with a move to any one hex, in case that move is worse than it looks."""
    taken: Counter[Hex] = Counter()
    for one in found:
        ends = set() if isinstance(one.turn, Order) else {move.to for move in one.turn}
        if all(taken[place] < most for place in ends):
            taken.update(ends)
            yield one


def _different(found: Iterable[Candidate], menu: Menu) -> Iterator[Candidate]:
    """Yield the candidates that the rules allow to begin, and of plans that end on the same hexes only the first."""
    seen = set()
    for one in found:
        if isinstance(one.turn, Order) or not one.turn:
            yield one
        elif (ends := frozenset(move.to for move in one.turn)) not in seen and order_for(menu, one.turn[0]):
            seen.add(ends)
            yield one
