from dataclasses import replace
from random import Random

import pytest

from bot.bench.random_play.war import random_order
from rules import Faction, HouseRules, apply, begin, seat_view
from rules.core.position.frozen import evolve
from rules.files.quick_start import quick_start
from rules.war.state import Army


def test_evolve_gives_what_replace_gives_and_refuses_an_unknown_field():
    army = Army(coins=3, mechs=("E4",))
    assert evolve(army, {"coins": 5}) == replace(army, coins=5) != army
    with pytest.raises(TypeError, match="gold"):
        evolve(army, {"gold": 5})


def test_derived_values_that_are_carried_over_are_never_stale():
    state, random = begin(quick_start(tuple(Faction), HouseRules(round_limit=10), seed=1)).state, Random(1)
    contested = 0
    while state.public.result is None:
        state = apply(state, random_order(state, random)).state
        public = state.public
        fresh = replace(public, armies={faction: replace(army) for faction, army in public.armies.items()})
        assert seat_view(state, public.turn) == replace(seat_view(state, public.turn))
        assert (public.control, public.contested) == (fresh.control, fresh.contested)
        for faction in Faction:
            assert public.territories(faction) == sorted(
                one for one, owner in fresh.control.items() if owner is faction
            )
        contested += bool(public.contested)
    assert contested
