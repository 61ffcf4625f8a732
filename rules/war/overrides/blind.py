"""A stand-in for the secrets, so that a moderator can try an order or an override and learn nothing by it."""

from collections import Counter

from rules.core.factions import Faction, Penalty
from rules.core.limits import DECK
from rules.war.orders import Bid
from rules.war.placement import evenly, own_land
from rules.war.state import PublicView, Secrets, State


def blind(public: PublicView, faction: Faction | None = None, wanted: tuple[int, ...] = ()) -> State:
    """As far as the public facts allow, the faction holds the `wanted` cards and no other hand does."""
    unseen = Counter(DECK) - Counter(public.discards)
    first = list((Counter(wanted) & unseen).elements())
    rest = [*(unseen - Counter(first)).elements()]
    hands = {}
    for one in sorted(public.armies, key=lambda one: one is not faction):
        pile = [*first, *rest] if one is faction else [*rest, *first]
        hands[one] = tuple(sorted(pile[: public.armies[one].hand_size]))
        for card in hands[one]:
            preferred, other = (first, rest) if one is faction else (rest, first)
            (preferred if card in preferred else other).remove(card)
    pools = {one: public.armies[one].deployment_pool for one in public.sealed if not public.battle}
    secrets = Secrets(
        seed=0,
        deck=(*first, *rest),
        hands=hands,
        penalties={place: Penalty.POPULARITY for army in public.armies.values() for place in army.traps},
        bids={one: Bid(one, 0) for one in public.sealed if public.battle},
        deployments={one: evenly(own_land(public, one), pool) for one, pool in pools.items()},
    )
    return State(public, secrets)
