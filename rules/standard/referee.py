"""The one place that says what is legal in the first half: each order, with what it does, offers and needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.errors import IllegalOrderError
from rules.core.events import Outcome
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.phrases import either
from rules.core.tree import Node, Pick, Topic
from rules.standard import combat, gains, orders, turn
from rules.standard.actions import bottom, encounters, factory, improvements, produce, resources, top
from rules.standard.decisions import Decision, Kinds, answers, asides, pending, timing_bar
from rules.standard.draft import Draft
from rules.standard.movement import moving, tokens
from rules.standard.state import PublicView, State
from rules.standard.terms import Column
from rules.standard.views import SeatView, seat_view
from rules.standard.winning import objectives


@dataclass(frozen=True)
class _Rule:
    play: Callable[[Draft, Any], None]
    offer: Callable[[SeatView], Node] | None = None  # left out for an order that needs nothing more said
    possible: Callable[[SeatView], object] | None = None  # left out if it can always be given at its moment
    bar: Callable[[PublicView, Faction], IllegalOrderError | None] | None = None  # why it is not possible


def _first_step(kind: type[orders.FirstStep]) -> _Rule:
    offer, possible = partial(moving.first_step_choices, kind), partial(moving.can_move, kind.unit)
    return _Rule(moving.first_step, offer, possible, moving.first_step_bar)


_RULES: Mapping[type[Order], _Rule] = {
    orders.Choose: _Rule(turn.choose, turn.column_choices),
    orders.Bolster: _Rule(top.bolster, top.bolster_choices, top.can_afford, partial(top.cost_bar, Column.BOLSTER)),
    orders.Trade: _Rule(top.trade, top.trade_choices, top.can_afford, partial(top.cost_bar, Column.TRADE)),
    orders.Produce: _Rule(produce.produce, produce.produce_choices, produce.can_produce, produce.produce_bar),
    orders.Gain: _Rule(top.gain_coins),
    orders.MoveWorker: _first_step(orders.MoveWorker),
    orders.MoveMech: _first_step(orders.MoveMech),
    orders.MoveCharacter: _first_step(orders.MoveCharacter),
    orders.Onward: _Rule(moving.onward, moving.onward_choices, moving.can_go_onward, moving.onward_bar),
    orders.Halt: _Rule(turn.halt),
    orders.Fight: _Rule(combat.fight, combat.fight_choices),
    orders.Artillery: _Rule(combat.artillery, combat.artillery_choices),
    orders.Bid: _Rule(combat.bid, combat.bid_choices),
    orders.Flee: _Rule(combat.flee, combat.flee_choices),
    orders.ChooseOption: _Rule(encounters.choose_option, encounters.option_choices),
    orders.TakeCard: _Rule(factory.take_card, factory.take_choices),
    orders.PlaceFlag: _Rule(tokens.place_flag),
    orders.PlaceTrap: _Rule(tokens.place_trap, tokens.trap_choices),
    orders.Activate: _Rule(factory.activate, factory.activate_choices, factory.can_activate, factory.activate_bar),
    orders.Pay: _Rule(bottom.pay, bottom.pay_choices, bottom.can_pay, bottom.pay_bar),
    orders.Upgrade: _Rule(improvements.upgrade, improvements.upgrade_choices),
    orders.Deploy: _Rule(improvements.deploy, improvements.deploy_choices),
    orders.Build: _Rule(improvements.build, improvements.build_choices),
    orders.Enlist: _Rule(improvements.enlist, improvements.enlist_choices),
    orders.TakeResources: _Rule(resources.take, resources.take_choices),
    orders.Decline: _Rule(turn.decline),
    orders.RevealObjective: _Rule(objectives.reveal, objectives.reveal_choices, objectives.holding),
    orders.Give: _Rule(gains.give, gains.give_choices, gains.can_give),
    orders.Forgo: _Rule(gains.forgo, gains.forgo_choices),
    orders.End: _Rule(turn.end),
}


def apply(state: State, order: Order) -> Outcome[State]:
    """Play an order, or raise `IllegalOrderError`. The state that was passed in never changes."""
    if refusal := bar(state.public, order.faction, type(order)):
        raise IllegalOrderError(refusal.reason + _way_on(state, order), refusal.rule)
    draft = Draft(state)
    _RULES[type(order)].play(draft, order)
    turn.carry_on(draft)
    return draft.outcome()


def _way_on(state: State, order: Order) -> str:
    """Name the orders that would be played now, where the refusal itself does not. Objectives are secret."""
    decision = pending(state.public).get(order.faction)
    if decision is not Decision.ACTION and not (decision is Decision.MOVE and isinstance(order, orders.Onward)):
        return ""
    kinds = decision_choices(seat_view(state, order.faction)).options
    return ". You may go on with " + either(f'"{kind.verb}"' for kind in kinds if kind is not orders.RevealObjective)


def bar(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError | None:
    """Say why the faction may give no order of this type now, whatever it says: the moment, or the cost."""
    if refusal := timing_bar(public, faction, kind):
        return refusal
    own_bar = _RULES[kind].bar
    return own_bar(public, faction) if own_bar else None


def choices(view: SeatView) -> Pick[type[Order]]:
    """List every order that the seat may give now, by type. It has no options once the half is over."""
    return _menu(view, answers(view.public, view.faction) + asides(view.public, view.faction))


def decision_choices(view: SeatView) -> Pick[type[Order]]:
    """List the part of `choices` that answers the seat's pending decision: no gifts, and no forgoing."""
    return _menu(view, answers(view.public, view.faction))


def _menu(view: SeatView, kinds: Kinds) -> Pick[type[Order]]:
    """List the types of order that can be given. The questions under each are built only when it is chosen."""
    options = [kind for kind in kinds if (possible := _RULES[kind].possible) is None or possible(view)]
    return Pick(Topic.ORDER, options, partial(_branch, view))


def _branch(view: SeatView, kind: type[Order]) -> Node:
    offer = _RULES[kind].offer
    return offer(view) if offer else kind(view.faction)
