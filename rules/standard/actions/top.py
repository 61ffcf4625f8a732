"""Bolster (rule S3.1), Trade (S3.2), and the coins of the Move column (S3.5)."""

from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.tree import Node, Pick
from rules.standard import gains, mat
from rules.standard.actions import resources
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import Bolster, Gain, Trade
from rules.standard.state import PublicView
from rules.standard.terms import Column, Currency, Row, Slot, Topic
from rules.standard.views import SeatView

_RULES = {Column.BOLSTER: "S3.1", Column.TRADE: "S3.2", Column.PRODUCE: "S3.3"}


def can_afford(view: SeatView) -> bool:
    """Decide whether the faction can pay for the chosen column's top action."""
    assert view.public.column is not None
    return gains.can_pay(view.player, mat.top_cost(view.player, view.public.column))


def cost_bar(column: Column, public: PublicView, faction: Faction) -> IllegalOrderError | None:
    player = public.factions[faction]
    return gains.shortfall(player, mat.top_cost(player, column), column.label, _RULES[column])


def begin(draft: Draft, faction: Faction, column: Column) -> None:
    """Pay for one of the mat's top actions, which is then under way."""
    draft.begin(Row.TOP)
    gains.pay(draft, faction, mat.top_cost(draft.player(faction), column), Cause(column))


def _gain_slot(draft: Draft, faction: Faction, slot: Slot, cause: Cause) -> None:
    gains.gain(draft, faction, Currency(slot), mat.slot_value(draft.player(faction), slot), cause)


def _gain_by_structure(draft: Draft, faction: Faction, column: Column) -> None:
    structure, currency = mat.STRUCTURE_GAIN[column]
    if structure in draft.player(faction).structures:
        gains.gain(draft, faction, currency, 1, Cause(structure))


def bolster_choices(view: SeatView) -> Node:
    return Pick(Topic.GAIN, ("power", "cards"), partial(Bolster, view.faction))


def bolster(draft: Draft, order: Bolster) -> None:
    begin(draft, order.faction, Column.BOLSTER)
    _gain_slot(draft, order.faction, Slot.POWER if order.gain == "power" else Slot.CARDS, Cause.BOLSTER)
    _gain_by_structure(draft, order.faction, Column.BOLSTER)


def trade_choices(view: SeatView) -> Node:
    def trade_for(gain: str) -> Node:
        if gain == "popularity":
            return Trade(view.faction)
        return resources.delivery_choices(view.player.workplaces, mat.TRADED_RESOURCES, partial(Trade, view.faction))

    return Pick(Topic.GAIN, ("resources", "popularity") if view.player.workplaces else ("popularity",), trade_for)


def trade(draft: Draft, order: Trade) -> None:
    begin(draft, order.faction, Column.TRADE)
    if order.resources:
        resources.check_delivery(draft.public, order.resources, mat.TRADED_RESOURCES, "S3.2")
        resources.deliver(draft, order.faction, order.resources, Cause.TRADE)
    else:
        _gain_slot(draft, order.faction, Slot.POPULARITY, Cause.TRADE)
    _gain_by_structure(draft, order.faction, Column.TRADE)


def gain_coins(draft: Draft, order: Gain) -> None:
    draft.begin(Row.TOP)
    _gain_slot(draft, order.faction, Slot.COINS, Cause.MOVE)
