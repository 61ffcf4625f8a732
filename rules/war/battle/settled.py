"""Find the bids and the artillery that could change nothing, from public facts alone.

A side that can lose a round always has a choice, since any bid earns a loser a card (rule 6.7). So a round is settled
only for a side that wins it with a bid of 0, and gains nothing by a margin.
"""

from rules.core.combat import highest_bid
from rules.core.factions import Faction
from rules.war.battle.bids import card_limit
from rules.war.battle.rounds import attacker_wins, round_result
from rules.war.battle.ships import ships_result
from rules.war.decisions import Decision, pending
from rules.war.orders import Artillery, Bid, Order
from rules.war.state import Battle, PublicView


def wins_a_tie(public: PublicView, faction: Faction) -> bool:
    """Say whether equal bids would win the open battle's round for this side (rules 5.5 and 6.5)."""
    battle = public.battle
    assert battle is not None
    mechs = public.armies[battle.attacker].force(battle.territory).mechs
    return (ships_result(0)[0] if battle.in_air else attacker_wins(0, mechs)) == (faction is battle.attacker)


def settled_order(public: PublicView, faction: Faction) -> Order | None:
    """Give the answer that spends nothing, if no other would change anything but the side's own means."""
    battle, decision = public.battle, pending(public).get(faction)
    if battle is None or decision not in (Decision.ARTILLERY, Decision.BID):
        return None
    opponent = battle.opponent(faction)
    if decision is Decision.ARTILLERY:
        return None if public.armies[opponent].power else Artillery(faction, fire=False)
    own, theirs = (highest_bid(public, public.armies[side], card_limit(public, side)) for side in (faction, opponent))
    if theirs or not wins_a_tie(public, faction):
        return None
    lead = own if faction is battle.attacker else -own
    return Bid(faction, 0, ()) if _result(public, battle, lead) == _result(public, battle, 0) else None


def _result(public: PublicView, battle: Battle, lead: int) -> object:
    """Sum up what a round leaves. The winner's gain only grows with its margin."""
    if battle.in_air:
        return ships_result(lead)
    attack, defence = (public.armies[side].force(battle.territory) for side in battle.sides)
    return [one.left for one in round_result(attack, defence, lead, stacked=public.house_rules.stacked_attrition)]
