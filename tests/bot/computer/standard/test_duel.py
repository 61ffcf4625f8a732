"""How `expert` sees both sides of a first half for two."""

import pytest

from bot.computer.players import Level
from bot.computer.standard.duel.outlook import trained_forecaster
from bot.computer.standard.duel.search import DuelSearch
from bot.computer.standard.duel.sides import Aftermath, facing
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.model.arriving import arrive
from bot.computer.standard.model.economy import ACTIONS, RESOURCES
from bot.computer.standard.model.reading import read
from bot.computer.standard.planning.beam import Effort
from bot.computer.standard.planning.endings import lead
from rules import STANDARD, Faction
from rules.core.board import LAKES
from rules.standard.orders import Bid
from rules.standard.terms import BottomAction, Resource
from tests.bot.computer.standard.games import FIVE_STARS, ONE_PAY_SHORT, after, decision, play_turn, position

NORDIC, RUSVIET, SAXONY = Faction.NORDIC, Faction.RUSVIET, Faction.SAXONY


def seen(state, faction=RUSVIET):
    return read(STANDARD.seat_view(state, faction))


def entered(own, rivals, place):
    moved = own.forces.moved(place, own.forces.mechs, own.forces.workers)
    return arrive(own, moved, rivals, character_moved=True, later=False)


def test_a_raid_leaves_the_rival_as_the_rules_do():
    state = position({"character": "E5"}, {"workers": ["D6", "D6", "G1"]}, resources={"D6": {"wood": 5}})
    own, rivals = seen(state)
    foreseen = Aftermath(own, rivals).of(entered(own, rivals, "D6"))
    real, _ = seen(after(state, "choose move", "character E5 D6", "halt"), SAXONY)
    assert (foreseen.forces.stacks, foreseen.stock, foreseen.score()) == (real.forces.stacks, real.stock, real.score())
    assert real.score() < rivals.sketches[0].score()


@pytest.mark.parametrize("ability", ["seaworthy", "speed"])
def test_a_beaten_rival_keeps_the_lake_to_which_it_may_flee(ability):
    nordic = {"mat": "agricultural", "character": "E4", "mechs": ["B5"], "abilities": [ability], "power": 0, "cards": 0}
    state = position({}, factions={"rusviet": {"mat": "patriotic", "character": "E5"}, "nordic": nordic})
    own, rivals = seen(state)
    end = entered(own, rivals, "E4")
    fought = after(state, "choose move", "character E5 E4", "halt", "fight E4", "bid 0", Bid(NORDIC, 0, ()))
    real, _ = seen(after(fought, decision(fought)) if fought.public.combat else fought, NORDIC)
    assert Aftermath(own, rivals).of(end).score() == end.score() - lead(end, rivals) == real.score()
    assert (real.forces.character in LAKES) == (ability == "seaworthy")


def test_a_turn_that_does_not_touch_the_rival_leaves_it_as_it_was():
    own, rivals = seen(position({"character": "E5"}, {"workers": ["D6", "G1"]}, resources={"D6": {"wood": 5}}))
    left, before = Aftermath(own, rivals).of(entered(own, rivals, "E4")), rivals.sketches[0]
    assert (left.forces.stacks, left.stock, left.score()) == (before.forces.stacks, before.stock, before.score())


@pytest.mark.parametrize(("action", "coins"), [(BottomAction.DEPLOY, 1), (BottomAction.BUILD, 0)])
def test_the_rivals_recruit_is_paid_for_its_own_action_alone(action, coins):
    own, rivals = seen(position({}, {"recruits": ["deploy"], "bonuses": ["power"]}))
    end = own.copy()
    end.paid = ACTIONS.index(action)
    assert Aftermath(own, rivals).of(end).coins == rivals.sketches[0].coins + coins


def test_a_sides_resources_are_taken_to_lie_with_the_workers_that_make_them():
    own, rivals = seen(position({"workers": ["D7", "D7", "D7", "E7"]}, resources={"D7": {"metal": 4}}))
    _, table = facing(rivals.sketches[0], own, rivals.tile, factory_card=8)
    assert {place: pile[RESOURCES.index(Resource.METAL)] for place, pile in table.piles.items()} == {"E7": 4}


def chance(own=None, enemy=None, **keys):
    sketch, rivals = seen(position(own or {}, enemy, **keys))
    return trained_forecaster(sketch, rivals, 0).outlook(sketch).chance


@pytest.mark.parametrize(
    ("own", "enemy"),
    [
        ({"mechs": ["D7"], "abilities": ["riverwalk"]}, {"mechs": ["G1"], "abilities": ["riverwalk"]}),
        ({"workers": ["D7", "D7", "D7", "E7", "E7"]}, {"workers": ["G1", "G1", "G1", "G2", "G2"]}),
        ({"coins": 20}, {"coins": 20}),
    ],
)
def test_a_head_start_raises_the_chance_and_the_same_for_the_rival_lowers_it(own, enemy):
    assert chance(enemy=enemy) + 0.02 < chance() < chance(own) - 0.02


@pytest.mark.parametrize(("ahead", "expected"), [(1, 1), (0, 0), (-1, 0)])
def test_a_sixth_star_wins_only_with_a_lead_that_counts_what_no_sketch_shows(ahead, expected):
    own, rivals = seen(position(FIVE_STARS))
    ended = own.copy()
    ended.mighty = True
    handicap = ended.score() - rivals.sketches[0].score() - ahead
    assert trained_forecaster(own, rivals, handicap).outlook(ended).chance == pytest.approx(expected, abs=1e-5)


def test_it_takes_the_resources_with_which_the_rival_would_win_in_its_next_turn():
    enemy = {
        "mechs": ["G1"] * 3,
        "abilities": ["riverwalk", "speed", "disarm"],
        "workers": ["G1"] * 7 + ["D6"],
        "stars": ["workers", "combat", "combat", "objective", "objective"],
        "objectives": [],
        "coins": 20,
    }
    start = position({"character": "E5", "coins": 20, "popularity": 8}, enemy, resources={"D6": {"metal": 4}})
    end, _ = play_turn(start, level=Level.EXPERT)
    assert end.controls(RUSVIET, "D6")


def test_a_beaten_rival_may_flee_to_the_lake_that_its_attacker_has_left():
    nordic = {"mat": "agricultural", "character": "D6", "mechs": ["B5"], "abilities": ["seaworthy"], "cards": 0}
    factions = {"polania": {"mat": "patriotic", "character": "D5"}, "nordic": nordic | {"power": 0}}
    state = position({}, turn="polania", factions=factions)
    own, rivals = seen(state, Faction.POLANIA)
    end = entered(own, rivals, "D6")
    fought = after(state, "choose move", "character D5 D6", "halt", "fight D6", "bid 0", Bid(NORDIC, 0, ()))
    real, _ = seen(after(fought, decision(fought)), NORDIC)
    assert real.forces.character == "D5"
    assert Aftermath(own, rivals).of(end).score() == end.score() - lead(end, rivals) == real.score()


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_like_turns_it_takes_the_one_with_less_risk(order):
    own, rivals = seen(position({}))
    safer, riskier = own.copy(), own.copy()
    safer.chance, riskier.chance = 0.99, 0.95
    search = DuelSearch(own, rivals, FOR_SCORE, rivals.sketches[0].score(), Effort(3, 6, 3))
    assert search.best([[safer], [riskier]][::order]) == (0 if order == 1 else 1)


def test_it_ends_the_half_by_paying_the_rivals_recruit_when_it_is_ahead():
    start = position({"coins": 45}, ONE_PAY_SHORT, resources={"D7": {"oil": 2}})
    for seed in (0, 10, 20):
        assert play_turn(start, seed, Level.EXPERT)[0].result.winner is RUSVIET
