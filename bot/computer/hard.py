"""The hard computer player: it tries its best turns in imagined wars, and mixes its bids."""

from random import Random
from statistics import fmean

from bot.computer import easy
from bot.computer.candidates import candidates
from bot.computer.foresight import outcome
from bot.computer.mixing import mixed_bid
from bot.computer.moves import Menu, Turn
from bot.computer.style import HARD
from rules.decisions import Decision, pending
from rules.orders import Bid, Order
from rules.referee import decision_choices
from rules.views import SeatView

_ROUNDS = 2  # how far it looks: nobody moves twice running, so two rounds hold every enemy's reply
_TURNS = 50  # imagined for the first try of all candidates, and again for all further tries
_FEWEST = 5  # candidates, however many turns each takes
_TRIES = 4  # of one candidate, at most
_CLEAR = 0.06  # a lead after which it tries no more
_FIRST_SIGHT = 0.008  # the chance of winning that each point of a turn's gain at first sight counts for
_MISGIVING = 8  # the most points by which first sight counts against a turn


def decide(view: SeatView, seed: int) -> Order:
    """Its work is bounded by a count of imagined turns, never by a clock, so a seed always gives the same order."""
    menu, random = decision_choices(view), Random(seed)
    match pending(view.public).get(view.faction):
        case Decision.BID:
            return mixed_bid(view, menu.then(Bid), random)
        case Decision.DEPLOY | Decision.ACTION | Decision.MOVE:
            return easy.first_order(view, menu, _best_turn(view, menu, random))
        case _:
            return easy.decide(view, seed, HARD)


def _best_turn(view: SeatView, menu: Menu, random: Random) -> Turn:
    """All candidates meet the same imagined cards. After each try the worse half is dropped."""
    gains = candidates(view, menu, random)
    best, replies, budget = max(gains.values()), _ROUNDS * len(view.public.survivors()) - 1, _TURNS
    tried: dict[Turn, list[float]] = {turn: [] for turn in gains}

    def promise(turn: Turn) -> float:
        return fmean(tried[turn]) + _FIRST_SIGHT * max(-_MISGIVING, gains[turn] - best)

    left = sorted(gains, key=gains.__getitem__, reverse=True)[: max(_FEWEST, _TURNS // replies)]
    for _ in range(_TRIES if len(left) > 1 else 0):
        seed = random.getrandbits(64)
        for turn in left:
            tried[turn].append(outcome(view, turn, replies, seed))
        left = sorted(left, key=promise, reverse=True)[: max(2, (len(left) + 1) // 2)]
        if (budget := budget - replies * len(left)) < 0 or promise(left[0]) - promise(left[1]) > _CLEAR:
            break
    return left[0]
