"""The expert computer player. Its work is bounded by a count of judged positions, so a seed gives one order."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from bot.computer.war import easy
from bot.computer.war.battles.bidding import mixed_bid
from bot.computer.war.expert import fighting
from bot.computer.war.expert.candidates import Candidate, endings, idleness, whole_turns
from bot.computer.war.expert.deploying import deployments
from bot.computer.war.expert.planning import WIDE
from bot.computer.war.expert.search import Search
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.rushes import pools_of
from bot.computer.war.judging.weights import WEIGHTS
from bot.computer.war.model.position import Position, position_of, seat_of
from bot.computer.war.model.turns import draft_of
from bot.computer.war.moves import Menu, order_for
from rules.war.decisions import Decision, pending
from rules.war.movement.action import moves_left
from rules.war.orders import Bid, Deploy, Order, Press
from rules.war.referee import decision_choices
from rules.war.views import SeatView

_MOVING, _RESTING, _FINISHING = (5, 2), (3, 2), (2,)
"""The candidates that are played on for a first round and for a second: in a turn in which it may move, in one in
which it may not, and for the rest of a Move action, which was thought about as it began."""
_BUDGET = 700  # positions for the lines of one decision, for each faction in the war
_MOST = 3000  # and in all
_ANSWERS = 3  # rounds of answering each other's deployments, in a duel


def decide(view: SeatView, seed: int, weights: Mapping[str, float] = WEIGHTS) -> Order:
    """Answer the seat's pending decision."""
    public, menu = view.public, decision_choices(view)
    decision = pending(public).get(view.faction)
    if public.battle and public.battle.in_air:
        return mixed_bid(view, menu.then(Bid), Random(seed))
    moving = decision is Decision.MOVE and moves_left(public, view.faction) > 0
    if not (moving or Press in menu.options or decision in (Decision.ACTION, Decision.DEPLOY, Decision.BID)):
        return easy.decide(view, seed)
    position = position_of(public)
    judge = Judge(position, weights)
    match decision:
        case Decision.BID:
            return fighting.bid(view, menu.then(Bid), position, judge, Random(seed))
        case Decision.DEPLOY:
            return _deploy(view, position, judge)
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
    chosen = list(islice(_different(found, menu), width))
    for quiet in (True, False):  # one turn that moves and one that does not, however they look at first sight
        best = islice(_different([one for one in found if isinstance(one.turn, Order) is quiet], menu), 1)
        chosen += [one for one in best if one not in chosen]
    choices = [(one.turn, one.outcomes, idleness(position, one.turn)) for one in chosen]
    return easy.first_order(view, menu, _search(position, position.turn, judge).best(choices, widths))


def _search(position: Position, seat: int, judge: Judge) -> Search:
    return Search(judge, seat, len(position.hosts), min(_MOST, _BUDGET * len(position.hosts)))


def _different(found: Iterable[Candidate], menu: Menu) -> Iterator[Candidate]:
    """Yield the candidates that the rules allow to begin, and of plans that end on the same hexes only the first."""
    seen = set()
    for one in found:
        if isinstance(one.turn, Order) or not one.turn:
            yield one
        elif (ends := frozenset(move.to for move in one.turn)) not in seen and order_for(menu, one.turn[0]):
            seen.add(ends)
            yield one


def _deploy(view: SeatView, position: Position, judge: Judge) -> Deploy:
    public, seat, factions = view.public, seat_of(view.public, view.faction), len(position.hosts)
    pools = pools_of(public)
    own, guesses = deployments(position, seat, pools, judge, _ANSWERS if factions <= 3 else 1)
    choices = []
    for placement in own:
        host = position.hosts[seat].reinforced(dict(placement))
        choices.append((placement, [(1 / len(guesses), one.with_host(seat, host)) for one in guesses], 0))
    return Deploy(view.faction, _search(position, seat, judge).best(choices, ()))
