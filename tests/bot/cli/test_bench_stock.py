from random import Random

import pytest

from bot.cli.bench.stock import lasting_order, lasting_orders
from rules import Faction, HouseRules, apply, begin
from rules.quick_start import quick_start


def opening(seed):
    random = Random(seed)
    war = quick_start(tuple(random.sample(list(Faction), 2)), HouseRules(), seed)
    return begin(war.model_copy(update={"seed": seed})).state, random


@pytest.mark.parametrize("seed", [121, 162])
def test_a_war_that_ends_too_soon_for_the_load_benchmark_is_played_anew(seed):
    state, random = opening(seed)
    for _ in range(12):
        state = apply(state, lasting_order(state, random)).state
    assert state.public.result

    state, random = opening(seed)
    orders = lasting_orders(state, 20, random)
    for order in orders:
        state = apply(state, order).state
    assert (len(orders), state.public.result) == (20, None)
