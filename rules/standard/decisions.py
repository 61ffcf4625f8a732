"""Who owes which decision in the first half, and which orders answer it."""

from collections.abc import Mapping
from enum import StrEnum

from rules.core.factions import Faction
from rules.core.orders import Order
from rules.standard import orders
from rules.standard.components import FACTION_ABILITY
from rules.standard.state import CombatStage, MoveStage, PublicView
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
