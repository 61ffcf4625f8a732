"""The routes by destination agree with the tree of choices."""

from random import Random

import pytest

from bot.bench.random_play.war import random_order
from rules import Decision, Faction, HouseRules, apply, begin, choices, pending, seat_view
from rules.core.board import BASE_OWNER, LAKES, TERRAIN
from rules.core.factions import Unit
from rules.core.tree import follow, routes
from rules.files.quick_start import quick_start
from rules.war import orders
from rules.war.movement.routes import Routes

KINDS = {Unit.CORPS: orders.March, Unit.MECH: orders.MoveMech, Unit.CHARACTER: orders.MoveCharacter}


def turn_starts(seed):
    random = Random(seed)
    state = begin(quick_start(random.sample(tuple(Faction), 5), HouseRules(round_limit=8, surrender="off"), seed)).state
    while state.public.result is None:
        if pending(state.public).get(state.public.turn) is Decision.ACTION:
            yield seat_view(state, state.public.turn)
        state = apply(state, random_order(state, random)).state


def legal_paths(view, kind):
    tree = follow(choices(view), kind)
    return {path for origin in (tree.options if tree else ()) for path in routes(tree, origin)}


@pytest.mark.parametrize("unit", [Unit.MECH, Unit.CHARACTER, Unit.CORPS, Unit.AIRSHIP])
def test_routes_are_the_paths_that_the_rules_offer(unit, depth):
    compared = 0
    for view in (view for seed in range(depth(2, 20)) for view in turn_starts(seed)):
        if not (legal := legal_paths(view, KINDS.get(unit, orders.Fly))):
            continue
        known = Routes(view.public, view.faction)
        if unit is Unit.AIRSHIP:
            assert {path for paths in known.flights.values() for path in paths} == legal
        else:
            found = {route.path for end in (*TERRAIN, *BASE_OWNER) for route in known.to(end) if route.unit is unit}
            origins = {path[0] for path in legal}
            assert comparable(view, {path for path in found if path[0] in origins}) == comparable(view, legal)
        compared += len(legal)
    assert compared > 100


def comparable(view, paths):
    """Routes judge a second step on the board as it was before the first, and ignore what a mech must take off a lake.

    So they may differ where the first step changes the second: by wayfare, township or underpass.
    """
    shifting = {"wayfare", "township", "underpass"} & set(view.army.abilities)
    return {path for path in paths if not (shifting and len(path) > 2) and path[0] not in LAKES}
