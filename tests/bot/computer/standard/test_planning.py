"""What the hard and expert players of the first half see coming, each in a small position."""

from functools import partial

import pytest

from bot.computer.players import Level
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.model.arriving import arrive
from bot.computer.standard.model.reading import read
from bot.computer.standard.planning.beam import Effort
from bot.computer.standard.planning.endings import turns_to_end
from bot.computer.standard.planning.expert import ExpertSearch
from rules import STANDARD
from rules.core.board import FACTORY
from rules.core.factions import Faction
from rules.standard import orders
from rules.standard.terms import Column, Star
from rules.standard.winning import scoring
from tests.bot.computer.standard import games
from tests.bot.computer.standard.games import FIVE_STARS, after, decision, play_turn

RUSVIET, SAXONY = Faction.RUSVIET, Faction.SAXONY
PLANNERS = pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
FAR_AHEAD = {"coins": 70}


@pytest.fixture(params=[False, True], ids=["two", "three"])
def position(request):
    """Each position is played with two factions and with three, since `expert` searches a duel in its own way."""
    return partial(games.position, bystander=request.param)


@PLANNERS
def test_it_takes_a_sixth_star_when_that_wins(position, level):
    end, _ = play_turn(position(FIVE_STARS | {"power": 14}), level=level)
    assert end.result.winner is RUSVIET


@PLANNERS
def test_it_plays_on_where_easy_takes_a_sixth_star_and_loses(position, level):
    start = position(FIVE_STARS | {"power": 14}, FAR_AHEAD)
    assert play_turn(start)[0].result.winner is SAXONY
    assert not play_turn(start, level=level)[0].result


@PLANNERS
@pytest.mark.parametrize(("enemy", "ends"), [({}, True), (FAR_AHEAD, False)])
def test_it_reveals_an_objective_for_a_sixth_star_only_when_ahead(position, level, enemy, ends):
    own = {"power": 16, "coins": 25, "objectives": [12, 18], "stars": ["mechs", "workers", "combat", "combat", "power"]}
    end, _ = play_turn(position(FIVE_STARS | own, enemy), level=level)
    assert bool(end.result) == ends


@PLANNERS
@pytest.mark.parametrize("war_follows", [False, True])
def test_it_lets_a_combat_go_whose_star_would_end_the_half_with_it_behind(position, level, war_follows):
    own = {
        "character": "E5",
        "power": 7,
        "cards": [],
        "stars": ["mechs", "workers", "combat", "popularity", "objective"],
    }

    def bid(enemy):
        start = position(FIVE_STARS | own, {"character": "E4", "power": 3, "cards": 0} | enemy)
        fighting = after(start, "choose move", "character E5 E4", "halt", "fight E4")
        return decision(fighting, RUSVIET, level=level, war_follows=war_follows).total

    armed = {"workers": ["G1", "G2", "F1", "F2", "F3", "G3", "H2", "H2"], "popularity": 15, "mechs": ["G1"] * 3}
    armed["abilities"] = ["riverwalk", "underpass", "speed"]
    assert (bid({}), bid(FAR_AHEAD | armed)) == (3, 0)


@PLANNERS
@pytest.mark.parametrize(("lead", "bid"), [(1, 3), (-1, 0)])
def test_it_counts_the_loot_and_the_popularity_in_a_combat_whose_star_would_end_the_half(position, level, lead, bid):
    stars = ["mechs", "workers", "combat", "popularity", "objective"]
    own = FIVE_STARS | {"character": "E5", "power": 7, "cards": [], "popularity": 7, "stars": stars}

    def fighting(coins):
        enemy = {"character": "E4", "workers": ["E4", "G1"], "power": 3, "cards": 0, "coins": coins}
        start = position(own, enemy, resources={"E4": {"wood": 6}})
        return after(start, "choose move", "character E5 E4", "halt", "fight E4")

    coins = lead_after(fighting(0), "bid 0", orders.Bid(SAXONY, 0, ())) - lead
    assert decision(fighting(coins), RUSVIET, level=level).total == bid


@PLANNERS
def test_it_gives_up_a_combat_whose_star_would_end_the_half_with_it_ahead(position, level):
    enemy = {"character": "E5", "power": 2, "cards": 0, "objectives": [], "workers": ["G1"] * 8, "popularity": 18}
    stars = {"stars": ["workers", "popularity", "objective", "objective", "combat"]}

    def bid(coins):
        start = position({"character": "E4", "power": 7, "cards": [], "coins": coins}, enemy | stars, turn="saxony")
        return decision(after(start, "choose move", "character E5 E4", "halt", "fight E4"), RUSVIET, level=level).total

    assert (bid(5), bid(90)) == (3, 0)


@PLANNERS
def test_it_attacks_when_it_should_win_and_keeps_away_when_it_should_lose(position, level):
    own = {"workers": ["C6", "D6", "E7"], "character": "D6", "power": 7, "cards": [5], "factory_card": 6}

    def attacks(enemy):
        start = after(position(own, {"character": "F6"} | enemy), "choose move")
        return any(isinstance(order, orders.Fight) for order in play_turn(start, level=level)[1])

    assert attacks({"power": 2, "cards": 1})
    assert not attacks({"power": 12, "cards": 5, "mechs": ["F6", "F6"], "abilities": ["riverwalk", "speed"]})


@PLANNERS
def test_it_gets_a_weak_fighter_out_of_the_reach_of_a_strong_one(position, level):
    own = {"character": "F6", "power": 0, "cards": []}
    start = position(own, {"character": "G4", "power": 9, "cards": 4})
    end, _ = play_turn(start, level=level)
    assert end.factions[RUSVIET].character not in {"F6", "C4", "D3", "D6", "F3", "G5", "F4", "G3"}


def lead_after(state, *written):
    public = after(state, *written).public
    return scoring.scorecard(public, RUSVIET).total - scoring.scorecard(public, SAXONY).total


@pytest.mark.parametrize("lead", [1, 0, -1])
def test_expert_ends_the_half_with_a_lead_of_one_point_and_not_without(position, lead):
    own = FIVE_STARS | {"power": 14, "popularity": 5}
    coins = lead_after(position(own, {"coins": 0}), "choose bolster", "bolster power") - lead
    _, given = play_turn(position(own, {"coins": coins}), level=Level.EXPERT)
    assert (orders.Bolster(RUSVIET, "power") in given) == (lead > 0)


@pytest.mark.parametrize("lead", [1, -1])
def test_expert_counts_the_land_and_loot_of_the_combat_that_would_end_the_half(position, lead):
    stars = ["mechs", "workers", "combat", "popularity", "objective"]
    own = FIVE_STARS | {"character": "E5", "power": 7, "stars": stars, "mechs": ["D8"] * 4, "workers": ["D8"] * 8}

    def start(coins):
        return position(own, {"character": "D6", "power": 0, "cards": 0, "coins": coins}, resources={"D6": {"wood": 6}})

    fought = after(start(0), "choose move", "character E5 D6", "halt", "fight D6", "bid 0")
    coins = lead_after(fought, orders.Bid(SAXONY, 0, ())) - lead
    attack = after(start(coins), "choose move")
    own_sketch, rivals = read(STANDARD.seat_view(attack, RUSVIET))
    moved = own_sketch.forces.moved("D6", own_sketch.forces.mechs, own_sketch.forces.workers)
    ended = arrive(own_sketch, moved, rivals, character_moved=True, later=False)
    search = ExpertSearch(own_sketch, rivals, FOR_SCORE, rivals.sketches[0].score(), Effort(1, 1, 1))
    assert search.best([[own_sketch], [ended]]) == (lead > 0)


@pytest.mark.parametrize(("power", "enemy", "turns"), [(14, {}, 1), (12, {}, 3), (14, FAR_AHEAD, 7)])
def test_expert_expects_a_rival_to_end_the_half_at_once_only_if_it_can_and_would_win(position, power, enemy, turns):
    rival, others = read(STANDARD.seat_view(position(FIVE_STARS | {"power": power}, enemy), RUSVIET))
    assert turns_to_end(rival, others) == turns


def test_expert_withdraws_every_fighter_whose_defeat_would_give_a_rival_the_half(position):
    own = {"character": "F6", "mechs": ["D6"], "abilities": ["riverwalk"], "power": 0, "cards": [], "coins": 12}
    enemy = {"character": "G4", "power": 9, "cards": 4, "objectives": [], "workers": ["G1"] * 8, "popularity": 18}
    stars = {"stars": ["workers", "popularity", "objective", "objective", "combat"]}
    end, _ = play_turn(position(own, enemy | stars), level=Level.EXPERT)
    assert not end.factions[RUSVIET].fighters & {"F6", "C4", "D3", "D6", "F3", "G5", "F4", "G3"}


def test_expert_finds_a_sixth_star_that_is_three_turns_away(position):
    recruits = {"recruits": ["upgrade", "deploy", "build"], "bonuses": ["power", "coins", "cards"]}
    state = position(FIVE_STARS | recruits | {"power": 0, "coins": 2, "workers": ["D7"] * 8})
    for _ in range(3):
        while state.public.turn is RUSVIET and not state.public.result:
            state = after(state, decision(state, level=Level.EXPERT))
        while state.public.turn is not RUSVIET and not state.public.result:
            state = after(state, f"choose {'trade' if state.public.round % 2 else 'move'}", "end")
    assert Star.RECRUITS in state.public.factions[RUSVIET].stars


def divisions(public):
    return next(one.divisions for one in scoring.standings(public) if one.faction is RUSVIET)


def test_before_a_war_expert_takes_more_divisions_and_hard_does_not_care(position):
    own = {"character": "E5", "power": 14, "factory_card": 6, "last_column": "factory"}
    state = position(FIVE_STARS | own, {"coins": 0})

    def end(level, war_follows):
        return play_turn(state, level=level, war_follows=war_follows)[0]

    for_score, for_war = end(Level.EXPERT, False), end(Level.EXPERT, True)
    assert for_score.result.winner is RUSVIET
    assert not for_war.result
    assert for_war.controls(RUSVIET, FACTORY)
    assert divisions(for_war) >= divisions(for_score) + 5
    assert end(Level.HARD, True) == end(Level.HARD, False)


@PLANNERS
def test_it_goes_on_with_its_column_when_a_moderator_changes_the_last_one_in_mid_turn(position, level):
    changed = STANDARD.read_override("set rusviet last_column produce")
    state = STANDARD.overrule(after(position({}), "choose trade"), changed).state
    assert isinstance(decision(state, level=level), orders.Trade)


@PLANNERS
@pytest.mark.parametrize(("coins", "winner"), [(20, None), (90, RUSVIET)])
def test_it_pays_a_recruit_its_sixth_star_only_when_ahead(position, level, coins, winner):
    start = position({"coins": coins}, games.ONE_PAY_SHORT, resources={"D7": {"oil": 4}})
    end, _ = play_turn(after(start, "choose move", "gain"), level=level)
    assert (end.result and end.result.winner) is winner


@PLANNERS
@pytest.mark.parametrize("coins", [160, 300, 1000])
def test_no_lead_is_too_large_to_take_the_win_or_to_keep_back_the_last_star(position, level, coins, depth):
    own = FIVE_STARS | {"power": 14}
    for seed in depth([0], [0, 10, 20]):
        assert play_turn(position(own | {"coins": coins}), seed, level)[0].result.winner is RUSVIET
        assert not play_turn(position(own, {"coins": coins}), seed, level)[0].result


@PLANNERS
def test_it_counts_an_auctions_price_before_it_ends_the_half(position, level):
    own, enemy, price = FIVE_STARS | {"power": 14}, {"coins": 20}, {"auction_price": 40}
    assert not play_turn(position(own | price, enemy), level=level)[0].result
    assert play_turn(position(own, enemy | price), level=level)[0].result.winner is RUSVIET


@PLANNERS
@pytest.mark.parametrize("war_follows", [False, True])
@pytest.mark.parametrize("power", [4, pytest.param(10, marks=pytest.mark.slow)])
def test_far_ahead_in_an_overdue_half_it_ends_it_though_other_turns_pay_better(level, war_follows, power):
    nordic = {
        "mat": "militant",
        "character": "B3",
        "mechs": ["B2", "B4", "E4", "G3"],
        "workers": ["B5", "C2", "C5", "C7", "D2", "D4", "D6", "F2"],
        "recruits": ["upgrade", "deploy", "build", "enlist"],
        "bonuses": ["power", "coins", "popularity", "cards"],
        "stars": ["mechs", "workers", "recruits", "combat", "objective"],
        "objectives": [],
        "upgrades": ["move"],
        "discounts": {"deploy": 1},
        "factory_card": 1,
        "coins": 100,
        "power": power,
        "popularity": 0,
    }
    albion = {"mat": "mechanical", "workers": ["A2"] * 8, "stars": ["power", "workers"], "power": 16}
    state = games.position({}, turn="nordic", round=31, encounters=[], factions={"nordic": nordic, "albion": albion})
    for turn in range(12):
        state = after(state, *play_turn(state, 10 * turn, level, war_follows)[1])
        if state.public.result:
            break
        state = after(state, f"choose {('move', 'trade')[turn % 2]}", "end")
    assert state.public.result.winner is Faction.NORDIC


@PLANNERS
def test_far_ahead_in_an_overdue_half_it_takes_a_sure_star_before_a_combats(position, level):
    stars = ["mechs", "workers", "combat", "popularity", "objective"]
    own = FIVE_STARS | {"stars": stars, "character": "E5", "power": 14, "cards": [3], "popularity": 7, "coins": 65}
    enemy = {"character": "E4", "power": 7, "cards": [5], "coins": 60}
    end, given = play_turn(position(own, enemy, round=31), level=level)
    assert given[0] == orders.Choose(RUSVIET, Column.BOLSTER)
    assert end.result.winner is RUSVIET


@PLANNERS
@pytest.mark.parametrize("war_follows", [False, True])
def test_far_ahead_in_an_overdue_half_it_takes_a_last_star_that_is_one_turn_away(position, level, war_follows):
    start = position(FIVE_STARS | {"power": 0, "popularity": 17, "coins": 60}, {"coins": 60}, round=31)
    assert play_turn(start, level=level, war_follows=war_follows)[0].result.winner is RUSVIET


@PLANNERS
def test_it_leaves_workers_that_were_carried_into_a_combat_where_they_are(position, level):
    own = {"mechs": ["E5"], "abilities": ["speed"], "workers": ["E5"] * 6, "power": 7}
    state = after(position(own, {"character": "E4"}), "choose move", "mech E5 E4 with 6 workers")
    for seed in range(3):
        assert getattr(decision(state, seed=seed, level=level), "origin", None) != "E4"
