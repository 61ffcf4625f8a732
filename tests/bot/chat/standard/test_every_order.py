"""Every order of the first half can be given by taps, and no run of taps ends in one that is illegal."""

from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from bot.chat.panels.walking import Fork
from bot.chat.presenter import each_order
from bot.chat.standard.screens.questions import DECIDE, choices_of
from rules import STANDARD, Faction, Order
from rules.standard import orders
from rules.standard.decisions import Decision
from rules.standard.preview import Preview
from rules.standard.referee import decision_choices
from tests.bot.chat.standard.tapping import ATTACK, BIDDING, ON_A_TOKEN, ON_THE_FACTORY, crowded
from tests.rules.standard.games import played

MOVED = ("nordic: choose move", "nordic: mech B5 B6")
TRAPPING = ("togawa: choose move", "togawa: character G7 H7", "togawa: halt")

# The seat; earlier orders; the taps from its panel; and the orders that these must come to.
CASES = [
    ("nordic", (), ("Bolster", "+2 power"), "choose bolster, bolster power"),
    ("nordic", (), ("Trade", "+1 popularity"), "choose trade, trade popularity"),
    ("nordic", (), ("Trade", "On B6", "1 food, 1 oil"), "choose trade, trade food B6 oil B6"),
    ("nordic", (), ("Trade", "One by one", "Oil", "B5", "Food", "E5"), "choose trade, trade oil B5 food E5"),
    ("nordic", (), ("Produce", "2 metal, 1 oil"), "choose produce, produce B6 E5"),
    ("nordic", (), ("Produce", "One by one", "E5", "1", "That is all"), "choose produce, produce E5=1"),
    ("nordic", (), ("Move", "+1 coin"), "choose move, gain"),
    ("nordic", (), ("Move", "Worker B6", "B7", "Nothing"), "choose move, worker B6 B7"),
    ("nordic", (), ("Move", "Character", "E4", "All"), "choose move, character E5 E4 with 3 metal 2 oil"),
    (
        "nordic",
        (),
        ("Move", "Mech E5", "F6", "Choose", "1 worker", "0 metal", "2 oil"),
        "choose move, mech E5 F6 with 1 worker 2 oil",
    ),
    ("nordic", MOVED, ("Mech B6 onward", "B5", "All"), "onward B5 with 1 worker 3 food"),
    ("nordic", MOVED, ("Stop moving",), "halt"),
    ("nordic", ATTACK[:3], ("Fight at D6",), "fight D6"),
    ("nordic", ATTACK, ("Fire",), "artillery fire"),
    ("nordic", BIDDING, ("Another bid", "3 power", "5 ·", "Seal the bid"), "bid 3 cards 5"),
    ("nordic", (*BIDDING, "nordic: bid 0", "saxony: bid 1"), ("D5",), "flee D5"),
    ("polania", ON_A_TOKEN, ("Option 2",), "encounter 2"),
    ("polania", (*ON_A_TOKEN, "polania: encounter 1"), ("No more",), "decline"),
    ("albion", ON_THE_FACTORY, ("Card 4",), "take 4"),
    ("albion", (*ON_THE_FACTORY, "albion: take 4"), ("Plant a flag",), "flag"),
    ("togawa", TRAPPING, ("−3 power",), "trap power"),
    ("nordic", (), ("Factory", "Use it, with card 3"), "choose factory, activate card 3"),
    ("nordic", ("nordic: choose factory", "nordic: activate card 2"), ("3 oil",), "resources oil E5 oil E5 oil E5"),
    ("nordic", (), ("Move", "Skip to", "Move 3 units", "Build"), "choose move, pay E5=2, upgrade move build"),
    (
        "nordic",
        ("nordic: choose bolster", "nordic: bolster power"),
        ("Pay otherwise", "1 metal", "Riverwalk", "B6"),
        "pay B5=1 E5=3, deploy riverwalk B6",
    ),
    ("nordic", (), ("Trade", "Skip to", "Mill", "B6"), "choose trade, pay B5=4, build mill B6"),
    ("nordic", (), ("Produce", "Skip to", "Deploy", "+2 power"), "choose produce, pay B6=3, enlist deploy power"),
    (
        "crimea",
        ("crimea: choose trade", "crimea: trade popularity"),
        ("Pay otherwise", "Card 4", "Take nothing"),
        "pay H4=2 card 4, decline",
    ),
    ("nordic", (), ("Move", "⭐ Reveal objective 12", "Reveal it"), "choose move, objective 12"),
    ("nordic", (), ("More…", "Give coins", "Saxony", "3", "Give"), "give saxony 3"),
    ("nordic", (), ("More…", "Forgo gains", "Coins and power", "Forgo them"), "forgo coins power"),
    ("togawa", ("togawa: choose move", "togawa: gain"), ("End turn",), "end"),
]


def orders_in(faction, notation):
    return [STANDARD.read_order(faction, one) for one in notation.split(", ")]


def test_the_cases_cover_every_order_of_the_notation():
    assert {type(order) for case in CASES for order in orders_in(case[0], case[-1])} == set(orders.ORDERS)


@pytest.mark.parametrize(("faction", "earlier", "taps", "notation"), CASES, ids=[case[-1] for case in CASES])
@pytest.mark.sampled
async def test_orders_are_given_by_their_last_tap_and_no_sooner(server, faction, earlier, taps, notation):
    table = await server.first_half(crowded(faction, nordic="coins = 20"))
    for line in earlier:
        await table.play(line)
    expected = before = await table.state()

    screen = await table.tap(faction, None, *taps[:-1])
    assert await table.state() == before
    await table.tap(faction, screen, taps[-1])

    for order in orders_in(Faction(faction), notation):
        expected = STANDARD.apply(expected, order).state
    assert await table.state() == expected


MOST_ORDERS, LONGEST_TRAIL = 1500, 60


def legal(node):
    if isinstance(node, Order):
        yield node
    else:
        for option in node.options:
            yield from legal(node.then(option))


def tapped(node, trail=DECIDE):
    """Yield the orders of each run of taps, and check that its buttons fit Discord."""
    if not isinstance(node, Fork):
        yield each_order(node)
        return
    assert node.ways
    assert len({way.label for way in node.ways.values()}) == len(node.ways)
    for token, way in node.ways.items():
        assert len(way.label) <= 80
        assert len(trail) + len(token) < LONGEST_TRAIL
        assert not set(token) & set(".@#")
        yield from tapped(way.then(), f"{trail}.{token}")


def plainly(order):
    """The order in which resources or fields are named changes nothing."""
    if isinstance(order, orders.Trade | orders.TakeResources):
        return replace(order, resources=tuple(sorted(order.resources)))
    return replace(order, territories=frozenset(order.territories)) if isinstance(order, orders.Produce) else order


def test_the_taps_lead_to_exactly_the_legal_orders_of_random_positions(depth):
    checked, most = Counter(), depth(4, 60)
    for step in (step for game in played(depth(30, 100))[1:] for step in game.steps):
        view = STANDARD.seat_view(step.state, step.order.faction)
        if (decision := STANDARD.pending(view.public).get(view.faction)) is None or checked[decision] >= most:
            continue
        runs = list(islice(tapped(choices_of(view).fork()), MOST_ORDERS))
        for run in runs[:: 1 + len(runs) // 20]:
            preview = Preview(view)
            for order in run:
                preview.play(order)
        if len(runs) < MOST_ORDERS:
            assert {plainly(run[0]) for run in runs} == set(map(plainly, legal(decision_choices(view))))
            checked[decision] += 1
    assert set(checked) >= set(Decision) - depth({Decision.FLEE, Decision.MEANDER, Decision.FACTORY_CARD}, set())


NOT_TAKEN = ("⭐", "Character", "Mech", "Worker", "Skip to moving")


def taps_without_moving(view, column):
    """Count the taps of a turn that takes the first answer each time, and both actions where it can."""
    preview, node, taps = Preview(view), choices_of(view).main[column].then(), 2  # the post's button, and the column
    while True:
        while isinstance(node, Fork):
            ways = [way for way in node.ways.values() if not way.label.startswith(NOT_TAKEN)]
            node, taps = ways[0].then(), taps + (len(node.ways) > 1 or not node.skippable)
        for order in each_order(node):
            preview.play(order)
        if preview.view.public.turn is not view.faction or preview.view.public.result:
            return taps, any(isinstance(order, orders.Pay) for order in preview.orders)
        node = choices_of(preview.view).fork()


def test_a_turn_with_no_movement_takes_at_most_six_taps_in_random_positions(depth):
    steps = [
        step for game in played(depth(30, 100))[1:] for step in game.steps if isinstance(step.order, orders.Choose)
    ]
    views = [STANDARD.seat_view(step.state, step.order.faction) for step in steps[:: len(steps) // depth(15, 300)]]
    turns = [taps_without_moving(view, column) for view in views for column in choices_of(view).main]
    assert max(turns) == (6, True)
