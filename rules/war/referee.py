"""The one place that says what is legal: each order, with what bars it, what it offers and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.errors import IllegalOrderError, refuse_if
from rules.core.factions import Faction, Unit
from rules.core.tree import Node, Pick, Topic
from rules.war import actions, ending, mobilization, orders, razing, truces
from rules.war.battle import bids, opening, rounds, ships
from rules.war.decisions import ANSWERS, DIPLOMACY, MOVES, pending, timing_bar
from rules.war.draft import Draft, Outcome
from rules.war.movement import action, airships, corps, mechs
from rules.war.orders import Order
from rules.war.state import Phase, PublicView, State
from rules.war.views import SeatView


@dataclass(frozen=True)
class _Rule:
    play: Callable[[Draft, Any], None]
    offer: Callable[[SeatView], Node | None] | None = None  # left out for an order that needs nothing more said
    bar: Callable[[PublicView, Faction], IllegalOrderError | None] | None = None
    possible: Callable[[SeatView], object] | None = None  # left out if an order that is not barred can always be given


_RULES: Mapping[type[Order], _Rule] = {
    orders.Exchange: _Rule(mobilization.exchange, mobilization.exchange_choices),
    orders.Deploy: _Rule(mobilization.deploy, mobilization.deploy_choices),
    orders.Bolster: _Rule(actions.bolster, actions.bolster_choices, actions.bolster_bar),
    orders.Produce: _Rule(actions.produce, actions.produce_choices, actions.produce_bar),
    orders.Pass: _Rule(actions.take_pass),
    orders.Gain: _Rule(actions.gain, bar=actions.gain_bar),
    orders.Resign: _Rule(ending.resign),
    orders.March: _Rule(corps.march, corps.march_choices, possible=corps.can_march),
    orders.MoveMech: _Rule(mechs.move_mech, mechs.mech_choices, possible=mechs.can_move_mech),
    orders.MoveCharacter: _Rule(
        mechs.move_character,
        mechs.character_choices,
        partial(action.once_bar, Unit.CHARACTER),
        mechs.can_move_character,
    ),
    orders.Fly: _Rule(airships.fly, airships.flight_choices, airships.flight_bar),
    orders.Fight: _Rule(opening.fight, opening.fight_choices, possible=lambda view: view.public.contested),
    orders.Engage: _Rule(ships.engage, ships.engage_choices, ships.engage_bar, ships.engage_choices),
    orders.Artillery: _Rule(opening.artillery, opening.artillery_choices),
    orders.Bid: _Rule(bids.bid, bids.bid_choices),
    orders.Press: _Rule(rounds.press),
    orders.Retreat: _Rule(rounds.retreat),
    orders.Raze: _Rule(razing.raze, razing.raze_choices, razing.raze_bar, razing.raze_choices),
    orders.End: _Rule(action.end, bar=action.end_bar),
    orders.Vote: _Rule(ending.vote, ending.vote_choices),
    orders.Veto: _Rule(ending.veto, bar=ending.veto_bar),
    orders.OfferTruce: _Rule(truces.offer, truces.offer_choices),
    orders.AcceptTruce: _Rule(
        truces.accept, partial(truces.answer_choices, orders.AcceptTruce), possible=truces.offered_by
    ),
    orders.DeclineTruce: _Rule(
        truces.decline, partial(truces.answer_choices, orders.DeclineTruce), possible=truces.offered_by
    ),
    orders.WithdrawTruce: _Rule(truces.withdraw, truces.withdraw_choices, possible=truces.withdraw_choices),
}


def apply(state: State, order: Order) -> Outcome:
    """Play an order, or raise `IllegalOrderError`. The state that was passed in never changes."""
    refuse_if(bar(state.public, order.faction, type(order)))
    draft = Draft(state)
    _RULES[type(order)].play(draft, order)
    return draft.outcome()


def bar(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError | None:
    """Say why the faction may give no order of this type now, whatever its details."""
    own_bar = _RULES[kind].bar
    refusal = timing_bar(public, faction, kind) or (own_bar(public, faction) if own_bar else None)
    return refusal or (action.move_bar(public, faction) if kind in MOVES else None)


def choices(view: SeatView) -> Pick[type[Order]]:
    """List every order that the seat may give now, by type. The question has no options if there is none."""
    at_war = view.public.phase is Phase.WAR and view.army.in_war
    return _menu(view, _answers(view) + (DIPLOMACY if at_war else ()))


def decision_choices(view: SeatView) -> Pick[type[Order]]:
    """List the part of `choices` that answers the seat's pending decision: no truces and no votes."""
    return _menu(view, _answers(view))


def _answers(view: SeatView) -> tuple[type[Order], ...]:
    decision = pending(view.public).get(view.faction)
    return ANSWERS[decision] if decision else ()


def _menu(view: SeatView, kinds: tuple[type[Order], ...]) -> Pick[type[Order]]:
    """List the types of order that can be given. The questions under each are built only when it is chosen."""
    public, faction, options = view.public, view.faction, []
    immobile = MOVES if MOVES[0] in kinds and action.move_bar(public, faction) else ()
    for kind in kinds:
        if kind in immobile:
            continue
        rule = _RULES[kind]
        if not (rule.bar and rule.bar(public, faction)) and (rule.possible is None or rule.possible(view)):
            options.append(kind)
    return Pick(Topic.ORDER, options, partial(_branch, view))


def _branch(view: SeatView, kind: type[Order]) -> Node:
    offer = _RULES[kind].offer
    node = offer(view) if offer else kind(view.faction)
    assert node is not None
    return node
