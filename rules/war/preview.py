"""Try an order on a position without its secrets, so that whoever asks learns nothing hidden."""

from rules.war import actions, orders
from rules.war.draft import Draft
from rules.war.orders import Order
from rules.war.overrides.blind import blind
from rules.war.placement import put
from rules.war.state import PublicView


def before_turn_ends(public: PublicView, order: Order) -> PublicView:
    """Give the position once a deployment, a Produce or a Bolster has had its effect. Other orders change nothing."""
    draft = Draft(blind(public))
    match order:
        case orders.Deploy(faction, placement):
            put(draft, faction, placement)
            draft.change_army(faction, deployment_pool=0)
        case orders.Produce():
            actions.raise_divisions(draft, order)
        case orders.Bolster():
            actions.take_bolster(draft, order)
    return draft.public
