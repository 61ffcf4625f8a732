"""Paying and gaining: the limits (rule S1.4), forgone gains (S1.7) and gifts of coins (S2.5)."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations

from rules.core import cards
from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import count, either
from rules.core.position.limits import MAX_POPULARITY, MAX_POWER, MAX_WORKERS
from rules.core.tree import Node, Pick
from rules.standard import events
from rules.standard.components import phrases
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import Forgo, Give
from rules.standard.state import Player
from rules.standard.terms import Currency, Resource, Topic
from rules.standard.views import SeatView

_MOST = {Currency.POWER: MAX_POWER, Currency.POPULARITY: MAX_POPULARITY}
_LISTS = [gains for size in range(len(Currency) + 1) for gains in combinations(sorted(Currency), size)]


def can_pay(player: Player, cost: Mapping[Currency, int]) -> bool:
    return all(player.amount(currency) >= number for currency, number in cost.items())


def shortfall(player: Player, cost: Mapping[Currency, int], what: str, rule: str) -> IllegalOrderError | None:
    """Say what a faction lacks to pay a cost in full."""
    if can_pay(player, cost):
        return None
    held = {currency: player.amount(currency) for currency in cost if player.amount(currency) < cost[currency]}
    return IllegalOrderError(f"{what} costs {phrases.cost(cost)}, and you have {phrases.cost(held)}", rule)


def pay(draft: Draft, faction: Faction, cost: Mapping[Currency, int], cause: Cause, card: int | None = None) -> None:
    """Pay a cost that the faction can afford. `card` is the value of the combat card in it."""
    if not cost:
        return
    player = draft.player(faction)
    left = {one.value: player.amount(one) - number for one, number in cost.items() if one is not Currency.CARDS}
    draft.change_faction(faction, **left)
    if card is not None:
        cards.discard(draft, cards.take(draft, faction, (card,)))
    draft.tell(events.Paid(faction, tuple(cost.items()), cause))


def forgoes(draft: Draft, faction: Faction, currency: Currency) -> bool:
    """Check whether a gain that is due is on the faction's list, and tell the table if it is."""
    if currency not in draft.secrets.forgone.get(faction, ()):
        return False
    draft.tell(events.GainForgone(faction, currency))
    return True


def gain(draft: Draft, faction: Faction, currency: Currency, number: int, cause: Cause) -> None:
    """Give a faction coins, power, popularity or cards, up to the limit and unless it forgoes them."""
    held = draft.player(faction).amount(currency)
    if currency in _MOST:
        number = min(number, _MOST[currency] - held)
    if number and forgoes(draft, faction, currency):
        return
    if currency is Currency.CARDS:
        draft.tell(events.CardsDrawn(faction, cards.deal(draft, faction, number), cause))
    else:
        draft.change_faction(faction, **{currency.value: held + number})
        draft.tell(events.Gained(faction, currency, number, cause))


def lose_popularity(draft: Draft, faction: Faction, number: int) -> int:
    """Take popularity as far as there is any, and return how much that was."""
    held = draft.player(faction).popularity
    draft.change_faction(faction, popularity=max(0, held - number))
    return min(held, number)


def gain_resources(draft: Draft, faction: Faction, place: Hex, resource: Resource, number: int, cause: Cause) -> None:
    draft.add_resources(place, resource, number)
    draft.tell(events.ResourcesGained(faction, place, resource, number, cause))


def gain_workers(draft: Draft, faction: Faction, place: Hex, number: int, cause: Cause) -> None:
    """Put new workers on a territory, while any of the eight is left."""
    workers = draft.player(faction).workers
    number = min(number, MAX_WORKERS - len(workers))
    draft.change_faction(faction, workers=tuple(sorted(workers + (place,) * number)))
    draft.tell(events.WorkersGained(faction, place, number, cause))


def forgo_choices(view: SeatView) -> Node:
    return Pick(Topic.FORGONE, _LISTS, partial(Forgo, view.faction))


def forgo(draft: Draft, order: Forgo) -> None:
    """Replace the faction's list. It is secret, so the table is told nothing."""
    listed = tuple(sorted(order.gains))
    if listed not in _LISTS:
        raise IllegalOrderError(f"Name each gain once, of {either(Currency)}", "S1.7")
    lists = {**draft.secrets.forgone, order.faction: listed}
    draft.change_secrets(forgone={faction: gains for faction, gains in lists.items() if gains})
    draft.whisper(events.ForgoneListed(order.faction, listed))


def can_give(view: SeatView) -> bool:
    return view.player.coins > 0


def give_choices(view: SeatView) -> Node:
    def how_many(to: Faction) -> Node:
        return Pick(Topic.COINS, range(1, view.player.coins + 1), partial(Give, view.faction, to))

    return Pick(Topic.FACTION, view.public.clockwise(view.faction)[1:], how_many)


def give(draft: Draft, order: Give) -> None:
    others, coins = draft.public.clockwise(order.faction)[1:], draft.player(order.faction).coins
    if order.to not in others:
        names = either(other.label for other in others)
        raise IllegalOrderError(f"A gift goes to another faction in this game: {names}", "S2.5")
    if order.coins < 1:
        raise IllegalOrderError("A gift is at least 1 coin", "S2.5")
    if order.coins > coins:
        raise IllegalOrderError(f"You have {count(coins, 'coin')}, so you cannot give {order.coins}", "S2.5")
    if not forgoes(draft, order.to, Currency.COINS):
        draft.change_faction(order.faction, coins=coins - order.coins)
        draft.change_faction(order.to, coins=draft.player(order.to).coins + order.coins)
        draft.tell(events.CoinsGiven(order.faction, order.to, order.coins))
