"""Simulate a battle many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeAlias

from bot.computer.war.battles.bidding import SimulatedBidder
from bot.computer.war.battles.estimate import MEAN_CARD, Side, estimate, gain_of
from bot.computer.war.worth import EASY
from rules.core.combat import MAX_BID
from rules.core.conduct import Conduct
from rules.core.position.limits import DECK, MAX_POWER
from rules.war.battle.bids import cards_for
from rules.war.battle.rounds import DRAW_FROM, Units, survivors
from rules.war.battle.ships import ships_result
from rules.war.lookahead.imagining import unseen_cards
from rules.war.orders import Bid
from rules.war.views import SeatView

# A side in a simulated battle, and the plainest way of bidding.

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


# Simulate one battle many times, dealing the cards that a seat cannot see afresh each time.

_BLUNT = 0.12  # how often a side on the ground bids without weighing what that costs
_SAVES = 0.3  # how often such a bid is only a random part of all that could help
_SPENT = 1.15  # how much rarer a card is in a hand than the next lower one: players spend their best
_WEIGHED = 22  # kinds of round in which bids are weighed, which is slow; those met first are the commonest
_TRIALS = 200
_FOREGONE = 60  # trials that all end alike, after which there are no more
_ROUNDS = 400  # in all the trials together, so that a long battle takes no longer than a short one


_Bidders: TypeAlias = dict[tuple[Side, Side, bool], SimulatedBidder]
"""A bidder for each kind of round that the trials have met: its side, the other side, and whether it attacks."""


class Means(NamedTuple):
    """What a side is left with after a battle: the change in its power since now, and its hand."""

    power: int
    hand: tuple[int, ...]


class Choice(NamedTuple):
    """The seat's plan, if it has one, and some outcomes of the turn's earlier battles for it and for the enemy."""

    conduct: Conduct | None = None
    own: Sequence[Means] = ()
    enemy: Sequence[Means] = ()


class BattleStart(NamedTuple):
    """A battle from some moment on. Abilities are applied, so a hand's size may differ from the view's by a scout."""

    attack: Side
    defence: Side
    attacking: bool  # the seat
    stakes: tuple[float, float] = (0, 0)  # what hangs on it for the attacker and the defender
    drawn: bool = False  # the cards of rule 6.3, for the first round
    sealed: Bid | None = None  # the seat's bid in that round
    extra_cards: tuple[int, int] = (0, 0)  # that the attacker and the defender may play
    in_air: bool = False
    choice: Choice = Choice()
    round: int = 1  # the number of the first round
    pressing: bool = False  # the attacker has yet to say whether there is one


class BattleResults(NamedTuple):
    """How often the seat was left alone on the field, and the mean losses of divisions and mechs."""

    chance: float
    own_losses: float
    enemy_losses: float
    left: tuple[list[Means], list[Means]]  # to the seat and to the enemy, in each trial


class _SimulatedBattle:
    def __init__(
        self, view: SeatView, clash: BattleStart, unseen: list[int], random: Random, bidders: _Bidders
    ) -> None:
        self._bidders = bidders
        self._random, self._clash, self._stacked = random, clash, view.public.house_rules.stacked_attrition
        own, theirs = (clash.attack, clash.defence) if clash.attacking else (clash.defence, clash.attack)
        cards = sorted(unseen, key=lambda card: random.random() ** _SPENT**card)
        hand = list(view.hand)
        enemy_hand = [cards.pop() for _ in range(own.cards + theirs.cards - len(hand))]
        while len(hand) != own.cards:
            robbed, scout = (hand, enemy_hand) if len(hand) > own.cards else (enemy_hand, hand)
            scout.append(robbed.pop(random.randrange(len(robbed))))
        elsewhere = sum([army.hand_size for army in view.public.armies.values()]) - own.cards - theirs.cards
        self._deck, self._discards = cards[: len(cards) - elsewhere], list(view.public.discards)
        self.own = Fighter(*own[:4], hand, clash.extra_cards[not clash.attacking])
        self.enemy = Fighter(*theirs[:4], enemy_hand, clash.extra_cards[clash.attacking])
        self.rounds, self._unseen, self._powers = 0, unseen, (own.power, theirs.power)
        for side, earlier in ((self.own, clash.choice.own), (self.enemy, clash.choice.enemy)):
            if earlier:
                change, left = random.choice(earlier)
                side.power, side.hand = max(0, min(MAX_POWER, side.power + change)), list(left)

    def means(self) -> tuple[Means, Means]:
        own, enemy = self.own, self.enemy
        return Means(own.power - self._powers[0], tuple(own.hand)), Means(
            enemy.power - self._powers[1], tuple(enemy.hand)
        )

    def fight(self) -> None:
        clash = self._clash
        attack, defence = (self.own, self.enemy) if clash.attacking else (self.enemy, self.own)
        if clash.pressing and clash.attacking and clash.choice.conduct:
            attack.fallen = not self._presses(attack, defence)
        while not (attack.fallen or defence.fallen):
            for side in (attack, defence):
                if side.divisions >= DRAW_FROM and (self.rounds or not clash.drawn):
                    self._draw(side)
            bids = self._bid(attack, defence), self._bid(defence, attack)
            thrust, parry = self._pay(attack, *bids[0]), self._pay(defence, *bids[1])
            won = self._settle(attack, defence, thrust - parry)
            if parry if won else thrust:
                self._draw(defence if won else attack)
            self.rounds += 1
            if not (attack.fallen or defence.fallen):
                attack.fallen = not self._presses(attack, defence)

    def _settle(self, attack: Fighter, defence: Fighter, lead: int) -> bool:
        """Apply a round's losses, and say whether the attacker won it."""
        if self._clash.in_air:
            won, _ = ships_result(lead)
            attack.fallen, defence.fallen = not won, won
            return won
        won, attackers, defenders = survivors(attack.units, defence.units, lead, self._stacked)
        attack.reduce_to(attackers)
        defence.reduce_to(defenders)
        return won

    def _presses(self, attack: Fighter, defence: Fighter) -> bool:
        if (conduct := self._clash.choice.conduct) and attack is self.own:
            means = attack.power, len(attack.hand)
            return not conduct.retreats(
                attack.units[:2], defence.units[:2], means, lambda: self._may_pay(attack, defence)
            )
        return self._may_pay(attack, defence)

    def _may_pay(self, attack: Fighter, defence: Fighter) -> bool:
        odds = estimate(attack.side(), defence.side(), self._stacked)
        return odds.chance > 0 and gain_of(odds, self._clash.stakes[0], EASY) > 0

    def _bid(self, own: Fighter, other: Fighter) -> tuple[int, list[int]]:
        """Bid as the seat has sealed, or by its plan, or else as any side is assumed to."""
        clash = self._clash
        if own is self.own and clash.sealed and not self.rounds:
            return clash.sealed.power, list(clash.sealed.cards)
        if own is not self.own or not clash.choice.conduct:
            blunt = self._random.random() < _BLUNT
            return self._blunt_bid(own, other) if blunt else self._weighed_bid(own, other, MAX_BID, own.hand)
        rule, playable = clash.choice.conduct.for_round(clash.round + self.rounds), other.playable()
        wins_a_tie = (clash.in_air or (own if clash.attacking else other).mechs > 0) == clash.attacking
        needed = min(other.power, MAX_BID) + sum(self._unseen[::-1][:playable]) + (not wins_a_tie)
        most, best = rule.choose(own.power, tuple(sorted(own.hand)), own.playable(), needed)
        return self._weighed_bid(own, other, most, best) if rule.weighed else (most, list(best))

    def _weighed_bid(self, own: Fighter, other: Fighter, most: int, best: Sequence[int]) -> tuple[int, list[int]]:
        """Bid what is best worth its cost, as the easy player does, with no more than `most` power and `best` cards."""
        if (bidder := self._bidder(own, other)) is None:
            power, cards = self._blunt_bid(own, other)
            return min(power, most), cards if sum(cards) <= sum(best) else list(best)
        hand, ceiling = tuple(sorted(own.hand, reverse=True)), sum(best)
        plays = [hand[:number] for number in range(own.playable() + 1)] + [hand[-1:]]
        return bidder.bid(min(own.power, most), tuple([one for one in plays if sum(one) <= ceiling]), self._random)

    def _bidder(self, own: Fighter, other: Fighter) -> SimulatedBidder | None:
        """Find who weighs a side's bids. Nobody does in the air, or in a new kind of round once there are enough."""
        attacking = (own is self.own) == self._clash.attacking
        key = own.side(), other.side(), attacking
        if key not in self._bidders and len(self._bidders) < _WEIGHED and not self._clash.in_air:
            sides, stake = (key[0], key[1]) if attacking else (key[1], key[0]), self._clash.stakes[not attacking]
            self._bidders[key] = SimulatedBidder(sides, attacking, stake, self._stacked, other.playable())
        return self._bidders.get(key)

    def _blunt_bid(self, own: Fighter, other: Fighter) -> tuple[int, list[int]]:
        """Bid all that can help or, now and then in a round that is not sure, a random part of it."""
        if is_sure(own, other):
            return plain_bid(own, other)
        share = self._random.random() if self._random.random() < _SAVES else 1
        cards = sorted(own.hand, reverse=True)[: own.playable()]
        return round(share * min(own.power, MAX_BID)), cards[round((1 - share) * len(cards)) :]

    def _pay(self, side: Fighter, power: int, cards: list[int]) -> int:
        side.power -= power
        for card in cards:
            side.hand.remove(card)
        self._discards += cards
        return power + sum(cards)

    def _draw(self, side: Fighter) -> None:
        if not self._deck:
            self._deck, self._discards = self._discards, []
        if self._deck:
            side.hand.append(self._deck.pop(self._random.randrange(len(self._deck))))


def simulate(view: SeatView, clash: BattleStart) -> BattleResults:
    """Fight the battle many times. The same view gives the same figures, and every choice meets the same cards."""
    unseen, left = unseen_cards(view), list[tuple[Means, Means]]()
    bidders: _Bidders = {}
    trials = rounds = wins = own_left = enemy_left = 0
    while trials < _TRIALS and rounds < _ROUNDS and (trials < _FOREGONE or 0 < wins < trials):
        trial = _SimulatedBattle(view, clash, unseen, Random(trials), bidders)
        trial.fight()
        left.append(trial.means())
        trials, rounds, wins = trials + 1, rounds + trial.rounds, wins + (not trial.own.fallen)
        own_left += trial.own.divisions + trial.own.mechs
        enemy_left += trial.enemy.divisions + trial.enemy.mechs
    own, enemy = (clash.attack, clash.defence) if clash.attacking else (clash.defence, clash.attack)
    losses = own.divisions + own.mechs - own_left / trials, enemy.divisions + enemy.mechs - enemy_left / trials
    return BattleResults(wins / trials, *losses, ([own for own, _ in left], [enemy for _, enemy in left]))
