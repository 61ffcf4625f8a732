"""The hard computer player: it tries its best turns in imagined wars, and mixes its bids."""

from random import Random
from statistics import fmean

from bot.computer.war import easy
from bot.computer.war.battles.bid_equilibrium import mixed_bid
from bot.computer.war.hard.candidates import candidates
from bot.computer.war.hard.rollout import rollout
from bot.computer.war.moves import Menu, Turn
from bot.computer.war.style import HARD
from rules.war.decisions import Decision, pending
from rules.war.orders import Bid, Order
from rules.war.referee import decision_choices
from rules.war.state import Phase
from rules.war.views import SeatView

_ROUNDS = 2  # how far it looks: nobody moves twice running, so two rounds hold every enemy's reply
_TURNS = 45  # imagined for the first try of all candidates, and again for those that are close
_FEWEST = 5  # candidates, however many turns each takes
_TRIES = 10  # of one candidate, at most
_GAMBLE = 5  # tries before it believes that a turn wins the war
_CLEAR = 0.06  # a lead after which it tries no more
_FIRST_SIGHT = 0.008  # the chance of winning that each point of a turn's gain at first sight counts for
_MISGIVING = 8  # the most points by which first sight counts against a turn


def decide(view: SeatView, seed: int) -> Order:
    """Answer the pending decision. Work is bounded by a count of imagined turns, so a seed gives one order."""
    menu, random = decision_choices(view), Random(seed)
    match pending(view.public).get(view.faction):
        case Decision.BID:
            return mixed_bid(view, menu.then(Bid), random)
        case Decision.DEPLOY | Decision.ACTION | Decision.MOVE:
            return easy.first_order(view, menu, _best_turn(view, menu, random))
        case _:
            return easy.decide(view, seed, HARD)


def _best_turn(view: SeatView, menu: Menu, random: Random) -> Turn:
    """Try all candidates on the same imagined cards, and retry the leader in case luck has flattered it."""
    gains, replies = candidates(view, menu, random), _replies(view)
    best, seeds = max(gains.values()), [random.getrandbits(64) for _ in range(_TRIES)]
    ranked = sorted(gains, key=gains.__getitem__, reverse=True)[: max(_FEWEST, _TURNS // replies)]
    if len(ranked) == 1:
        return ranked[0]
    tried = {turn: [rollout(view, turn, replies, seeds[0])] for turn in ranked}

    def promise(turn: Turn) -> float:
        return fmean(tried[turn]) + _FIRST_SIGHT * max(-_MISGIVING, gains[turn] - best)

    def try_again(turn: Turn) -> None:
        if len(tried[turn]) < _TRIES:
            tried[turn].append(rollout(view, turn, replies, seeds[len(tried[turn])]))

    width, budget = len(ranked), _TURNS
    while True:
        ranked.sort(key=promise, reverse=True)
        leader, width = ranked[0], max(2, (width + 1) // 2)
        tries, lead = len(tried[leader]), promise(leader) - promise(ranked[1])
        if tries == 1 or (tries < _GAMBLE and max(tried[leader]) >= 1):
            try_again(leader)
        elif lead < _CLEAR and tries < _TRIES and (budget := budget - replies * width) >= 0:
            for turn in ranked[:width]:
                try_again(turn)
        else:
            return leader


def _replies(view: SeatView) -> int:
    """Count the turns to imagine after its own. A deployment is followed by whole rounds and one more turn."""
    return _ROUNDS * len(view.public.survivors()) + (1 if view.public.phase is Phase.MOBILIZATION else -1)
