"""Rules 8.1 and 8.2: who must surrender, and what becomes of a faction that leaves the war."""

from rules.core import cards
from rules.core.board import LAKES, gates
from rules.core.factions import Faction
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Disbanded, Surrendered
from rules.war.placement import put
from rules.war.state import Army, PublicView

_FOREIGN_GATES = {
    faction: frozenset(gate for other in Faction if other is not faction for gate in gates(other, river_gate=True))
    for faction in Faction
}


def besieger(public: PublicView, faction: Faction) -> Faction | None:
    """Find the first enemy after a faction in turn order that has a ground unit on one of its gates."""
    own = public.gates(faction)
    return next((foe for foe in public.enemies(faction) if not public.armies[foe].ground.isdisjoint(own)), None)


def judge_gates(draft: Draft) -> None:
    """Make the factions surrender whose gates are lost as a turn ends (rule 8.1 and the house rule `surrender`)."""
    public, mode = draft.public, draft.public.house_rules.surrender
    if mode == "off" or public.round <= public.house_rules.grace_rounds:
        return
    if mode == "siege":
        if victor := besieger(public, public.turn):
            give_up(draft, public.turn, victor)
        return
    while loser := _overrun(draft.public):
        give_up(draft, loser, public.turn)


def _overrun(public: PublicView) -> Faction | None:
    ground = public.armies[public.turn].ground
    if ground.isdisjoint(_FOREIGN_GATES[public.turn]):
        return None
    seized = ground.issuperset if public.house_rules.surrender == "all" else ground.intersection
    return next((foe for foe in public.enemies(public.turn) if seized(public.gates(foe))), None)


def give_up(draft: Draft, loser: Faction, victor: Faction) -> None:
    """Rule 8.2: hand the loser's coins, power, cards and divisions to the victor."""
    army, gainer = draft.army(loser), draft.army(victor)
    on_land = tuple((place, divisions) for place, divisions in army.divisions.items() if place not in LAKES)
    inherited = sum(divisions for _, divisions in on_land)
    put(draft, victor, on_land)
    draft.change_army(victor, coins=gainer.coins + army.coins, inherited=gainer.inherited + inherited)
    cards.give(draft, victor, cards.take_hand(draft, loser))
    draft.tell(Surrendered(loser, victor, army.coins, draft.add_power(victor, army.power), army.hand_size, inherited))
    _leave(draft, loser, spared=inherited)


def disband(draft: Draft, faction: Faction) -> None:
    """Rule 8.5: a faction leaves, and nobody gains."""
    cards.discard(draft, cards.take_hand(draft, faction))
    draft.tell(Disbanded(faction))
    _leave(draft, faction, spared=0)


def _leave(draft: Draft, faction: Faction, spared: int) -> None:
    army = draft.army(faction)
    remains = Army(
        in_war=False,
        recruitment_pool=army.recruitment_pool,
        casualties=army.casualties + sum(army.divisions.values()) + army.aboard - spared,
        trophies=army.trophies,
        inherited=army.inherited,
    )
    if army.traps:
        draft.change_secrets(penalties={})
    draft.change(armies={**draft.public.armies, faction: remains}, votes=())
    truces.forget(draft, faction)
