"""The rules of All Out War as pure functions. The names below are the package's public surface."""

from rules.decisions import Decision, pending
from rules.draft import Outcome
from rules.errors import IllegalOrderError, OrderError, PositionError, UnreadableOrderError
from rules.factions import Faction
from rules.house_rules import HouseRules
from rules.notation import read_order, write_order
from rules.orders import Order
from rules.referee import apply, choices
from rules.state import PublicView, State
from rules.validation import validate
from rules.views import SeatView, public_view, seat_view
from rules.warfile.model import read_war_file
from rules.warfile.position import begin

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
