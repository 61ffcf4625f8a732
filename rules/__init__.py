"""The rules of All Out War as pure functions. The names below are the package's public surface."""

from rules.core.errors import IllegalOrderError, OrderError, PositionError, UnreadableOrderError
from rules.core.factions import Faction
from rules.files.model import read_war_file
from rules.files.position import begin
from rules.war.decisions import Decision, pending
from rules.war.draft import Outcome
from rules.war.house_rules import HouseRules
from rules.war.notation import read_order, write_order
from rules.war.orders import Order
from rules.war.referee import apply, choices
from rules.war.state import PublicView, State
from rules.war.validation import validate
from rules.war.views import SeatView, public_view, seat_view

__all__ = [
    "Decision",
    "Faction",
    "HouseRules",
    "IllegalOrderError",
    "Order",
    "OrderError",
    "Outcome",
    "PositionError",
    "PublicView",
    "SeatView",
    "State",
    "UnreadableOrderError",
    "apply",
    "begin",
    "choices",
    "pending",
    "public_view",
    "read_order",
    "read_war_file",
    "seat_view",
    "validate",
    "write_order",
]
