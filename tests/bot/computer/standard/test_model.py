"""The planner's quick model of the first half, compared with the rules in the positions of whole games."""

from functools import cache
from itertools import islice

import pytest

from bot.computer.standard.judging import features
from bot.computer.standard.judging.appraiser import Appraiser, trained_appraiser
from bot.computer.standard.judging.inputs import Inputs
from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.judging.network import trained
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.judging.weights import HORIZONS, tuned
from bot.computer.standard.model import objectives as sketched
from bot.computer.standard.model.reach import Reach
from bot.computer.standard.model.reading import read, sketch
from bot.computer.standard.model.sketch import RATES
from bot.computer.standard.planning.turns import Turns, choose
from rules import STANDARD
from rules.core.factions import Ability
from rules.standard import mat, orders
from rules.standard.movement import steps
from rules.standard.terms import Column, Unit
from rules.standard.winning import objectives, scoring
from tests.bot.computer.standard.games import after, moments

JUDGE = Judge(FOR_SCORE, tuned(), HORIZONS[1])
ABOUT_ONE_PILE = {9, 16}


@cache
def turn_starts(games):
    states = (state for seed in range(games) for state, _ in moments(7, seed, random_share=0.1))
    return list(islice((state for state in states if state.public.column is None), 0, None, 2))


@pytest.fixture
def positions(depth):
    """Each state with the sketches that the faction whose turn begins makes of it."""
    return [(state, *read(STANDARD.seat_view(state, state.public.turn))) for state in turn_starts(depth(1, 8))]


def test_a_sketch_has_the_real_score_stars_and_territories(positions):
    for state, own, _ in positions:
        public, card = state.public, scoring.scorecard(state.public, state.public.turn)
        assert (own.score(), own.stars()) == (card.total - card.encounters, card.stars)
        assert sorted(own.forces.held) == public.territories(public.turn)


def test_a_sketched_unit_has_the_real_steps_but_for_those_that_the_model_leaves_out(positions):
    for state, own, _ in positions:
        public, player, reach = state.public, state.public.player, Reach(own.forces, toka=True)
        left_out = Ability.WAYFARE in player.abilities or (Ability.BURROW in player.abilities and player.mine)
        for unit, origins in ((Unit.MECH, {player.character, *player.mechs}), (Unit.WORKER, set(player.workers))):
            for origin in origins:
                found, real = (
                    set(reach.destinations(unit, origin, 1)),
                    steps.open_steps(public, public.turn, unit, origin),
                )
                assert found <= set(real) if left_out else found == set(real)


def test_a_sketch_meets_the_objectives_that_really_hold(positions):
    for state, own, rivals in positions:
        for card in objectives.OBJECTIVES.keys() - ABOUT_ONE_PILE - {23}:  # that one counts any star as a combat's
            assert sketched.holds(own, card, rivals.power) == objectives.holds(state.public, state.public.turn, card)


def belongings(own):
    return own.coins, own.power, own.popularity, own.cards, own.stock, sorted(own.forces.workers), own.stars()


def test_bolstering_and_producing_give_what_the_rules_give(positions):
    for state, own, rivals in positions:
        faction, turns = state.public.turn, Turns(rivals, JUDGE, 2)
        for column, order, ways in (
            (Column.BOLSTER, orders.Bolster, turns.bolsters),
            (Column.PRODUCE, orders.Produce, turns.harvests),
        ):
            if column in mat.open_columns(faction, state.public.player):
                for choice, foreseen in ways(choose(own, column)):
                    real = after(state, orders.Choose(faction, column), order(faction, choice))
                    ran_out = not state.secrets.deck and not state.public.discards
                    assert ran_out or belongings(foreseen) == belongings(sketch(real.public, faction, ()))


def test_the_judge_adds_up_exactly_the_features_that_tuning_is_shown(positions):
    for _, own, _ in positions:
        odd_resource = sum(own.stock) % 2 * RATES[own.popularity][2] / 2
        weighed = sum(tuned()[name][1] for name in features.of_sketch(own) if name in tuned())
        assert JUDGE.worth(own) == pytest.approx(own.score() + odd_resource + weighed)


def test_what_a_judge_remembers_changes_no_price(positions):
    forgetful = Judge(FOR_SCORE, tuned(), HORIZONS[1], room=1)
    assert [forgetful.worth(own) for _, own, _ in positions] == [JUDGE.worth(own) for _, own, _ in positions]


def test_what_the_networks_inputs_remember_changes_no_sum(positions):
    forgetful = Inputs(trained().row, room=1)
    for _, own, rivals in positions:
        assert Appraiser(forgetful, rivals).total(own, 5) == trained_appraiser(rivals).total(own, 5)


def test_the_network_was_trained_on_nearly_every_input_of_real_games(positions):
    met = set()
    inputs = Inputs(lambda name: met.add(name) or 0, room=1000)
    for _, own, rivals in positions:
        Appraiser(inputs, rivals).total(own, rivals.horizon)
    assert len(met) > 400
    assert len([name for name in met if not trained().row(name)]) < len(met) / 100


def test_an_objective_that_holds_is_near(positions):
    for _, own, rivals in positions:
        for card in objectives.OBJECTIVES.keys() - {sketched.MOST_POWER}:  # that one depends on the rivals
            assert sketched.distance(own, card) <= 2 or not sketched.holds(own, card, rivals.power)
