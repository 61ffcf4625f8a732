"""One battle fought many times over, with the cards that a seat cannot see dealt afresh each time."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bot.computer.combat import MEAN_CARD, Side
from rules.battle.bids import MAX_BID
from rules.battle.rounds import DRAW_FROM
from rules.imagining import unseen_cards
from rules.limits import DECK
from rules.orders import Bid
from rules.views import SeatView

_TRIALS = 400
_FOREGONE = 60  # trials that all end alike, after which there are no more
_ROUNDS = 1000  # in all the trials together, so that a long battle takes no longer than a short one
_BEST_CARD = max(DECK)


class Clash(NamedTuple):
    """A battle from some moment on. Abilities are applied, so a hand's size may differ from the view's by a scout."""

    attack: Side
    defence: Side
    attacking: bool  # the seat
    drawn: bool = False  # the cards of rule 6.3, for the first round
    sealed: Bid | None = None  # the seat's bid in that round
    extra_cards: tuple[int, int] = (0, 0)  # that the attacker and the defender may play
    in_air: bool = False


class Tally(NamedTuple):
    """How often the seat was left alone on the field, and the mean losses of divisions and mechs."""

    chance: float
    own_losses: float
    enemy_losses: float


@dataclass(slots=True)
class _Fighter:
    divisions: int
    mechs: int
    character: bool
    power: int
    hand: list[int]
    extra_cards: int
    fallen: bool = False

    def playable(self) -> int:
        return min(len(self.hand), self.mechs + self.character + (self.divisions > 0) + self.extra_cards)

    def suffer(self, divisions: int, *, beaten: bool) -> None:
        """Rules 6.6 and 6.8."""
        if self.divisions:
            self.divisions = max(0, self.divisions - divisions)
        elif beaten:
            self.mechs = max(0, self.mechs - 1)
        else:
            return
        self.fallen = not (self.divisions or self.mechs)


class _Trial:
    def __init__(self, view: SeatView, clash: Clash, unseen: list[int], random: Random) -> None:
        self._random, self._clash, self._stacked = random, clash, view.public.house_rules.stacked_attrition
        own, theirs = (clash.attack, clash.defence) if clash.attacking else (clash.defence, clash.attack)
        cards = sorted(unseen, key=lambda _: random.random())
        hand = list(view.hand)
        enemy_hand = [cards.pop() for _ in range(own.cards + theirs.cards - len(hand))]
        while len(hand) != own.cards:
            robbed, scout = (hand, enemy_hand) if len(hand) > own.cards else (enemy_hand, hand)
            scout.append(robbed.pop(random.randrange(len(robbed))))
        elsewhere = sum([army.hand_size for army in view.public.armies.values()]) - own.cards - theirs.cards
        self._deck, self._discards = cards[elsewhere:], list(view.public.discards)
        self.own = _Fighter(*own[:4], hand, clash.extra_cards[not clash.attacking])
        self.enemy = _Fighter(*theirs[:4], enemy_hand, clash.extra_cards[clash.attacking])
        self.rounds = 0

    def fight(self) -> None:
        clash = self._clash
        attack, defence = (self.own, self.enemy) if clash.attacking else (self.enemy, self.own)
        while not (attack.fallen or defence.fallen):
            for side in (attack, defence):
                if side.divisions >= DRAW_FROM and (self.rounds or not clash.drawn):
                    self._draw(side)
            bids = _bid(attack, defence), _bid(defence, attack)
            thrust, parry = self._pay(attack, *bids[0]), self._pay(defence, *bids[1])
            margin = abs(thrust - parry) if attack.divisions and defence.divisions else 0
            won = thrust > parry or (thrust == parry and (attack.mechs > 0 or clash.in_air))
            attack.suffer(1 if won else 1 + margin + self._stacked, beaten=not won)
            if won:
                defence.suffer(1 + margin, beaten=True)
            if parry if won else thrust:
                self._draw(defence if won else attack)
            self.rounds += 1

    def _pay(self, side: _Fighter, power: int, cards: list[int]) -> int:
        if (sealed := self._clash.sealed) and side is self.own and not self.rounds:
            power, cards = sealed.power, list(sealed.cards)
        side.power -= power
        for card in cards:
            side.hand.remove(card)
        self._discards += cards
        return power + sum(cards)

    def _draw(self, side: _Fighter) -> None:
        if not self._deck:
            self._deck, self._discards = self._discards, []
            self._random.shuffle(self._deck)
        if self._deck:
            side.hand.append(self._deck.pop())


def _bid(own: _Fighter, other: _Fighter) -> tuple[int, list[int]]:
    """All that can help: nothing beyond a sure kill, and a token in a round that is lost whatever it bids."""
    own.hand.sort(reverse=True)
    power, cards = min(own.power, MAX_BID), own.hand[: own.playable()]
    most, their_power, their_cards = power + sum(cards), min(other.power, MAX_BID), other.playable()
    margins = own.divisions > 0 and other.divisions > 0
    spare = most - (their_power + _BEST_CARD * their_cards + (other.divisions if margins else 1))
    if spare > 0:
        while cards and cards[-1] <= spare:
            spare -= cards.pop()
        return max(0, power - spare), cards
    doomed = most + (own.divisions if margins else 1) <= their_power + MEAN_CARD * their_cards - 1
    return (min(power, 1), []) if doomed and own.mechs > (not own.divisions) else (power, cards)


def tally(view: SeatView, clash: Clash) -> Tally:
    """The same view always gives the same figures."""
    random, unseen = Random(0), unseen_cards(view)
    trials = rounds = wins = own_left = enemy_left = 0
    while trials < _TRIALS and rounds < _ROUNDS and (trials < _FOREGONE or 0 < wins < trials):
        trial = _Trial(view, clash, unseen, random)
        trial.fight()
        trials, rounds, wins = trials + 1, rounds + trial.rounds, wins + (not trial.own.fallen)
        own_left += trial.own.divisions + trial.own.mechs
        enemy_left += trial.enemy.divisions + trial.enemy.mechs
    own, enemy = (clash.attack, clash.defence) if clash.attacking else (clash.defence, clash.attack)
    losses = own.divisions + own.mechs - own_left / trials, enemy.divisions + enemy.mechs - enemy_left / trials
    return Tally(wins / trials, *losses)
