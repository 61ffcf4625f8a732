"""What one round of bids would be worth to a seat, for each pair of bids."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.computer import worth
from bot.computer.combat import MEAN_CARD, Side, after_round, estimate, side_of
from bot.computer.style import Style
from rules.core.tree import Node, Pick
from rules.war.battle.rounds import attacker_wins
from rules.war.battle.ships import ships_result
from rules.war.orders import Bid
from rules.war.views import SeatView

_AIRSHIP = 1.5
_SENT_HOME = 0.25  # of an airship's worth
_LATER = 0.8  # how far the odds of the later rounds are trusted: a round won now is surer


class Wager(NamedTuple):
    """A bid, as far as it bears on the battle."""

    power: int
    cards: int
    total: int


def sample_bids(powers: Node) -> dict[Wager, Bid]:
    """Each amount of power: with no card, with the lowest, and with the highest cards of each number."""
    assert isinstance(powers, Pick)
    bids = {}
    for power in powers.options:
        plays = powers.then(power)
        assert isinstance(plays, Pick)
        for play in _sample_plays(plays.options):
            bid = plays.then(play)
            assert isinstance(bid, Bid)
            bids[Wager(power, len(play), bid.total)] = bid
    return bids


def _sample_plays(plays: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    highest = {len(play): play for play in sorted(plays, key=sum)}
    return sorted({*plays[:2], *highest.values()})


class Round:
    """The round of the open battle, as one of its sides sees it."""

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

    def cost(self, wager: Wager) -> float:
        return self._style.power * wager.power + self._style.card * (wager.total - wager.power) / MEAN_CARD

    def worth(self, own: Wager, theirs: Wager) -> float:
        """Before what either bid costs."""
        return self._aloft(own, theirs) if self._in_air else self._on_ground(own, theirs)

    def _on_ground(self, own: Wager, theirs: Wager) -> float:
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

    def _pay(self, side: int, wager: Wager, lost: bool) -> Side:
        """The side after its bid, with the card that a loser draws (rule 6.7)."""
        divisions, mechs, character, power, cards = self._sides[side]
        return Side(divisions, mechs, character, power - wager.power, cards - wager.cards + (lost and wager.total > 0))

    def _aloft(self, own: Wager, theirs: Wager) -> float:
        attacker_won, fatal = ships_result(own.total - theirs.total if self._attacking else theirs.total - own.total)
        won = attacker_won == self._attacking
        loss = self._style.division * self._armies[won].aboard + _AIRSHIP * (1 if fatal else _SENT_HOME)
        return loss if won else self._style.card * (own.total > 0) - loss
