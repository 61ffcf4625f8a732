import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from bot.bench.random_play.war import random_order
from bot.computer.players import Level
from bot.computer.war.threats.gates import weak_gates
from rules import Faction, HouseRules, apply, begin, pending, write_order
from rules.files.quick_start import quick_start
from rules.war import orders
from rules.war.decisions import DIPLOMACY
from rules.war.state import Phase
from tests.bot.computer.tables import LONGEST_TURN, decision
from tests.rules.positions import random_war_file
from tests.rules.wars import next_order

STARTS = ("quick", "war", "mobilization")


def play(size, start, seed, *, takeovers, rounds, level=Level.EASY):
    """A war to its end. With takeovers, random orders and truces come between the computer's."""
    random = Random(f"{size} {start} {seed}")
    file = random_war_file(random, size, start)
    house_rules = file.house_rules.model_copy(update={"round_limit": rounds})
    state, given, own = begin(file.model_copy(update={"house_rules": house_rules})).state, [], True
    while state.public.phase is not Phase.OVER:
        own ^= takeovers and random.random() < 0.4
        order = decision(state, seed=len(given), level=level) if own else next_order(state, random)
        assert not own or type(order) not in (orders.Resign, *DIPLOMACY)
        state = apply(state, order).state
        assert {one.gate for one in weak_gates(state.public, order.faction)} <= set(state.public.gates(order.faction))
        given.append(write_order(order))
        assert len(given) < LONGEST_TURN * size
    return given


@pytest.mark.parametrize("size", range(2, 8))
def test_every_order_is_accepted(size, depth):
    play(size, STARTS[size % 3], 0, takeovers=False, rounds=depth(3, 4))


@pytest.mark.parametrize("shift", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("size", range(2, 8))
@pytest.mark.sampled
def test_it_takes_over_at_any_moment(size, shift, depth):
    play(size, STARTS[(size + shift) % 3], 1, takeovers=True, rounds=depth(3, 4))


@pytest.mark.parametrize("level", [Level.HARD, Level.EXPERT])
@pytest.mark.parametrize(("size", "start"), [(2, "quick"), (3, "mobilization"), (4, "war")])
def test_so_do_the_stronger_players(size, start, level, depth):
    for seed in range(3, depth(4, 9)):
        play(size + seed % 3, start, seed, takeovers=True, level=level, rounds=depth(1 + (level is Level.HARD), 3))


@pytest.mark.parametrize("easy", [Faction.NORDIC, Faction.CRIMEA])
def test_it_beats_random_play(easy):
    random = Random(0)
    state = begin(quick_start((Faction.NORDIC, Faction.CRIMEA), HouseRules(round_limit=10), 0)).state
    while waiting := pending(state.public):
        state = apply(state, decision(state, easy) if easy in waiting else random_order(state, random)).state
    assert state.public.result.winner is easy


def short_hard_war():
    return str([play(2, "quick", 1, takeovers=False, level=level, rounds=1) for level in (Level.HARD, Level.EXPERT)])


def test_the_hash_seed_changes_nothing():
    script = "from tests.bot.computer.test_whole_wars import short_hard_war; print(short_hard_war())"
    environment = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3])
    assert printed.decode().strip() == short_hard_war()
