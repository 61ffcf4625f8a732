"""The hard player's bid, drawn from a mixture that an opponent who knew it could hardly exploit."""

from collections import Counter
from random import Random

from bot.computer.style import HARD
from bot.computer.wagers import Round, Wager, sample_bids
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


def bid_mixture(view: SeatView, own: list[Wager], random: Random) -> Counter[Wager]:
    """Fictitious play: each side in turn gives its best answer to all that the other has bid so far."""
    round_ = Round(view, HARD)
    hands = [_wagers(view, round_, hand) for hand in _likely_hands(view, round_, random)]
    theirs = sorted({wager for hand in hands for wager in hand})
    rows = [[round_.worth(mine, other) - round_.cost(mine) + round_.cost(other) for other in theirs] for mine in own]
    columns = list(zip(*rows, strict=True))
    options = [[theirs.index(wager) for wager in hand] for hand in hands]
    gains, losses = [sum(row) / len(row) for row in rows], [0.0] * len(theirs)
    mixture: Counter[Wager] = Counter()
    for iteration in range(_ITERATIONS):
        best = max(range(len(own)), key=gains.__getitem__)
        mixture[own[best]] += iteration >= _WARMING
        losses = [loss + more for loss, more in zip(losses, rows[best], strict=True)]
        for option in options:
            answer = min(option, key=losses.__getitem__)
            gains = [gain + more for gain, more in zip(gains, columns[answer], strict=True)]
    return +mixture


def _likely_hands(view: SeatView, round_: Round, random: Random) -> list[list[int]]:
    """The cards that the opponent could play, the highest first."""
    unseen, held = unseen_cards(view), view.public.armies[round_.opponent].hand_size
    limit = card_limit(view.public, round_.opponent)
    hands = sorted((sorted(random.sample(unseen, held), reverse=True)[:limit] for _ in range(_IMAGINED)), key=sum)
    return [hands[int(quantile * _IMAGINED)] for quantile in _HANDS]


def _wagers(view: SeatView, round_: Round, hand: list[int]) -> list[Wager]:
    powers = range(power_limit(view.public.armies[round_.opponent]) + 1)
    return [Wager(power, cards, power + sum(hand[:cards])) for power in powers for cards in range(len(hand) + 1)]
