"""The light war that `hard` and `expert` think in agrees with the rules, in seeded random wars."""

from functools import cache
from random import Random

import pytest

from bot.computer.war.expert.options import Options
from bot.computer.war.model.clash import clash
from bot.computer.war.model.danger import strike
from bot.computer.war.model.position import position_of, seat_of
from bot.computer.war.model.turns import after_moving, after_order, draft_of
from bot.computer.war.moves import order_for
from bot.computer.war.threats.strikes import UNIT_WEIGHT, Reach
from rules import Decision, Faction, apply, choices, pending, seat_view
from rules.core.board import LAND
from rules.core.factions import Unit
from rules.war import orders
from rules.war.movement.action import moves_left
from rules.war.state import Force
from tests.bot.computer.tables import war
from tests.bot.computer.test_against_the_rules import played_out
from tests.rules.wars import play

SHIFTING = {"wayfare", "township", "underpass"}


@cache
def steps(wars):
    return [step for seed in range(wars) for step in play(seed).steps]


def turn_starts(wars):
    starts = (step.state for step in steps(wars) if Decision.ACTION in pending(step.state.public).values())
    return [state for state in starts if moves_left(state.public, state.public.turn)]


def pieces(position):
    return {
        seat: (dict(layout.divisions), sorted(layout.mechs), layout.character, layout.airship, layout.aboard)
        for seat, (_, layout, *_) in position.hosts.items()
    }


def test_turns_end_as_by_the_rules(depth):
    surrenders = victories = 0
    for state, order, public in ((one.state, one.order, one.outcome.state.public) for one in steps(depth(24, 144))):
        if isinstance(order, orders.End | orders.Pass | orders.Produce | orders.Bolster | orders.Gain):
            before = position_of(state.public)
            light = after_moving(before)[0][1] if isinstance(order, orders.End) else after_order(before, order)
            if public.result:
                winner = public.result.winner
                assert light.winners == (seat_of(public, winner),) if winner else len(light.winners) > 1
                victories += 1
                continue
            real = position_of(public)
            assert (pieces(light), light.turn, light.round, light.winners) == (pieces(real), real.turn, real.round, ())
            for seat, host in light.hosts.items():
                assert (host.power, *host[4:]) == (real.hosts[seat].power, *real.hosts[seat][4:])
                assert light.points(seat) == public.points(host.kit.faction)
            surrenders += len(light.hosts) < len(before.hosts)
    assert surrenders
    assert victories


def test_the_moves_that_are_tried_are_legal_and_do_what_the_rules_do(depth):
    random, played = Random(0), 0
    for start in turn_starts(depth(24, 144))[:: depth(5, 1)]:
        state, faction, draft = start, start.public.turn, draft_of(start.public, position_of(start.public))
        while draft.left:
            options = Options(draft)
            if not (moves := [move for trip in options.trips() for move in options.moves(trip)]):
                break
            move = random.choice(moves)
            if (order := order_for(choices(seat_view(state, faction)), move)) is None:
                assert SHIFTING & set(state.public.armies[faction].abilities), move
                break
            state, draft, played = apply(state, order).state, draft.then(move), played + 1
            assert pieces(draft.position) == pieces(position_of(state.public))
            if draft.position.hosts[draft.position.turn].power != state.public.armies[faction].power:
                assert any(move.to in army.traps for army in start.public.armies.values())  # its penalty is a guess
                break
    assert played > 100


def weight(force):
    return force.divisions + UNIT_WEIGHT[Unit.MECH] * force.mechs + UNIT_WEIGHT[Unit.CHARACTER] * force.character


def test_a_mustered_force_arrives_and_is_nearly_always_the_strongest(depth):
    found = strongest = 0
    for state in [one for one in turn_starts(depth(24, 144)) if not one.public.truces][:: depth(4, 1)]:
        public, position = state.public, position_of(state.public)
        host, reach = position.hosts[position.turn], Reach(public, public.turn, moves_left(public, public.turn))
        for target in (place for place in sorted(LAND) if public.enemy_on(place, public.turn)):
            force = strike(host, target, position.foes(position.turn))
            if force and (end := played_out(state, force.plan())):
                assert end.public.armies[public.turn].force(target) == Force(*force[1:4])
            if most := weight(reach.strike(target)[0]):
                found, strongest = found + 1, strongest + ((force.weight if force else 0) >= most - 1)
    assert found > 100
    assert strongest > 0.9 * found


def test_a_battles_chance_grows_with_the_attackers_divisions_and_one_division_alone_never_wins():
    hosts = position_of(war(nordic={"divisions": {"B5": 1}}, togawa={"divisions": {"G7": 1}}).public).hosts
    assert hosts[0].kit.faction is Faction.NORDIC

    def chance(divisions, guards):
        attack, defence = (divisions, 0, False, 7, 2), (guards, 0, False, 7, 2)
        return clash("G7", hosts[0].kit, attack, hosts[1].kit, defence, stacked=True).chance()

    chances = [chance(divisions, 6) for divisions in (3, 7, 11, 15, 20)]
    assert chances == sorted(chances)
    assert chances[0] < 0.15 < 0.9 < chances[-1]
    assert chance(1, 1) < 0.1


@pytest.mark.parametrize(
    ("saxony", "nordic", "arriving"),
    [
        ({"divisions": {"F3": 6}, "mechs": ["F3"], "abilities": ["speed", "riverwalk"]}, {"C4": 1}, 4),
        ({"divisions": {"F3": 8, "D6": 3, "C5": 1}, "airship": "C5"}, {}, 6),
    ],
    ids=["a mech that is blocked lands them to march", "an airship flies another way to meet a march"],
)
def test_it_finds_the_strikes_that_take_two_moves(saxony, nordic, arriving):
    state = war(saxony=saxony, nordic={"divisions": {"B5": 1, "B6": 1} | nordic})
    position = position_of(state.public)
    force = strike(position.hosts[position.turn], "B5", position.foes(position.turn))
    assert played_out(state, force.plan()).public.armies[Faction.SAXONY].divisions["B5"] == arriving
