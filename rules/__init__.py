"""The rules of All Out War as pure functions. The names below are the package's public surface."""

from rules.core.errors import IllegalOrderError, OrderError, PositionError, UnreadableOrderError
from rules.core.factions import Faction
from rules.core.house_rules import HouseRules
from rules.files.model import read_war_file
from rules.files.position import begin
from rules.files.standard.handover import hand_over
from rules.files.standard.model import read_standard_file
from rules.files.standard.position import begin_standard
from rules.standard.engine import STANDARD
from rules.war.decisions import Decision, pending
from rules.war.draft import Outcome
from rules.war.notation import read_order, write_order
from rules.war.orders import Order
from rules.war.referee import apply, choices
from rules.war.state import PublicView, State
from rules.war.validation import validate
from rules.war.views import SeatView, public_view, seat_view

__all__ = [
    "STANDARD",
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
    "begin_standard",
    "choices",
    "hand_over",
    "pending",
    "public_view",
    "read_order",
    "read_standard_file",
    "read_war_file",
    "seat_view",
    "validate",
    "write_order",
]
