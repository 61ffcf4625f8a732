"""States with made-up secrets, for looking ahead and for trying an order without learning anything."""

from random import Random

from rules.core import cards
from rules.core.cards import stand_in_hands
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.position.frozen import evolve
from rules.core.traps import imagine_penalties
from rules.war import actions, orders
from rules.war.draft import Draft
from rules.war.orders import Bid, Order
from rules.war.placement import evenly, own_land, put
from rules.war.state import PublicView, Secrets, State
from rules.war.views import SeatView


def unseen_cards(view: SeatView) -> list[int]:
    """List the cards that are in the deck or in another's hand, the lowest first."""
    return cards.unseen(view.public, view.hand)


def imagine(view: SeatView, random: Random) -> State:
    """Deal what the seat cannot see at random. Others' sealed bids and deployments are yet to be given."""
    public, own = view.public, view.faction
    hands, deck = cards.imagine_hands(public, own, view.hand, public.turn_order, random)
    secrets = Secrets(
        seed=random.getrandbits(64),
        deck=deck,
        hands=hands,
        penalties=dict(view.penalties) if own is TRAPPER else imagine_penalties(public, random),
        bids={own: view.bid} if view.bid else {},
        deployments={own: view.deployment} if view.deployment else {},
    )
    return State(evolve(public, {"sealed": (own,) if own in public.sealed else ()}), secrets)


def blind(public: PublicView, faction: Faction | None = None, wanted: tuple[int, ...] = ()) -> State:
    """Make up a state for a public view. As far as it allows, the faction alone holds the `wanted` cards."""
    hands, deck = stand_in_hands(public, faction, wanted)
    pools = {one: public.armies[one].deployment_pool for one in public.sealed if not public.battle}
    secrets = Secrets(
        seed=0,
        deck=deck,
        hands=hands,
        penalties={place: Penalty.POPULARITY for army in public.armies.values() for place in army.traps},
        bids={one: Bid(one, 0) for one in public.sealed if public.battle},
        deployments={one: evenly(own_land(public, one), pool) for one, pool in pools.items()},
    )
    return State(public, secrets)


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
