"""A side in a simulated battle, and the plain way of bidding that the odds and the rollouts assume."""

from dataclasses import dataclass

from bot.computer.war.battles.estimate import MEAN_CARD, Side
from rules.core.limits import DECK
from rules.war.battle.bids import MAX_BID, cards_for
from rules.war.battle.rounds import Units

_BEST_CARD = max(DECK)


@dataclass(slots=True)
class Fighter:
    """One side with its hand known. It changes as the battle goes on."""

    divisions: int
    mechs: int
    character: bool
    power: int
    hand: list[int]
    extra_cards: int = 0  # that it may play
    fallen: bool = False  # destroyed, or in retreat

    def side(self) -> Side:
        return Side(self.divisions, self.mechs, self.character, self.power, len(self.hand))

    def playable(self) -> int:
        return min(len(self.hand), cards_for(self.divisions, self.mechs, self.character) + self.extra_cards)

    @property
    def units(self) -> Units:
        return self.divisions, self.mechs, self.character

    def reduce_to(self, left: Units) -> None:
        self.divisions, self.mechs, self.character = left
        self.fallen = not any(left)


def is_sure(own: Fighter, other: Fighter) -> bool:
    """Say whether a side can win the round whatever the other holds."""
    most = min(own.power, MAX_BID) + sum(sorted(own.hand, reverse=True)[: own.playable()])
    return most > min(other.power, MAX_BID) + _BEST_CARD * other.playable()


def plain_bid(own: Fighter, other: Fighter) -> tuple[int, list[int]]:
    """Bid all that can help: nothing beyond a sure kill, and one power in a round that is lost anyway."""
    own.hand.sort(reverse=True)
    power, cards = min(own.power, MAX_BID), own.hand[: own.playable()]
    most, their_power, their_cards = power + sum(cards), min(other.power, MAX_BID), other.playable()
    margins = own.divisions > 0 and other.divisions > 0
    spare = most - (their_power + _BEST_CARD * their_cards + (other.divisions if margins else 1))
    if spare > 0:
        while cards and cards[-1] <= spare:
            spare -= cards.pop()
        return max(0, power - spare), cards
    if most + (own.divisions if margins else 1) <= their_power + MEAN_CARD * their_cards - 1:
        return min(power, 1), []
    return power, cards
