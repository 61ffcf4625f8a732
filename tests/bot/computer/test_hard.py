from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from bot.computer.players import Level
from bot.computer.war.battles.bidding import BidSize, RoundPayoffs, bid_mixture, equilibrium, likely_hands, sample_bids
from bot.computer.war.judging.evaluation import Judge
from bot.computer.war.judging.weights import WEIGHTS
from bot.computer.war.model.position import position_of
from bot.computer.war.worth import HARD
from rules import Faction, seat_view
from rules.war import orders
from rules.war.battle.bids import bid_choices
from tests.bot.computer.tables import after, decision, play_turn, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA
HOME = {"B5": 3, "B6": 3}


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_it_carries_divisions_by_mech_and_airship_onto_a_gate(level):
    nordic = {"divisions": HOME | {"F6": 6, "H5": 9}, "mechs": ["F6"], "abilities": ["speed"], "airship": "H5"}
    state = war(nordic=nordic | {"power": 4}, togawa={"divisions": {"G7": 7, "H7": 7}, "power": 3})
    public, given = play_turn(state, level=level)
    assert public.result.winner is NORDIC
    assert {orders.MoveMech, orders.Fly} <= set(map(type, given))


@pytest.mark.parametrize(("level", "lost"), [(Level.EASY, True), (Level.HARD, False), (Level.EXPERT, False)])
def test_it_sees_the_winning_reply_that_the_easy_player_overlooks(level, lost):
    """Togawa is a point short, and its one free corps can take G4. Nordic has richer land to take."""
    nordic = {"divisions": {"B5": 1, "B6": 1, "C7": 2, "D4": 2, "C4": 2}}
    togawa = {"divisions": {"G7": 1, "H7": 1, "G6": 1, "G5": 2, "H6": 1, "G3": 1, "F6": 1}}
    state = war({"victory_points": 11, "airships": False, "surrender": "off"}, nordic=nordic, togawa=togawa)
    replied, _ = play_turn(replace(state, public=play_turn(state, level=level)[0]))
    assert (replied.result is not None) is lost


def duel():
    """Two mechs a side and 8 power: whoever spends more than it needs on one round loses the next."""
    nordic = {"divisions": HOME, "mechs": ["E5", "E5"], "power": 8}
    state = war(nordic=nordic, togawa={"divisions": {"G7": 3, "H7": 3}, "mechs": ["E4", "E4"], "power": 8})
    return after(state, "nordic mech E5 E4", "nordic mech E5 E4", "nordic fight E4")


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
def test_its_bids_vary_with_the_seed(level):
    bids = Counter(decision(duel(), TOGAWA, seed, level) for seed in range(20))
    assert len(bids) >= 3


def test_an_opponent_who_knew_its_mixture_would_gain_less_than_against_any_one_bid():
    view = seat_view(duel(), TOGAWA)
    payoffs, own = RoundPayoffs(view.public, TOGAWA, HARD), list(sample_bids(bid_choices(view)))

    def assured(mixture):
        def against(theirs):
            worths = (n * (payoffs.worth(mine, theirs) - payoffs.cost(mine)) for mine, n in mixture.items())
            return sum(worths) / sum(mixture.values()) + payoffs.cost(theirs)

        return min(against(BidSize(power, 0, power)) for power in range(8))

    assert assured(bid_mixture(view, own, Random(0))) > max(assured({bid_size: 1}) for bid_size in own) + 0.1


def test_its_mixture_does_better_against_plain_bids_than_the_equilibrium():
    state = duel()
    view, plain = seat_view(state, TOGAWA), [decision(state, NORDIC, seed) for seed in range(8)]
    payoffs, own = RoundPayoffs(view.public, TOGAWA, HARD), list(sample_bids(bid_choices(view)))

    def payoff(mine, theirs):
        return payoffs.worth(mine, theirs) - payoffs.cost(mine) + payoffs.cost(theirs)

    def gained(mixture):
        theirs = [BidSize(bid.power, len(bid.cards), bid.total) for bid in plain]
        return fmean(payoff(mine, other) for mine in mixture.elements() for other in theirs)

    safe = equilibrium(own, likely_hands(view, NORDIC, Random(0)), payoff)
    assert gained(bid_mixture(view, own, Random(0))) > gained(safe) + 0.05


def test_the_chances_of_winning_add_up_and_favour_the_stronger():
    public = war(nordic={"divisions": HOME | {"E4": 9}}, togawa={"divisions": {"G7": 3, "H7": 3}}).public
    position = position_of(public)
    nordic, togawa = (Judge(position, WEIGHTS).value(position, seat) for seat in position.hosts)
    assert nordic > 0.7
    assert round(nordic + togawa, 6) == 1


def test_of_two_factions_on_each_others_gates_the_one_whose_turn_ends_first_is_winning():
    nordic, togawa = {"divisions": {"B5": 3, "H7": 9}}, {"divisions": {"G7": 3, "B6": 9}}
    public = war({"grace_rounds": 1}, nordic=nordic, togawa=togawa).public
    for when in (replace(public, turn=TOGAWA), replace(public, round=2)):
        position = position_of(when)
        assert Judge(position, WEIGHTS).value(position, 0) > 0.9
