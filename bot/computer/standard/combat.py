"""Combat: what an attack is worth, what to bid, and where to flee."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.computer.standard.prices import Prices
from bot.computer.standard.weights import WEIGHTS
from rules.core import cards, combat
from rules.core.board import BASE, FACTORY, Hex
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.position.frozen import evolve
from rules.standard import orders
from rules.standard.combat import attacker_wins, card_limit, loses_popularity, refuges
from rules.standard.state import Player
from rules.standard.terms import Currency, Star
from rules.standard.views import SeatView
from rules.standard.winning import stars

_HANDS = 24  # how many hands are imagined for an opponent
_HOLDS_BACK = 0.25  # how often an opponent is expected to bid a random part of what it could
_SHOULD_WIN = 0.7  # the least chance at which the player attacks
_SENT_HOME = 1.2  # the worth of not having one unit sent home
_HARM = 0.3  # the share of an opponent's loss that counts as a gain
_USUAL_CARD = 3


class Side(NamedTuple):
    """The most power and the most cards that a side may bid."""

    power: int
    cards: int


def attack_worth(prices: Prices, attacker: Player, defender: Faction, place: Hex) -> float:
    """Price an attack by the player's units as they stand in `attacker`. It is negative unless they should win."""
    view, enemy = prices.view, prices.view.public.factions[defender]
    own, theirs = after_abilities(attacker, enemy, place)
    full = own.power + sum(view.hand[::-1][: own.cards])
    totals = best_totals(view, enemy, theirs)
    chance = chance_to_win(full, totals, attacking=True)
    defeat_cost = _SENT_HOME * attacker.force(place).units + WEIGHTS.star * _HARM
    if chance < _SHOULD_WIN:
        return -defeat_cost * (2 - chance)
    needed = min(full, totals[-1])
    spent = max(0, needed - (full - own.power))
    cost = -prices.currency(Currency.POWER, -spent) + WEIGHTS.card * min(
        own.cards, len(view.hand), needed / _USUAL_CARD
    )
    driven_off = enemy.workers.count(place) if loses_popularity(attacker) else 0
    prize = _prize(prices, place) + prices.currency(Currency.POPULARITY, -driven_off)
    return chance * prize - (1 - chance) * defeat_cost - cost


def bid(prices: Prices, random: Random, most: orders.Bid | None = None, urgency: float = 1) -> Order:
    """Bid what best weighs the chance of winning against the power and cards that it costs, up to `most`.

    `urgency` multiplies what hangs on the combat. It is negative for one that is better lost.
    """
    view, fight = prices.view, prices.view.public.combat
    assert fight is not None
    place, enemy = fight.territory, view.public.factions[fight.opponent(view.faction)]
    totals = best_totals(view, enemy, Side(combat.power_limit(enemy), card_limit(enemy, place)))
    stake = _prize(prices, place) + _SENT_HOME * view.player.force(place).units + WEIGHTS.star * _HARM
    stake *= urgency * random.uniform(0.8, 1.3)  # so that an opponent cannot work the bid out
    attacking = view.faction is fight.attacker

    def worth(option: orders.Bid) -> float:
        chance = chance_to_win(option.total, totals, attacking=attacking)
        consolation = (1 - chance) * WEIGHTS.card * bool(option.total)
        cost = WEIGHTS.card * sum(option.cards) / _USUAL_CARD - prices.currency(Currency.POWER, -option.power)
        return chance * stake + consolation - cost

    plays = combat.card_plays(view.hand, card_limit(view.player, place))
    powers = range(combat.power_limit(view.player) + 1)
    if most:
        powers, plays = powers[: most.power + 1], tuple(play for play in plays if sum(play) <= sum(most.cards))
    return max((orders.Bid(view.faction, power, play) for power in powers for play in plays), key=worth)


def artillery(view: SeatView) -> Order:
    """Fire if that lowers the opponent's highest bid by more than the player's own."""
    assert view.public.combat is not None
    enemy = view.public.factions[view.public.combat.opponent(view.faction)]
    return orders.Artillery(
        view.faction, _bid_lost(enemy, combat.ABILITY_POWER) > _bid_lost(view.player, combat.ARTILLERY_COST)
    )


def flee(view: SeatView) -> Order:
    """Flee to a lake, which is a territory and nearer the middle than the base."""
    return orders.Flee(view.faction, next(iter(refuges(view.public, view.faction)), BASE[view.faction]))


def _bid_lost(player: Player, power: int) -> int:
    return combat.power_limit(player) - _power_limit(player, -power)


def _power_limit(player: Player, change: int) -> int:
    return combat.power_limit(evolve(player, {"power": max(0, player.power + change)}))


def _prize(prices: Prices, place: Hex) -> float:
    """Price winning a combat: the star, the territory and what lies there."""
    view = prices.view
    star = prices.star * stars.may_earn(view.faction, view.player, Star.COMBAT)
    loot = sum(view.public.resources.get(place, {}).values())
    return star + prices.territory * (2 if place == FACTORY else 1) + loot


def after_abilities(attacker: Player, defender: Player, place: Hex) -> tuple[Side, Side]:
    """Estimate what each side could bid once the combat has opened, if artillery is always fired."""
    sides, changes = (attacker, defender), [0, 0]
    for index, side in enumerate(sides):
        alone = side.force(place).units == 1
        shifts = [combat.power_shift(one, side, place, attacking=not index, alone=alone) for one in side.abilities]
        shifts.append((-combat.ARTILLERY_COST, -combat.ABILITY_POWER) if combat.can_fire(side) else None)
        for own, theirs in filter(None, shifts):
            changes[index] += own
            changes[1 - index] += theirs
    return (
        Side(_power_limit(attacker, changes[0]), card_limit(attacker, place)),
        Side(_power_limit(defender, changes[1]), card_limit(defender, place)),
    )


def best_totals(view: SeatView, enemy: Player, side: Side) -> list[int]:
    """List the opponent's highest bid with each of some hands that it may hold, the lowest first."""
    unseen = tuple(cards.unseen(view.public, view.hand))
    return [side.power + played for played in _best_plays(unseen, enemy.hand_size, side.cards)]


@lru_cache(maxsize=256)
def _best_plays(unseen: tuple[int, ...], held: int, played: int) -> list[int]:
    """Imagine the best cards of some hands. The same facts give the same hands, so an attack is judged steadily."""
    random = Random(0)
    return sorted(sum(sorted(random.sample(unseen, held), reverse=True)[:played]) for _ in range(_HANDS))


def chance_to_win(total: int, theirs: list[int], *, attacking: bool) -> float:
    """Estimate the chance that a bid wins against an opponent that mostly bids all that it can."""
    wins_a_tie = attacker_wins(total, total) == attacking
    beats = total if wins_a_tie else total - 1  # the highest bid that it beats
    return sum(1 if beats >= most else _HOLDS_BACK * (beats + 1) / (most + 1) for most in theirs) / len(theirs)
