"""Reading a tree of choices with no help from the rules: is an order in it, and what does it hold?"""

from rules import Order
from rules.core.tree import Pick, Several, Spread, Topic
from rules.war import orders

_FIELDS = {
    orders.Exchange: {Topic.TERRITORY: "gate", Topic.GIVE: "give"},
    orders.Bolster: {Topic.GAIN: "gain"},
    orders.March: {Topic.ORIGIN: "origin", Topic.STEP: "to", Topic.DIVISIONS: "divisions"},
    orders.Fly: {Topic.BOMBARD: "bombard", Topic.DROP: "drop"},
    orders.Fight: {Topic.TERRITORY: "territory"},
    orders.Raze: {Topic.TERRITORY: "territory"},
    orders.Engage: {Topic.FACTION: "enemy"},
    orders.Artillery: {Topic.YES_OR_NO: "fire"},
    orders.Bid: {Topic.POWER: "power", Topic.CARDS: "cards"},
    orders.Vote: {Topic.YES_OR_NO: "agree"},
    orders.OfferTruce: {Topic.FACTION: "other", Topic.ROUNDS: "rounds"},
    orders.AcceptTruce: {Topic.FACTION: "other"},
    orders.DeclineTruce: {Topic.FACTION: "other"},
    orders.WithdrawTruce: {Topic.FACTION: "other"},
}


def _answers(order):
    """For each topic, what the order says when it is asked, time after time."""
    answers = {topic: [getattr(order, name)] for topic, name in _FIELDS.get(type(order), {}).items()}
    if hasattr(order, "path"):
        places = [getattr(stop, "place", stop) for stop in order.path]
        loads = [getattr(stop, "load", 0) for stop in order.path]
        answers |= {Topic.ORIGIN: places[:1], Topic.STEP: [*places[1:], None], Topic.LOAD: loads}
    return answers | {Topic.ORDER: [type(order)]}


def _distinct_among(places, allowed):
    return 0 < len(places) == len(set(places)) and set(places) <= set(allowed)


def _descend(node, order, answers):
    if isinstance(node, Several):
        return node.then(order.territories) if _distinct_among(order.territories, node.territories) else None
    if isinstance(node, Spread):
        places, counts = [place for place, _ in order.placement], [count for _, count in order.placement]
        fits = _distinct_among(places, node.territories) and min(counts) > 0 and sum(counts) == node.total
        return node.then(order.placement) if fits else None
    left = answers[node.topic]
    return node.then(left.pop(0)) if left and left[0] in node.options else None


def is_listed(node, order):
    answers = _answers(order)
    while node is not None and not isinstance(node, Order):
        node = _descend(node, order, answers)
    return node == order


def _options(node):
    """A placement or a set of territories has too many answers to try, so only its extremes are."""
    if isinstance(node, Pick):
        return list(node.options)
    if isinstance(node, Spread):
        return [((place, node.total),) for place in node.territories]
    return [tuple(node.territories[:1]), tuple(node.territories)]


def leaves(node, random, budget):
    """Every order in a small tree, and about `budget` from all over a large one. No question may lack an answer."""
    if isinstance(node, Order):
        yield node
        return
    options = _options(node)
    assert options, f"a dead end at {node}"
    taken = options if len(options) <= budget else random.sample(options, max(1, budget))
    for option in taken:
        yield from leaves(node.then(option), random, budget // len(taken))
