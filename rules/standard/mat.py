"""What a faction's mat offers now: its open columns, and each action's present cost and gain (sections S2 to S4)."""

from collections.abc import Mapping

from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Structure
from rules.standard.components import FACTION_ABILITY, MAT_COLUMNS, MATS
from rules.standard.state import Player
from rules.standard.terms import BottomAction, Column, Currency, FactionAbility, Resource, Slot

SLOT_BASE: Mapping[Slot, int] = {
    Slot.MOVE: 2,
    Slot.COINS: 1,
    Slot.POWER: 2,
    Slot.CARDS: 1,
    Slot.POPULARITY: 1,
    Slot.PRODUCE: 2,
}
"""Each slot's value before its upgrade, which adds 1."""

TRADED_RESOURCES = 2
ONE_TIME_BONUS = 2
FACTORY_STEPS = 2  # in a Factory card's bottom action, before speed
RECRUIT_PAY: Mapping[BottomAction, Currency] = {
    BottomAction.UPGRADE: Currency.POWER,
    BottomAction.DEPLOY: Currency.COINS,
    BottomAction.BUILD: Currency.POPULARITY,
    BottomAction.ENLIST: Currency.CARDS,
}
"""What a recruit on each action pays one of (rule S4.3)."""

PAID_IN: Mapping[BottomAction, Resource] = {
    BottomAction.UPGRADE: Resource.OIL,
    BottomAction.DEPLOY: Resource.METAL,
    BottomAction.BUILD: Resource.WOOD,
    BottomAction.ENLIST: Resource.FOOD,
}
STRUCTURE_GAIN: Mapping[Column, tuple[Structure, Currency]] = {
    Column.BOLSTER: (Structure.MONUMENT, Currency.POPULARITY),
    Column.TRADE: (Structure.ARMORY, Currency.POWER),
}
"""The structure that adds one of something to a top action (rules S3.1 and S3.2)."""

_ONE_COIN = {Currency.COINS: 1}
_PRODUCE_COSTS = ((4, Currency.POWER), (6, Currency.POPULARITY), (8, Currency.COINS))


def closed_column(faction: Faction, player: Player, column: Column) -> IllegalOrderError | None:
    """Say why a faction may not choose a column as its next turn begins (rule S2.1)."""
    if column in open_columns(faction, player):
        return None
    if column is Column.FACTORY and player.factory_card is None:
        return IllegalOrderError("You have no Factory card", "S2.1")
    again = ", and relentless repeats only the columns of your mat" if _is_relentless(faction) else ""
    return IllegalOrderError(f"You chose the {column.label} column last turn{again}", "S2.1")


def open_columns(faction: Faction, player: Player) -> list[Column]:
    """List the columns that a faction may choose as its next turn begins."""
    last = player.last_column
    columns = [column for column in MAT_COLUMNS if column is not last or _is_relentless(faction)]
    return [*columns, Column.FACTORY] if player.factory_card and last is not Column.FACTORY else columns


def _is_relentless(faction: Faction) -> bool:
    return FACTION_ABILITY[faction] is FactionAbility.RELENTLESS


def slot_value(player: Player, slot: Slot) -> int:
    return SLOT_BASE[slot] + (slot in player.upgrades)


def top_cost(player: Player, column: Column) -> Mapping[Currency, int]:
    """Find the present cost of one of the mat's top actions (section S3)."""
    if column is Column.PRODUCE:
        return {currency: 1 for least, currency in _PRODUCE_COSTS if len(player.workers) >= least}
    return _ONE_COIN if column in STRUCTURE_GAIN else {}


def bottom_action(player: Player, column: Column) -> BottomAction:
    """Find the action beneath one of the mat's top actions."""
    return MATS[player.mat].by_top[column].bottom


def bottom_cost(player: Player, action: BottomAction) -> int:
    return MATS[player.mat].by_bottom[action].cost - player.discounts.get(action, 0)


def bottom_coins(player: Player, action: BottomAction) -> int:
    return MATS[player.mat].by_bottom[action].coins


def least_cost(player: Player, action: BottomAction) -> int:
    return MATS[player.mat].by_bottom[action].min_cost
