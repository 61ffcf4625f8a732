"""Looking an order up in the first half's tree of choices, with no help from the rules."""

from dataclasses import replace

from rules import STANDARD, Order
from rules.core import tree
from rules.standard import orders
from rules.standard.terms import CARRY, Topic

_FIELDS = {
    Topic.COLUMN: "column",
    Topic.ORIGIN: "origin",
    Topic.DESTINATION: "to",
    Topic.TERRITORY: "territory",
    Topic.YES_OR_NO: "fire",
    Topic.POWER: "power",
    Topic.CARDS: "cards",
    Topic.CARD: "card",
    Topic.OPTION: "option",
    Topic.FACTORY_CARD: "card",
    Topic.PENALTY: "penalty",
    Topic.SLOT: "slot",
    Topic.BOTTOM_ACTION: "action",
    Topic.ABILITY: "ability",
    Topic.STRUCTURE: "structure",
    Topic.BONUS: "bonus",
    Topic.OBJECTIVE: "card",
    Topic.FACTION: "to",
    Topic.COINS: "coins",
    Topic.FORGONE: "gains",
    Topic.GAIN: "gain",
}


def _answers(order):
    """For each topic, what the order says when it is asked, time after time."""
    answers = {topic: [getattr(order, name)] for topic, name in _FIELDS.items() if hasattr(order, name)}
    match order:
        case orders.Trade(_, taken) | orders.TakeResources(_, taken):
            answers[Topic.GAIN] = ["resources" if taken else "popularity"]
            answers[Topic.RESOURCE] = [*(resource for resource, _ in taken), None]
            answers[Topic.TERRITORY] = [place for _, place in taken]
        case orders.Produce(_, named):
            answers[Topic.PRODUCE_ON] = [*(place for place, _ in named), None]
        case orders.FirstStep(load=load) | orders.Onward(load=load):
            answers[Topic.CARRY_WORKERS] = [load.workers]
            answers |= {topic: [dict(load.resources).get(resource, 0)] for resource, topic in CARRY.items()}
    return answers | {tree.Topic.ORDER: [type(order)]}


def is_listed(state, order):
    """The tree has one way to write each order: a payment by territory, and all producers as None."""
    node, answers = STANDARD.choices(STANDARD.seat_view(state, order.faction)), _answers(order)
    if isinstance(order, orders.Pay):
        order = replace(order, sources=tuple(sorted(order.sources)))
    while not isinstance(node, Order):
        if node.topic is Topic.PAYMENT:
            answer = dict(order.sources).get(node.place, 0)
        elif node.topic is Topic.PRODUCERS:
            whole = (node.place, len(node.options))
            order = replace(
                order, territories=tuple((one[0], None) if one == whole else one for one in order.territories)
            )
            answer = dict(order.territories)[node.place]
        else:
            answer = answers[node.topic].pop(0)
        if answer not in node.options:
            return False
        node = node.then(answer)
    return node == order
