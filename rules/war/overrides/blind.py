"""A stand-in for the secrets, so that a moderator can try an order or an override and learn nothing by it."""

from rules.core.cards import stand_in_hands
from rules.core.factions import Faction, Penalty
from rules.war.orders import Bid
from rules.war.placement import evenly, own_land
from rules.war.state import PublicView, Secrets, State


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
