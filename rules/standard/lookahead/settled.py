"""Find the bids and the artillery that could change nothing, from public facts alone.

A side that can lose always has a choice, since any bid earns a loser a card (rule S6.4). So a combat is settled only
for a side that wins it with a bid of 0.
"""

from rules.core.combat import ARTILLERY_COST, highest_bid, power_limit
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.standard.combat import attacker_wins, card_limit
from rules.standard.decisions import Decision, pending
from rules.standard.orders import Artillery, Bid
from rules.standard.state import PublicView
from rules.standard.winning.objectives import OBJECTIVES


def settled_order(public: PublicView, faction: Faction) -> Order | None:
    """Give the answer that spends nothing, if no other would change anything but the side's own means."""
    combat, decision = public.combat, pending(public).get(faction)
    if combat is None or decision not in (Decision.ARTILLERY, Decision.BID):
        return None
    own, enemy = public.factions[faction], public.factions[combat.opponent(faction)]
    if decision is Decision.ARTILLERY:
        useful = enemy.power or _might_want_less_power(public, faction, ARTILLERY_COST + power_limit(own))
        return None if useful else Artillery(faction, fire=False)
    wins_a_tie = attacker_wins(0, 0) == (faction is combat.attacker)
    if highest_bid(public, enemy, card_limit(enemy, combat.territory)) or not wins_a_tie:
        return None
    return None if _might_want_less_power(public, faction, power_limit(own)) else Bid(faction, 0, ())


def _might_want_less_power(public: PublicView, faction: Faction, most: int) -> bool:
    """Say whether spending this much would meet an objective that the faction may hold (rule S9.3)."""
    own = public.factions[faction]
    poorer = public.with_player(faction, {"power": max(0, own.power - most)})
    return bool(own.objectives_held) and any(
        one.test(poorer, faction, poorer.factions[faction]) and not one.test(public, faction, own)
        for one in OBJECTIVES.values()
    )
