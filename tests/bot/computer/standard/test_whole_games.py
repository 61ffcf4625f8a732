"""Whole first halves: every order is legal, the player can take over, and it depends on no secret."""

import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import pytest

from bot.cli.simulate.games import Series, play
from bot.cli.simulate.halves import Halves
from bot.computer.players import Level, PlayerError, before_war, decide, harmless, negotiate
from rules import STANDARD, Faction
from rules.standard import orders
from rules.standard.decisions import Decision
from rules.standard.lookahead.imagining import imagine
from tests.bot.computer.standard.games import after, decision, moments, position
from tests.rules.standard.games import played

PLANNERS = (Level.HARD, Level.EXPERT)


def results(players, games):
    return [play(Series(players, halves=Halves.STANDARD, seed=77), number) for number in range(games)]


@pytest.mark.parametrize("size", [2, 4, *(pytest.param(size, marks=pytest.mark.slow) for size in (3, 5, 6, 7))])
def test_it_takes_over_from_random_play_at_any_moment_and_ends_the_game(size, depth):
    for seed in range(depth(1, 5)):
        for state, faction in moments(size, seed, random_share=0.3):
            after(state, decision(state, faction))


def test_it_has_an_order_and_a_harmless_one_for_every_decision():
    met = {}
    for state in (step.state for game in played(48) for step in game.steps):
        for faction, kind in STANDARD.pending(state.public).items():
            met.setdefault(kind, []).append((state, faction))
    assert met.keys() == set(Decision)
    for some in met.values():
        for state, faction in Random(0).sample(some, min(len(some), 10)):
            after(state, decision(state, faction))
            after(state, harmless(STANDARD.seat_view(state, faction), 0))


@pytest.mark.slow
def test_it_meets_every_decision_and_the_harmless_order_is_legal_at_each():
    unmet = set(Decision)
    for seed in range(20):
        for state, faction in moments(7, seed):
            after(state, harmless(STANDARD.seat_view(state, faction), seed))
            unmet.discard(STANDARD.pending(state.public)[faction])
        if not unmet:
            break
    assert not unmet


def test_harmless_orders_end_the_turn():
    state = after(position({}), "choose move", "worker D7 E7")
    given = [harmless(STANDARD.seat_view(state, Faction.RUSVIET), 0)]
    given.append(harmless(STANDARD.seat_view(after(state, *given), Faction.RUSVIET), 0))
    assert [type(order) for order in given] == [orders.Halt, orders.End]


@pytest.mark.parametrize("level", Level)
def test_what_a_seat_cannot_see_changes_no_decision(level, depth):
    every = depth(45, 5) if level in PLANNERS else depth(3, 1)
    for number, (state, faction) in islice(enumerate(moments(depth(2, 7), 1)), 0, None, every):
        if not (state.public.combat and state.public.combat.sealed):  # an imagined state leaves that bid open
            other = imagine(STANDARD.seat_view(state, faction), Random(number))
            assert other.secrets != state.secrets
            assert decision(other, faction, number, level) == decision(state, faction, number, level)


def test_an_opponents_sealed_bid_changes_no_answer():
    start = position({"character": "E5", "power": 7, "cards": [2, 5]}, {"character": "E4", "power": 7})
    bidding = after(start, "choose move", "character E5 E4", "halt", "fight E4")
    assert decision(after(bidding, "bid 0")) == decision(after(bidding, "bid 7 cards 5"))


def test_four_easy_players_end_soon_with_good_scores(depth):
    ends = [record.standard for record in results((Level.EASY,) * 4, depth(3, 200))]
    assert all(end.result for end in ends)
    assert median(end.round for end in ends) <= 26
    assert median(end.result.standings[0].score for end in ends) >= 55


def test_easy_beats_random(depth):
    duels = results((Level.EASY, Level.RANDOM), depth(2, 200))
    assert sum(duel.seats[duel.standard.result.winner] is Level.EASY for duel in duels) >= 0.95 * len(duels)


@pytest.mark.parametrize("size", [2, 3, *(pytest.param(size, marks=pytest.mark.slow) for size in (4, 5, 6, 7))])
@pytest.mark.parametrize("level", PLANNERS)
def test_a_planner_takes_over_from_careless_play_at_any_moment(level, size, depth):
    every = depth(71, 11) if level is Level.EXPERT else depth(5, 1)
    for number, (state, faction) in islice(enumerate(moments(size, 0, random_share=0.3)), 0, None, every):
        after(state, decision(state, faction, number, level, war_follows=bool(number % 2)))


@pytest.mark.slow
def test_hard_beats_easy():
    duels = results((Level.HARD, Level.EASY), 40)
    assert sum(duel.seats[duel.standard.result.winner] is Level.HARD for duel in duels) >= 26


@pytest.mark.slow
def test_expert_beats_hard():
    duels = results((Level.EXPERT, Level.HARD), 20)
    assert sum(duel.seats[duel.standard.result.winner] is Level.EXPERT for duel in duels) >= 12


def test_there_is_nothing_to_negotiate():
    view = STANDARD.seat_view(position({}), Faction.RUSVIET)
    assert [negotiate(level, view, 0) for level in Level] == [None] * len(Level)


def test_a_seat_with_nothing_to_decide_is_refused():
    with pytest.raises(ValueError, match="no decision"):
        decision(position({}), Faction.SAXONY)


def test_an_illegal_order_is_a_player_error():
    view = STANDARD.seat_view(position({}), Faction.RUSVIET)
    with pytest.raises(PlayerError, match="could not decide for rusviet"):
        decide(Level.EASY, view, 0, lambda level, view, seed: orders.End(view.faction))


def whole_game(easy):
    return str(results((Level.HARD, *[Level.EASY] * easy), 1)[0].file.orders)


def with_another_hash_seed(call):
    """Call a function of this module in a new process, and give what it returns as text."""
    script = f"from tests.bot.computer.standard import test_whole_games; print(test_whole_games.{call})"
    environment = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[4])
    return printed.decode().strip()


def test_the_hash_seed_changes_nothing(depth):
    easy = depth(1, 2)
    assert with_another_hash_seed(f"whole_game({easy})") == whole_game(easy)


def experts_orders(*, backwards):
    """Ask at some moments of a game, in either order, and give the answers in the order of the game."""
    some = list(islice(enumerate(moments(2, 3)), 0, None, 13))
    given = {
        number: STANDARD.write_order(decision(state, faction, number, Level.EXPERT, war_follows=bool(number % 2)))
        for number, (state, faction) in (reversed(some) if backwards else some)
    }
    return str(sorted(given.items()))


@pytest.mark.slow
def test_neither_the_hash_seed_nor_what_it_has_thought_about_before_changes_the_experts_orders():
    assert with_another_hash_seed("experts_orders(backwards=True)") == experts_orders(backwards=False)


@pytest.mark.parametrize(("halves", "war_follows"), [(Halves.BOTH, True), (Halves.STANDARD, False)])
def test_a_simulation_says_whether_a_war_follows(halves, war_follows):
    class FirstViewError(Exception):
        pass

    def player(level, view, seed):
        raise FirstViewError(view == before_war(view))

    with pytest.raises(FirstViewError, match=str(war_follows)):
        play(Series((Level.EXPERT,) * 2, halves=halves), 0, player)
