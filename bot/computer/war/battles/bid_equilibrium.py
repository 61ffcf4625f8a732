"""The hard player's bid, drawn from a mixture that an opponent who knew it could hardly exploit."""

from collections import Counter
from random import Random

from bot.computer.war.battles.bid_payoffs import BidSize, RoundPayoffs, sample_bids
from bot.computer.war.style import HARD
from rules.core.tree import Node
from rules.war.battle.bids import card_limit, power_limit
from rules.war.imagining import unseen_cards
from rules.war.orders import Bid
from rules.war.views import SeatView

_HANDS = (0.12, 0.5, 0.88)  # a poor, a middling and a good hand for the opponent, as quantiles of the imagined ones
_IMAGINED = 24
_ITERATIONS = 120
_WARMING = 20  # iterations that do not count towards the mixture


def mixed_bid(view: SeatView, powers: Node, random: Random) -> Bid:
    bids = sample_bids(powers)
    mixture = bid_mixture(view, list(bids), random)
    return bids[random.choices(list(mixture), list(mixture.values()))[0]]


def bid_mixture(view: SeatView, own: list[BidSize], random: Random) -> Counter[BidSize]:
    """Approach the equilibrium by fictitious play: each side in turn best answers all of the other's bids so far."""
    payoffs = RoundPayoffs(view, HARD)
    hands = [_bid_sizes(view, payoffs, hand) for hand in _likely_hands(view, payoffs, random)]
    theirs = sorted({bid_size for hand in hands for bid_size in hand})
    rows = [[payoffs.worth(mine, other) - payoffs.cost(mine) + payoffs.cost(other) for other in theirs] for mine in own]
    columns = list(zip(*rows, strict=True))
    options = [[theirs.index(bid_size) for bid_size in hand] for hand in hands]
    gains, losses = [sum(row) / len(row) for row in rows], [0.0] * len(theirs)
    mixture: Counter[BidSize] = Counter()
    for iteration in range(_ITERATIONS):
        best = max(range(len(own)), key=gains.__getitem__)
        mixture[own[best]] += iteration >= _WARMING
        losses = [loss + more for loss, more in zip(losses, rows[best], strict=True)]
        for option in options:
            answer = min(option, key=losses.__getitem__)
            gains = [gain + more for gain, more in zip(gains, columns[answer], strict=True)]
    return +mixture


def _likely_hands(view: SeatView, payoffs: RoundPayoffs, random: Random) -> list[list[int]]:
    """Imagine a poor, a middling and a good set of cards for the opponent to play, each highest first."""
    unseen, held = unseen_cards(view), view.public.armies[payoffs.opponent].hand_size
    limit = card_limit(view.public, payoffs.opponent)
    hands = sorted((sorted(random.sample(unseen, held), reverse=True)[:limit] for _ in range(_IMAGINED)), key=sum)
    return [hands[int(quantile * _IMAGINED)] for quantile in _HANDS]


def _bid_sizes(view: SeatView, payoffs: RoundPayoffs, hand: list[int]) -> list[BidSize]:
    powers = range(power_limit(view.public.armies[payoffs.opponent]) + 1)
    return [BidSize(power, cards, power + sum(hand[:cards])) for power in powers for cards in range(len(hand) + 1)]
