"""Random legal play in the war."""

from random import Random

from rules.core.tree import draw_order
from rules.war.decisions import pending
from rules.war.orders import Order, Resign
from rules.war.referee import decision_choices
from rules.war.state import State
from rules.war.views import seat_view


def random_order(state: State, random: Random) -> Order:
    """A random answer to a pending decision. It never resigns, which would end most wars in their first round."""
    faction = random.choice(list(pending(state.public)))
    menu = decision_choices(seat_view(state, faction))
    return draw_order(menu.then(random.choice([kind for kind in menu.options if kind is not Resign])), random)
