"""The best way to bolster, trade, produce, use a Factory card and pay for a bottom action, each with its worth."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

from bot.computer.standard.prices import Prices
from rules.core.board import TERRAIN, Hex
from rules.core.orders import Order
from rules.core.tree import Node, Pick
from rules.standard import mat, orders
from rules.standard.actions import bottom, produce, resources
from rules.standard.components import FACTORY_CARDS
from rules.standard.terms import BottomAction, Column, Currency, Resource, Slot, Topic
from rules.standard.views import SeatView

_CHEAP_CARD = 3  # coercion spends a card up to this value even when the resources would do


class Option(NamedTuple):
    """An order, and what the player expects to gain by it."""

    worth: float
    order: Order


def best(options: list[Option]) -> Option:
    return max(options, key=lambda option: option.worth)


def bolster(prices: Prices) -> Option:
    """Buy power or cards, whichever is worth more."""
    faction = prices.view.faction
    power = Option(_slot(prices, Slot.POWER), orders.Bolster(faction, "power"))
    cards = Option(_slot(prices, Slot.CARDS), orders.Bolster(faction, "cards"))
    return _net(prices, Column.BOLSTER, best([power, cards]))


def trade(prices: Prices, then: BottomAction) -> Option:
    """Buy popularity, or the resources that the coming bottom actions need most."""
    options = [Option(_slot(prices, Slot.POPULARITY), orders.Trade(prices.view.faction))]
    if prices.player.workplaces:
        worth, delivery = best_delivery(prices, mat.TRADED_RESOURCES, then)
        options.append(Option(worth, orders.Trade(prices.view.faction, delivery)))
    return _net(prices, Column.TRADE, best(options))


def gain(prices: Prices) -> Option:
    """Take the Move column's coins."""
    return Option(_slot(prices, Slot.COINS), orders.Gain(prices.view.faction))


def production(prices: Prices, then: BottomAction) -> Option:
    """Take the Produce action on the best territories."""
    return _net(prices, Column.PRODUCE, best_harvest(prices, then))


def activate(prices: Prices) -> Option:
    """Take the Factory card's top action, paying with the lowest combat card if it costs one."""
    view, number = prices.view, prices.player.factory_card
    assert number is not None
    card = view.hand[0] if Currency.CARDS in FACTORY_CARDS[number].cost else None
    return Option(factory_card_worth(prices, number), orders.Activate(view.faction, card))


def factory_card_worth(prices: Prices, number: int) -> float:
    """Price one use of a Factory card's top action."""
    card = FACTORY_CARDS[number]
    return max(map(prices.gains, card.gain_one_of)) - prices.cost(card.cost)


def best_delivery(prices: Prices, number: int, then: BottomAction | None = None) -> tuple[float, orders.Delivery]:
    """Choose so many resources of any kinds, and put them on the best guarded territory that may take them."""

    def worth(kinds: tuple[Resource, ...]) -> float:
        return sum(prices.resources(kind, kinds.count(kind), then) for kind in dict.fromkeys(kinds))

    kinds = max(combinations_with_replacement(Resource, number), key=worth)
    place = safest_site(prices.view)
    return worth(kinds), tuple((kind, place) for kind in kinds)


def safest_site(view: SeatView) -> Hex:
    """Find the best guarded territory that may take resources."""
    return max(resources.resource_sites(view.public), key=lambda site: _guard(view, site))


def best_harvest(prices: Prices, then: BottomAction | None = None) -> Option:
    """Walk the tree of a production, each time naming the territory that adds most."""
    producers = produce.producers(prices.view.public, prices.view.faction, with_mill=prices.view.public.owed is None)
    made = Counter[Resource | None]()  # workers are under None

    def adds(place: Hex, number: int) -> float:
        product = produce.YIELDS.get(TERRAIN[place])
        if product is None:
            return prices.workers(made[None] + number) - prices.workers(made[None])
        return prices.resources(product, made[product] + number, then) - prices.resources(product, made[product], then)

    node, total = produce.produce_choices(prices.view), 0.0
    while isinstance(node, Pick):
        ways = [(place, number) for place in node.options if place for number in range(producers[place], 0, -1)]
        place, number = max(ways, key=lambda way: adds(*way))
        if adds(place, number) <= 0 and None in node.options:
            node = node.then(None)
            continue
        total += adds(place, number)
        made[produce.YIELDS.get(TERRAIN[place])] += number
        node = _answer(node.then(place), None if number == producers[place] else number)
    assert isinstance(node, Order)
    return Option(total, node)


def payment(view: SeatView) -> Order:
    """Pay for the bottom action, and by coercion with a low card."""
    question, card = bottom.pay_choices(view), None
    if isinstance(question, Pick) and question.topic is Topic.CARD:
        card = view.hand[0] if None not in question.options or view.hand[0] <= _CHEAP_CARD else None
    return payment_with(view, card)


def payment_with(view: SeatView, card: int | None) -> Order:
    """Pay for the bottom action with this card, if any, and from the least guarded territories first."""
    action = bottom.chosen_action(view.public)
    piles = bottom.supplies(view.public, view.faction, action)
    due = mat.bottom_cost(view.player, action) - (card is not None)
    sources = []
    for place in sorted(piles, key=lambda place: (_guard(view, place), place)):
        if paid := min(due, piles[place]):
            sources.append((place, paid))
            due -= paid
    return orders.Pay(view.faction, tuple(sorted(sources)), card)


def _answer(question: Node, answer: object) -> Node:
    assert isinstance(question, Pick)
    return question.then(answer)


def _guard(view: SeatView, place: Hex) -> int:
    force = view.player.force(place)
    return force.units + force.fighters


def _slot(prices: Prices, slot: Slot) -> float:
    return prices.currency(Currency(slot), mat.slot_value(prices.player, slot))


def _net(prices: Prices, column: Column, option: Option) -> Option:
    """Count a top action's cost against it, and its structure's bonus for it."""
    worth = option.worth - prices.cost(mat.top_cost(prices.player, column))
    if column in mat.STRUCTURE_GAIN:
        structure, currency = mat.STRUCTURE_GAIN[column]
        worth += prices.currency(currency, 1) if structure in prices.player.structures else 0
    return Option(worth, option.order)
