"""What one round of bids would be worth to a seat, for each pair of bids."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.computer.war import worth
from bot.computer.war.battles.estimate import MEAN_CARD, Side, after_round, estimate, side_of
from bot.computer.war.style import Style
from rules.core.tree import Node, Pick
from rules.war.battle.rounds import attacker_wins
from rules.war.battle.ships import ships_result
from rules.war.orders import Bid
from rules.war.views import SeatView

_AIRSHIP = 1.5
_SENT_HOME = 0.25  # of an airship's worth
_LATER = 0.8  # how far the odds of the later rounds are trusted: a round won now is surer


class BidSize(NamedTuple):
    """A bid's power, number of cards and total: all that bears on the battle."""

    power: int
    cards: int
    total: int


def sample_bids(powers: Node) -> dict[BidSize, Bid]:
    """Sample the legal bids: each amount of power with no card, the lowest, and the highest of each number."""
    assert isinstance(powers, Pick)
    bids = {}
    for power in powers.options:
        plays = powers.then(power)
        assert isinstance(plays, Pick)
        for play in _sample_plays(plays.options):
            bid = plays.then(play)
            assert isinstance(bid, Bid)
            bids[BidSize(power, len(play), bid.total)] = bid
    return bids


def _sample_plays(plays: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    highest = {len(play): play for play in sorted(plays, key=sum)}
    return sorted({*plays[:2], *highest.values()})


class RoundPayoffs:
    """The payoffs of the open battle's round, as one of its sides sees them."""

    def __init__(self, view: SeatView, style: Style) -> None:
        public, battle = view.public, view.public.battle
        assert battle is not None
        self.opponent = battle.opponent(view.faction)
        self._attacking, self._in_air = view.faction is battle.attacker, battle.in_air
        self._armies = view.army, public.armies[self.opponent]
        self._sides = [side_of(public.armies[one], public.armies[one].force(battle.territory)) for one in battle.sides]
        self._stake = 0 if battle.in_air else worth.stake(public, view.faction, battle.territory)
        self._stacked = public.house_rules.stacked_attrition
        self._style = style
        self._paid = cache(self._pay)

    def cost(self, bid_size: BidSize) -> float:
        return self._style.power * bid_size.power + self._style.card * (bid_size.total - bid_size.power) / MEAN_CARD

    def worth(self, own: BidSize, theirs: BidSize) -> float:
        """Value the result of two bids, before what either bid costs."""
        return self._in_the_air(own, theirs) if self._in_air else self._on_ground(own, theirs)

    def _on_ground(self, own: BidSize, theirs: BidSize) -> float:
        thrust, parry = (own, theirs) if self._attacking else (theirs, own)
        lead = thrust.total - parry.total
        won = attacker_wins(lead, self._sides[0].mechs)
        paid = self._paid(0, thrust, not won), self._paid(1, parry, won)
        attack, defence = after_round(*paid, lead, self._stacked)
        attackers, defenders = attack.units, defence.units
        chance, balance = float(attackers > 0), float(attackers - defenders)
        mechs = float(attack.mechs - defence.mechs)
        if attackers and defenders:
            later = estimate(attack, defence, self._stacked)
            chance = _LATER * later.chance + (1 - _LATER) * attackers / (attackers + defenders)
            balance += _LATER * (later.defender_losses - later.attacker_losses)
            mechs += _LATER * later.mech_balance
        value = self._stake * chance + self._style.division * balance + self._style.mech * mechs
        consolation = self._style.card * (won != self._attacking and own.total > 0)
        return (value if self._attacking else -value) + consolation

    def _pay(self, side: int, bid_size: BidSize, lost: bool) -> Side:
        """Give the side after its bid, with the card that a loser draws (rule 6.7)."""
        divisions, mechs, character, power, cards = self._sides[side]
        return Side(
            divisions, mechs, character, power - bid_size.power, cards - bid_size.cards + (lost and bid_size.total > 0)
        )

    def _in_the_air(self, own: BidSize, theirs: BidSize) -> float:
        attacker_won, fatal = ships_result(own.total - theirs.total if self._attacking else theirs.total - own.total)
        won = attacker_won == self._attacking
        loss = self._style.division * self._armies[won].aboard + _AIRSHIP * (1 if fatal else _SENT_HOME)
        return loss if won else self._style.card * (own.total > 0) - loss
