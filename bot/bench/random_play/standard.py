"""Random legal play in the first half."""

from random import Random

from rules.core.orders import Order
from rules.core.tree import draw_order
from rules.standard.decisions import pending
from rules.standard.referee import decision_choices
from rules.standard.state import State
from rules.standard.views import seat_view


def random_order(state: State, random: Random) -> Order:
    """Draw a random answer to a pending decision."""
    first, *others = pending(state.public)
    faction = random.choice([first, *others]) if others else first
    return draw_order(decision_choices(seat_view(state, faction)), random)
