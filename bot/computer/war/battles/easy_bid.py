"""The easy player's bid: the one that does best against a few habits that the opponent might have."""

from random import Random

from bot.computer.war.battles.bid_payoffs import BidSize, RoundPayoffs, sample_bids
from bot.computer.war.battles.estimate import MEAN_CARD
from bot.computer.war.style import EASY
from rules.core.factions import Faction
from rules.core.limits import DECK
from rules.core.tree import Node
from rules.war.battle.bids import card_limit, power_limit
from rules.war.orders import Bid
from rules.war.state import PublicView
from rules.war.views import SeatView

_WHIM = 0.08  # the most that chance adds to the worth of a bid that may win
_HABITS = ((1.0, max(DECK), 0.15), (1.0, MEAN_CARD, 0.5), (0.5, MEAN_CARD, 0.2), (0.0, 0, 0.15))
"""The share of its power and cards that an opponent bids, the value of each card, and how often."""


def best_bid(view: SeatView, powers: Node, random: Random) -> Bid:
    payoffs, bids = RoundPayoffs(view, EASY), sample_bids(powers)
    guesses = habits(view.public, payoffs.opponent).items()

    def appeal(own: BidSize) -> float:
        whim = _WHIM * random.random() * sum([share for theirs, share in guesses if own.total > theirs.total])
        return sum([share * payoffs.worth(own, theirs) for theirs, share in guesses]) - payoffs.cost(own) + whim

    return bids[max(bids, key=appeal)]


def habits(public: PublicView, opponent: Faction) -> dict[BidSize, float]:
    """Guess the opponent's likely bids, each with its share."""
    army = public.armies[opponent]
    most_power, most_cards = power_limit(army), min(army.hand_size, card_limit(public, opponent))
    guesses: dict[BidSize, float] = {}
    for effort, card, share in _HABITS:
        power, cards = round(effort * most_power), round(effort * most_cards)
        guess = BidSize(power, cards, power + round(cards * card))
        guesses[guess] = guesses.get(guess, 0) + share
    return guesses
