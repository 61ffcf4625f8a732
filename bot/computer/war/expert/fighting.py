"""The expert's decisions in a battle. Each weighs the position in which the battle would leave it."""

from collections.abc import Callable, Iterator
from math import log
from operator import mul, sub
from random import Random
from typing import Any

from bot.computer.war.battles.bidding import BidSize, equilibrium, likely_hands, sample_bids
from bot.computer.war.battles.estimate import Side
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.model.clash import CARD, Clash, Fighter, fought, logistic
from bot.computer.war.model.kit import Memo
from bot.computer.war.model.position import Position, position_of, seat_of
from bot.computer.war.model.turns import after_battle, after_moving, decided, defender_of, fighter
from rules.core.board import Hex
from rules.core.position.limits import MAX_POWER
from rules.core.tree import Node
from rules.war.battle.rounds import survivors
from rules.war.lookahead.imagining import imagine
from rules.war.orders import Bid, Press, Retreat
from rules.war.referee import apply
from rules.war.views import SeatView

_PROBES = {"divisions": (3, 0.04), "mechs": (1, 0.1), "power": (4, 0.03), "cards": (1, 0.06)}
"""By how much each of a side's numbers is changed to see what it is worth, and the least that one is, in log-odds."""
_CARD_POINT = 0.04  # log-odds, for each point by which a card is better than middling
_SUREST = 0.995
_SPARED = 0.3  # of a card's value above the middling: how much keeping it adds to the later rounds' margin


def press_or_retreat(view: SeatView, position: Position, judge: Judge) -> Press | Retreat:
    assert view.public.battle is not None
    place, seat, retreat = view.public.battle.territory, position.turn, Retreat(view.faction)
    back = position_of(apply(imagine(view, Random(0)), retreat).state.public)
    battle = fought(*_sides(position, place), position.rules.stacked_attrition)
    pressing = judge.mean(after_battle(position, place, battle), seat)
    return Press(view.faction) if pressing >= judge.mean(after_moving(back), seat) else retreat


def _sides(position: Position, place: Hex) -> tuple[Fighter, Fighter]:
    return fighter(position.hosts[position.turn], place), fighter(position.hosts[defender_of(position, place)], place)


def bid(view: SeatView, powers: Node, position: Position, judge: Judge, random: Random) -> Bid:
    """Draw a bid for a battle on the ground from a mixture that is near the round's equilibrium."""
    assert view.public.battle is not None
    bids, opponent = sample_bids(powers), view.public.battle.opponent(view.faction)
    if len(bids) == 1:
        return next(iter(bids.values()))
    payoffs = _Payoffs(position, view.public.battle.territory, seat_of(view.public, view.faction), judge)
    mixture = equilibrium(list(bids), likely_hands(view, opponent, random), payoffs.worth)
    return bids[random.choices(list(mixture), list(mixture.values()))[0]]


class _Ending:
    """The seat's chance of winning the war if the battle ends one way, by what each side has left."""

    def __init__(self, position: Position, place: Hex, seat: int, judge: Judge, usual: Clash, *, won: bool) -> None:
        def odds(attack: Side, defence: Side) -> float:
            after = decided(position, place, Clash(0, 1, attack, defence), won=won)
            return _log_odds(judge.mean(after_moving(after), seat))

        attack, defence = Side(*usual.attack), Side(*usual.defence)
        self._usual, self._odds, sign = (*attack, *defence), odds(attack, defence), 1 if seat == position.turn else -1
        self._slopes = [
            *_slopes(attack, lambda side: odds(side, defence) - self._odds, sign, stands=won),
            *_slopes(defence, lambda side: odds(attack, side) - self._odds, -sign, stands=not won),
        ]

    def value(self, battle: Clash, cards: float) -> float:
        """`cards` is how much better than middling the cards are that the seat has kept, less the opponent's."""
        changes = map(sub, (*battle.attack, *battle.defence), self._usual)
        return logistic(self._odds + sum(map(mul, self._slopes, changes)) + _CARD_POINT * cards)


def _slopes(side: Side, gain: Callable[[Side], float], sign: int, *, stands: bool) -> Iterator[float]:
    """Yield what one more of each of a side's numbers is worth. `sign` is 1 for the seat's own side, and else -1."""
    for name, now in zip(Side._fields, side, strict=True):
        if name in ("power", "cards") or (stands and name in _PROBES):
            step, least = _PROBES[name]
            step = -step if name == "power" and now + step > MAX_POWER else step
            changed: dict[str, Any] = {name: now + step}
            yield sign * max(least, sign * gain(side._replace(**changed)) / step)
        else:
            yield 0.0


def _log_odds(chance: float) -> float:
    chance = min(_SUREST, max(1 - _SUREST, chance))
    return log(chance / (1 - chance))


class _Payoffs:
    """The seat's chance of winning the war after each pair of bids."""

    def __init__(self, position: Position, place: Hex, seat: int, judge: Judge) -> None:
        self._attacking, self._stacked = seat == position.turn, position.rules.stacked_attrition
        self._attack, self._defence = _sides(position, place)
        usual = fought(self._attack, self._defence, self._stacked)
        self._won, self._lost = (_Ending(position, place, seat, judge, usual, won=won) for won in (True, False))
        self._later: Memo[tuple[Fighter, Fighter], Clash] = Memo(lambda sides: fought(*sides, self._stacked))

    def worth(self, own: BidSize, theirs: BidSize) -> float:
        thrust, parry = (own, theirs) if self._attacking else (theirs, own)
        attack, defence = self._attack, self._defence
        won, attackers, guards = survivors(attack[:3], defence[:3], thrust.total - parry.total, self._stacked)
        attack = (*attackers, attack[3] - thrust.power, attack[4] - thrust.cards + (not won and thrust.total > 0))
        defence = (*guards, defence[3] - parry.power, defence[4] - parry.cards + (won and parry.total > 0))
        kept = (theirs.total - theirs.power - CARD * theirs.cards) - (own.total - own.power - CARD * own.cards)
        if any(attackers) and any(guards):
            battle = self._later[attack, defence]
            chance = battle.chance(_SPARED * (-kept if self._attacking else kept))
        else:
            battle, chance = Clash(0, 1, attack, defence), any(attackers)
        return chance * self._won.value(battle, kept) + (1 - chance) * self._lost.value(battle, kept)
