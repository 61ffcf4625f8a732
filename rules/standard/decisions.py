"""Who owes which decision in the first half, and the refusal of an order that comes at the wrong moment."""

from collections.abc import Mapping
from enum import StrEnum

from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.phrases import either, series
from rules.standard import mat, orders
from rules.standard.components import FACTION_ABILITY
from rules.standard.components.phrases import BENEFITS
from rules.standard.state import Combat, CombatStage, MoveStage, PublicView
from rules.standard.terms import Benefit, Column, FactionAbility, Row

Kinds = tuple[type[Order], ...]


class Decision(StrEnum):
    """What the first half is waiting for from a faction."""

    COLUMN = "column"  # the turn has just begun
    ACTION = "action"  # a column is chosen, and no action is under way
    OWED = "owed"
    MOVE = "move"
    FIGHT = "fight"
    ARTILLERY = "artillery"
    BID = "bid"
    FLEE = "flee"
    ENCOUNTER = "encounter"
    MEANDER = "meander"
    FACTORY_CARD = "factory_card"
    FLAG = "flag"
    TRAP = "trap"


IN_COMBAT = (Decision.ARTILLERY, Decision.BID, Decision.FLEE)
FIRST_STEPS: Kinds = (orders.MoveCharacter, orders.MoveMech, orders.MoveWorker)
ASIDES: Kinds = (orders.Give, orders.Forgo)
"""The orders that answer no decision."""

TOP_ORDERS: Mapping[Column, Kinds] = {
    Column.MOVE: (*FIRST_STEPS, orders.Gain),
    Column.BOLSTER: (orders.Bolster,),
    Column.TRADE: (orders.Trade,),
    Column.PRODUCE: (orders.Produce,),
    Column.FACTORY: (orders.Activate,),
}
BOTTOM_ORDERS: Mapping[Column, Kinds] = {**dict.fromkeys(Column, (orders.Pay,)), Column.FACTORY: FIRST_STEPS}
SETTLED_BY: Mapping[Benefit, type[Order]] = {
    Benefit.UPGRADE: orders.Upgrade,
    Benefit.DEPLOY: orders.Deploy,
    Benefit.BUILD: orders.Build,
    Benefit.ENLIST: orders.Enlist,
    Benefit.RESOURCES: orders.TakeResources,
    Benefit.PRODUCE: orders.Produce,
}
_ANSWERS: Mapping[Decision, Kinds] = {
    Decision.COLUMN: (orders.Choose,),
    Decision.MOVE: (orders.Onward, *FIRST_STEPS, orders.Halt),
    Decision.FIGHT: (orders.Fight,),
    Decision.ARTILLERY: (orders.Artillery,),
    Decision.BID: (orders.Bid,),
    Decision.FLEE: (orders.Flee,),
    Decision.ENCOUNTER: (orders.ChooseOption,),
    Decision.MEANDER: (orders.ChooseOption, orders.Decline),
    Decision.FACTORY_CARD: (orders.TakeCard,),
    Decision.FLAG: (orders.PlaceFlag, orders.Decline),
    Decision.TRAP: (orders.PlaceTrap, orders.Decline),
}
_IN_MOVEMENT = {
    MoveStage.STEPS: Decision.MOVE,
    MoveStage.FIGHTS: Decision.FIGHT,
    MoveStage.FACTORY: Decision.FACTORY_CARD,
}


def pending(public: PublicView) -> dict[Faction, Decision]:
    """List the factions that owe a decision now. There are none only when the half is over."""
    if public.under_way is None:
        return {} if public.result else {public.turn: Decision.ACTION if public.column else Decision.COLUMN}
    if combat := public.combat:
        if combat.asked:
            return {combat.asked: Decision.FLEE if combat.stage is CombatStage.FLEE else Decision.ARTILLERY}
        return {side: Decision.BID for side in combat.sides if side not in combat.sealed}
    if public.owed:
        return {public.turn: Decision.OWED}
    if public.encounter:
        return {public.turn: Decision.MEANDER if public.encounter.chosen else Decision.ENCOUNTER}
    assert public.movement is not None
    token = Decision.FLAG if FACTION_ABILITY[public.turn] is FactionAbility.EXALT else Decision.TRAP
    return {public.turn: _IN_MOVEMENT.get(public.movement.stage, token)}


def answers(public: PublicView, faction: Faction) -> Kinds:
    """List the types of order that answer a faction's decision, whether or not it can afford them."""
    decision = pending(public).get(faction)
    if decision is Decision.ACTION:
        assert public.column is not None
        top = TOP_ORDERS[public.column] if Row.TOP in public.open_rows else ()
        bottom = BOTTOM_ORDERS[public.column] if public.open_rows else ()
        return (*top, *bottom, orders.RevealObjective, orders.End)
    if decision is Decision.OWED:
        assert public.owed is not None
        return (*map(SETTLED_BY.__getitem__, public.owed.benefits), orders.Decline)
    return _ANSWERS[decision] if decision else ()


def asides(public: PublicView, faction: Faction) -> Kinds:
    """List the types of order that a faction may give now, though they answer no decision (rules S1.7 and S2.5)."""
    if public.result or faction not in public.factions:
        return ()
    return ASIDES if faction is public.turn and public.under_way is None else (orders.Forgo,)


# Refusing an order that comes from the wrong faction or at the wrong moment.

_AWAITED: Mapping[Decision, tuple[str, str]] = {
    Decision.MOVE: ('move on, or "halt"', "S2.3"),
    Decision.FIGHT: ('open a combat with "fight"', "S5.8"),
    Decision.ARTILLERY: ("fire or hold its artillery", "S6.1"),
    Decision.BID: ("bid", "S6.2"),
    Decision.FLEE: ("flee to a lake, or home", "S6.5"),
    Decision.ENCOUNTER: ('choose an option of the card, as in "encounter 1"', "S7.1"),
    Decision.MEANDER: ('take one more option of the card, or "decline"', "S7.3"),
    Decision.FACTORY_CARD: ('"take" a Factory card', "S8.1"),
    Decision.FLAG: ('place a "flag", or "decline"', "S5.8"),
    Decision.TRAP: ('place a "trap", or "decline"', "S5.8"),
}
_NO_COMBAT = 'No combat is open; after a halt the attacker opens one with "fight"'
_UNCALLED_FOR: Mapping[type[Order], tuple[str, str]] = {
    orders.Onward: ('No unit is moving; a first step names its unit, as in "mech D7 E6"', "S5.1"),
    orders.Halt: ("No unit is moving, and a halt needs at least one to have moved", "S5.8"),
    orders.Fight: ("No territory is contested", "S5.8"),
    orders.Artillery: (_NO_COMBAT, "S6.1"),
    orders.Bid: (_NO_COMBAT, "S6.2"),
    orders.Flee: (_NO_COMBAT, "S6.5"),
    orders.ChooseOption: ("No encounter card is open; one is shown when your character halts on a token", "S7.1"),
    orders.TakeCard: ("A faction with no Factory card takes one as it halts with its character on the Factory", "S8.1"),
    orders.PlaceFlag: ("Albion is asked for a flag as it halts, if its character has moved", "S5.8"),
    orders.PlaceTrap: ("Togawa is asked for a trap as it halts, if its character has moved", "S5.8"),
    orders.Decline: ("Nothing is owed or offered, so there is nothing to decline", "S2.4"),
}


def timing_bar(public: PublicView, faction: Faction, kind: type[Order]) -> IllegalOrderError | None:
    if kind in answers(public, faction) or kind in asides(public, faction):
        return None
    if faction not in public.factions:
        return IllegalOrderError(f"{faction.label} is not in this game", "S1.1")
    if public.result:
        return IllegalOrderError("The first half is over", "S9.2")
    if kind not in orders.ORDERS:
        return IllegalOrderError("That is an order of the war, which begins only after a sixth star", "S10.4")
    if public.combat:
        return _during_combat(public, public.combat, faction, kind)
    if faction is not public.turn:
        return IllegalOrderError(f"It is {public.turn.label}'s turn, not {faction.label}'s", "S1.3")
    if public.under_way:
        return _during_action(public, kind)
    return _between_actions(public, kind)


def _waiting(public: PublicView, fault: str) -> IllegalOrderError:
    owing = pending(public)
    task, rule = _AWAITED[next(iter(owing.values()))]
    return IllegalOrderError(f"{fault}; {series(one.label for one in owing)} must now {task}", rule)


def _during_combat(public: PublicView, combat: Combat, faction: Faction, kind: type[Order]) -> IllegalOrderError:
    if faction not in combat.sides:
        return _waiting(public, f"{faction.label} is not in the combat at {combat.territory}")
    if kind is orders.Bid and faction in combat.sealed:
        return _waiting(public, "Your bid is sealed, and cannot be changed")
    if kind in (orders.Artillery, orders.Bid, orders.Flee):
        return _waiting(public, f'This is not your moment for "{kind.verb}"')
    return _waiting(public, f"The combat at {combat.territory} is fought to its end first")


def _during_action(public: PublicView, kind: type[Order]) -> IllegalOrderError:
    if owed := public.owed:
        gains = (either if owed.either else series)(BENEFITS[benefit] for benefit in owed.benefits)
        verbs = either(f'"{answer.verb}"' for answer in answers(public, public.turn))
        return IllegalOrderError(f"You are owed {gains}, and that comes first; answer with {verbs}", "S2.4")
    return _waiting(public, f'This is not the moment for "{kind.verb}", while a movement is under way')


def _between_actions(public: PublicView, kind: type[Order]) -> IllegalOrderError:
    if public.column is None:
        columns = either(mat.open_columns(public.turn, public.player))
        rule = "S9.3" if kind is orders.RevealObjective else "S2.1"
        return IllegalOrderError(f'A turn begins with its column; "choose" {columns}', rule)
    if kind in _UNCALLED_FOR:
        return IllegalOrderError(*_UNCALLED_FOR[kind])
    if kind is orders.Choose:
        return IllegalOrderError(f"You have chosen the {public.column.label} column for this turn", "S2.1")
    return _closed_action(public, public.column, kind)


def _closed_action(public: PublicView, column: Column, kind: type[Order]) -> IllegalOrderError:
    if kind in SETTLED_BY.values() and kind is not orders.Produce:
        gain = next(BENEFITS[benefit] for benefit, order in SETTLED_BY.items() if order is kind)
        return IllegalOrderError(f"You are not owed {gain}", "S2.4")
    if kind not in (*TOP_ORDERS[column], *BOTTOM_ORDERS[column]):
        return IllegalOrderError(f'"{kind.verb}" is no action of the {column.label} column', "S2.2")
    if public.last_objective:
        return IllegalOrderError("No action follows the objective that you have revealed", "S9.3")
    if Row.BOTTOM in public.open_rows:
        return IllegalOrderError("You have taken this turn's top action", "S2.2")
    return IllegalOrderError("You have taken this turn's bottom action, and no action follows it", "S2.2")
