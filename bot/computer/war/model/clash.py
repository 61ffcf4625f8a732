"""A battle's likely course and its odds, with or without knowing a side's cards."""

from itertools import cycle
from math import exp, sqrt
from typing import NamedTuple, TypeAlias

from bot.computer.war.battles.estimate import Side, opened
from bot.computer.war.model.kit import Kit
from bot.computer.war.model.masks import BIT
from rules.core.board import Hex
from rules.core.combat import MAX_BID
from rules.war.battle.rounds import DRAW_FROM, Units, survivors

CARD = 3
"""The value that an unknown card is taken to have."""

_COVER = 1  # by which the stronger side outbids what the other could show
_OVERKILL, _LEFT_POWER, _MECH = 0.7, 0.3, 1.5  # what these add to the winner's margin, in divisions
_MOST_OVERKILL = 7
_DOUBT, _CARD_DOUBT = 0.75, 0.58  # the spread of the margin, and more for the root of the number of cards played
_CHOICE = 0.22  # what each card left in hand adds to the value of each one played
_DISCORD = 0.22  # and more for the difference between the two runs
_LUCK = (1, -1, 0, -2, 2, 0, -1, 1, 3, 0, -3)  # what chance adds to the attacker's lead, round by round
_ILL_LUCK = tuple(-swing for swing in _LUCK)
_THRIFT = 3  # away from the gates, each side keeps one in so many of the power that would have helped
_HOPELESS = -20.0
_MUTUAL_RUIN = -4.0  # the margin when both sides are destroyed

Fighter: TypeAlias = tuple[int, int, bool, int, int]
"""A side's divisions, mechs, character, power and cards."""
Hands: TypeAlias = tuple[tuple[int, ...] | None, tuple[int, ...] | None]
"""The attacker's and the defender's cards, the lowest first, where they are known."""


class Clash(NamedTuple):
    """A battle's end. Each side is as it would be if it were the one that is left."""

    margin: float  # by about how many divisions the attacker is stronger than it needs to be
    doubt: float  # the spread of that
    attack: Fighter
    defence: Fighter

    def chance(self, help_: float = 0) -> float:
        """Give the attacker's chance, if the defender has so many more divisions."""
        return logistic((self.margin - help_) / self.doubt)


def logistic(odds: float) -> float:
    return 1 / (1 + exp(-odds)) if odds > -60 else 0.0


def clash(place: Hex, attacker: Kit, attack: Fighter, defender: Kit, defence: Fighter, stacked: bool) -> Clash:
    """Judge a battle that has yet to open. The attacker's kit remembers it."""
    key = place, attack, defender.faction, defence
    if (found := attacker.battles.get(key)) is None:
        if attack[1] or attack[2] or defence[1] or defence[2]:
            attack, defence = opened(place, attacker.army, Side(*attack), defender.army, Side(*defence))
        found = fought(attack, defence, stacked, (attacker.hand, defender.hand))
        if not BIT[place] & (attacker.gate_mask | defender.gate_mask):
            found = Clash(found.margin, found.doubt, _thrifty(attack, found.attack), _thrifty(defence, found.defence))
        attacker.battles[key] = found
    return found


def _thrifty(before: Fighter, after: Fighter) -> Fighter:
    return after[0], after[1], after[2], after[3] + (before[3] - after[3] + 1) // _THRIFT, after[4]


def fought(attack: Fighter, defence: Fighter, stacked: bool, hands: Hands = (None, None)) -> Clash:
    """Judge a battle from the start of a round, by two runs in which the luck of the cards is opposite."""
    if attack[:2] == (1, 0):  # attrition takes it even if it wins
        return _run(attack, defence, stacked, hands, _LUCK)._replace(margin=_HOPELESS)
    worse, better = sorted([_run(attack, defence, stacked, hands, luck) for luck in (_LUCK, _ILL_LUCK)])
    margin, doubt = (worse.margin + better.margin) / 2, better.doubt + _DISCORD * (better.margin - worse.margin)
    if worse.margin < 0 < better.margin:
        return Clash(margin, doubt, better.attack, worse.defence)
    return Clash(margin, doubt, _between(worse.attack, better.attack), _between(better.defence, worse.defence))


def _between(weak: Fighter, strong: Fighter) -> Fighter:
    return (
        (weak[0] + strong[0] + 1) // 2,
        (weak[1] + strong[1] + 1) // 2,
        weak[2],
        (weak[3] + strong[3]) // 2,
        (weak[4] + strong[4]) // 2,
    )


def _run(attack: Fighter, defence: Fighter, stacked: bool, hands: Hands, luck: tuple[int, ...]) -> Clash:
    """Fight to the end. Each side bids all that can help it."""
    attackers, guards = attack[:3], defence[:3]
    power, cards, guard_power, guard_cards = attack[3], attack[4], defence[3], defence[4]
    shown, excess, swings = 0, _MOST_OVERKILL, cycle(luck)
    hand, guard_hand = _left_of(hands[0], cards), _left_of(hands[1], guard_cards)
    while any(attackers) and any(guards):
        own, theirs = attackers[0], guards[0]
        cards, guard_cards = cards + (own >= DRAW_FROM), guard_cards + (theirs >= DRAW_FROM)
        bid, played = min(power, MAX_BID), min(cards, attackers[1] + attackers[2] + (own > 0))
        answer, parried = min(guard_power, MAX_BID), min(guard_cards, guards[1] + guards[2] + (theirs > 0))
        lead, shown = bid - answer + CARD * (played - parried), shown + played + parried
        if played or parried:
            lead += next(swings) + round(_quality(hand, cards, played) - _quality(guard_hand, guard_cards, parried))
        won, attackers, guards = survivors(attackers, guards, lead, stacked)
        useful = ((theirs if won else own) - 1) if own and theirs else 0  # the most margin that kills
        excess = abs(lead) - useful
        if excess > _COVER and won:
            bid, played = _trimmed(bid, played, excess - _COVER)
            answer, parried = min(answer, 1), 0
        elif excess > _COVER:
            answer, parried = _trimmed(answer, parried, excess - _COVER)
            bid, played = min(bid, 1), 0
        power, cards = power - bid, cards - played + (not won and bid + played > 0)
        guard_power, guard_cards = guard_power - answer, guard_cards - parried + (won and answer + parried > 0)
        excess = 0 if won != any(attackers) else excess
    edge = _LEFT_POWER * (power - guard_power)
    if any(attackers):
        margin = _lead(attackers, excess, edge)
    else:
        margin = -_lead(guards, excess, -edge) if any(guards) else _MUTUAL_RUIN
    attackers, guards = (attackers, _last(defence)) if any(attackers) else (_last(attack), guards)
    doubt = _DOUBT + _CARD_DOUBT * sqrt(shown)
    return Clash(margin, doubt, (*attackers, power, cards), (*guards, guard_power, guard_cards))


def _left_of(known: tuple[int, ...] | None, cards: int) -> list[int] | None:
    """Give what is left of a known hand if it is down to so many cards: the best are spent first."""
    return None if known is None else list(known[:cards])


def _quality(known: list[int] | None, cards: int, played: int) -> float:
    """Say by how much the best so many cards of a hand are above middling, and take them out of those known."""
    if known is None:
        return _CHOICE * min(cards - played, 4) * played
    del known[cards:]
    drawn, above = cards - len(known), 0
    for _ in range(played):
        if known and (known[-1] > CARD or not drawn):
            above += known.pop() - CARD
        else:
            drawn -= 1
    return above


def _trimmed(power: int, cards: int, spare: int) -> tuple[int, int]:
    """Take so much off a bid, power first."""
    less = min(power, spare)
    return power - less, cards - min(cards, (spare - less) // CARD)


def _lead(left: Units, excess: int, edge: float) -> float:
    return left[0] + _MECH * left[1] - 0.5 + _OVERKILL * max(0, min(_MOST_OVERKILL, excess)) + max(0, edge)


def _last(side: Fighter) -> Units:
    """Give what a side has left if it wins against the odds."""
    divisions, mechs, character = side[:3]
    return (0, 1, character) if mechs else (min(1, divisions), 0, character)
