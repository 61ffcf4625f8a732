"""Seeded random games of both halves. The players prefer what no game has reached yet, so that rare things happen."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from bot.bench.random_play.war import random_order
from rules import STANDARD, Faction, Order, apply, begin_standard, hand_over
from rules.core import board
from rules.core.factions import Ability
from rules.core.tree import draw_order
from rules.files.standard.model import StandardFile, new_game
from rules.standard import events, orders
from rules.standard.components import FACTION_ABILITY
from rules.standard.decisions import ASIDES
from rules.standard.movement.steps import reach
from rules.standard.terms import Column, Star, Unit
from tests.rules.standard.positions import random_file

CROWDED, WAR_ORDERS = 60, 25
"""The most orders in the first half from a crowded position, and in the war."""

WEIGHTS = {orders.End: 0.05, orders.Decline: 0.3, orders.Halt: 0.3, orders.Gain: 0.3, orders.Pay: 4}
WEIGHTS |= {orders.MoveCharacter: 2, orders.MoveMech: 2, orders.Give: 0.02, orders.Forgo: 0.02}


@dataclass(frozen=True)
class Step:
    state: object
    order: Order
    outcome: object


@dataclass(frozen=True)
class Game:
    file: StandardFile
    opening: object
    steps: list[Step]
    war: list[Step]  # its first step is the handover, with no order


def _step_abilities(public, step):
    """Yield the abilities without which the step could not have been taken."""
    player = public.factions[step.faction]
    if step.unit is Unit.WORKER:
        if step.to in board.ACROSS_RIVER[step.origin] and step.faction is Faction.NORDIC:
            yield FACTION_ABILITY[step.faction]
        return
    for ability in player.abilities:
        without = public.with_player(step.faction, {"abilities": tuple(set(player.abilities) - {ability})})
        if step.to not in reach(without, step.faction, step.unit, step.origin):
            yield ability
    if step.onward and public.column is Column.MOVE:
        yield Ability.SPEED


def _abilities(public, event):  # noqa: C901
    own = public.factions.get(getattr(event, "faction", None))
    match event:
        case events.Stepped():
            yield from _step_abilities(public, event)
        case events.AbilityUsed(ability=ability):
            yield ability
        case events.CardScouted():
            yield Ability.SCOUT
        case events.BidsRevealed(place, attack, defence):
            for bid in (attack, defence):
                if (
                    bid.faction is Faction.RUSVIET
                    and len(bid.cards) > public.factions[bid.faction].force(place).fighters
                ):
                    yield Ability.PEOPLES_ARMY
        case events.WorkersSentHome(by=by, popularity=0) if by is public.turn and public.player.popularity:
            yield Ability.CAMARADERIE
        case events.ColumnChosen(faction, column) if column is own.last_column:
            yield FACTION_ABILITY[faction]
        case events.BottomActionPaid(faction, card=int()) | events.FlagPlaced(faction) | events.TrapPlaced(faction):
            yield FACTION_ABILITY[faction]
        case events.OptionChosen(faction) if public.encounter.chosen:
            yield FACTION_ABILITY[faction]
        case events.StarPlaced(faction, Star.COMBAT) if own.stars.count(Star.COMBAT) == 2:
            yield FACTION_ABILITY[faction]


def reached(step):
    """Name everything that a step shows to work."""
    public = step.state.public
    yield "order", type(step.order)
    if isinstance(step.order, orders.Activate):
        yield "factory_card", public.player.factory_card
    for event in (*step.outcome.events, *step.outcome.whispers):
        yield "event", type(event)
        yield from (("ability", ability) for ability in _abilities(public, event))
        match event:
            case events.OptionChosen(_, card, option):
                yield "option", card, option
            case events.ObjectiveRevealed(_, card):
                yield "objective", card
            case events.StarPlaced(_, star):
                yield "star", star
            case events.TrapSprung(penalty=penalty):
                yield "penalty", penalty


def _appeal(step, seen):
    """Prefer the rare, and steps that lead to a combat, an encounter or the Factory."""
    public = step.outcome.state.public
    eventful = len(public.contested) + (public.player.character in (*public.encounters, board.FACTORY))
    moving = isinstance(step.order, orders.FirstStep | orders.Onward)
    lure = eventful if moving else getattr(step.order, "column", None) in (Column.MOVE, Column.FACTORY)
    return max(0.5 ** seen[thing] for thing in reached(step)) + 0.1 * lure


def _next_step(state, random, seen, tries):
    aside = random.random() < 0.01
    faction = random.choice(state.public.turn_order if aside else list(STANDARD.pending(state.public)))
    menu = STANDARD.choices(STANDARD.seat_view(state, faction))
    weights = WEIGHTS if tries > 1 else dict.fromkeys(ASIDES, 0.01)
    kinds = random.choices(menu.options, [weights.get(kind, 1) for kind in menu.options], k=tries)
    drawn = (draw_order(menu.then(kind), random) for kind in kinds)
    steps = [Step(state, order, STANDARD.apply(state, order)) for order in drawn]
    return max(steps, key=lambda step: _appeal(step, seen) - isinstance(step.order, ASIDES))


def _war(state, random):
    steps = [Step(state, None, hand_over(state))]
    while len(steps) <= WAR_ORDERS and (state := steps[-1].outcome.state).public.result is None:
        order = random_order(state, random)
        steps.append(Step(state, order, apply(state, order)))
    return steps


def play(seed, seen):
    """One game in 101 is played from a fresh set-up to its end."""
    random, size, fresh = Random(seed), 2 + seed % 6, seed % 101 == 0
    file = new_game(random.sample(list(Faction), size), seed) if fresh else random_file(random, size, seen)
    opening = begin_standard(file)
    state, steps = opening.state, []
    while state.public.result is None and (fresh or len(steps) < CROWDED):
        steps.append(_next_step(state, random, seen, tries=1 if fresh else 3))
        seen.update(reached(steps[-1]))
        state = steps[-1].outcome.state
    return Game(file, opening, steps, _war(state, random) if state.public.result else [])


_PLAYED, _SEEN = [], Counter()


def played(count):
    """The first games of one series, each of which is played once in a run."""
    while len(_PLAYED) < count:
        _PLAYED.append(play(len(_PLAYED), _SEEN))
    return _PLAYED[:count]
