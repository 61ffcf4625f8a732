"""Seeded random wars, played once and shared by the tests that look into them."""

from dataclasses import dataclass
from functools import cache
from random import Random

from rules import Order, Outcome, State, apply, begin, choices, pending, seat_view
from rules.core.tree import draw_order
from rules.files.model import WarFile
from rules.war import orders
from rules.war.decisions import DIPLOMACY
from rules.war.engine import dump_state
from rules.war.state import Phase
from tests.rules.positions import random_war_file

SEEDS = range(144)
LONGEST = 70
STARTS = ("war", "war", "mobilization", "quick")
WEIGHTS = {orders.Resign: 0.1, orders.Pass: 0.4, orders.End: 0.5, orders.Engage: 4, orders.AcceptTruce: 4}


@dataclass(frozen=True)
class Step:
    state: State
    saved: bytes  # the state as it was before anything was applied to it
    order: Order
    outcome: Outcome


@dataclass(frozen=True)
class War:
    file: WarFile
    opening: Outcome
    steps: list[Step]


def _hostile(public, order):
    """Whether a move ends among enemies or on a trap. Unguided moves seldom do."""
    end = getattr(order, "to", None) or getattr(order, "path", [None])[-1]
    place = getattr(end, "place", end)
    return public.enemy_on(place, order.faction) is not None or any(place in a.traps for a in public.armies.values())


def next_order(state, random):
    public = state.public
    talking = public.phase is Phase.WAR and random.random() < 0.15
    menu = choices(seat_view(state, random.choice(public.survivors() if talking else list(pending(public)))))
    kinds = [kind for kind in menu.options if (kind in DIPLOMACY) == talking]
    (kind,) = random.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    drawn = [draw_order(menu.then(kind), random) for _ in range(3)]
    return max(drawn, key=lambda order: _hostile(public, order))


def play(seed):
    random = Random(seed)
    file = random_war_file(random, size=2 + seed // len(STARTS) % 6, start=STARTS[seed % len(STARTS)])
    opening = begin(file)
    state, steps = opening.state, []
    while len(steps) < LONGEST and state.public.phase is not Phase.OVER:
        saved, order = dump_state(state), next_order(state, random)
        steps.append(Step(state, saved, order, apply(state, order)))
        state = steps[-1].outcome.state
    return War(file, opening, steps)


@cache
def wars():
    return [play(seed) for seed in SEEDS]


def steps(every=1):
    return [step for war in wars() for step in war.steps][::every]


def events():
    outcomes = [war.opening for war in wars()] + [step.outcome for step in steps()]
    return [event for outcome in outcomes for event in outcome.events]


def find_state(wanted):
    """The first state reached of which `wanted` holds."""
    return next(step.outcome.state for step in steps() if wanted(step.outcome.state))
