"""Section 8: the end of a turn, surrender, victory and stalemate."""

from functools import lru_cache, partial

from rules.core import cards
from rules.core.board import LAKES, gates
from rules.core.errors import IllegalOrderError
from rules.core.factions import Action, Faction
from rules.core.tree import Node, Pick, Topic
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Disbanded, Resigned, Surrendered, TurnBegan, TurnEnded, Vetoed, Voted, WarEnded
from rules.war.orders import Resign, Veto, Vote
from rules.war.placement import put
from rules.war.state import Army, Ending, Phase, PublicView, Result
from rules.war.views import SeatView

# Rules 8.1 and 8.2: who must surrender, and what becomes of a faction that leaves the war.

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


# Rules 8.3 and 8.4: victory and stalemate.


def end_war(draft: Draft, ending: Ending, winner: Faction | None) -> None:
    first = draft.public.standard_winner
    shared = draft.public.house_rules.co_winner and winner not in (None, first)
    result = Result(ending, winner, first if shared else None, complete_victory=winner is not None and winner is first)
    draft.change(phase=Phase.OVER, result=result, move=None, battle=None, sealed=(), offers=(), truces=(), votes=())
    draft.change_secrets(bids={}, deployments={})
    draft.tell(WarEnded(result))


def leader(public: PublicView) -> Faction | None:
    """Find the faction with the most points, unless there is a tie."""
    points = {faction: public.points(faction) for faction in public.survivors()}
    leaders = [faction for faction, own in points.items() if own == max(points.values())]
    return leaders[0] if len(leaders) == 1 else None


def vote_choices(view: SeatView) -> Node:
    return Pick(Topic.YES_OR_NO, (True, False), partial(Vote, view.faction))


def vote(draft: Draft, order: Vote) -> None:
    if order.agree == (order.faction in draft.public.votes):
        return
    votes = set(draft.public.votes) ^ {order.faction}
    draft.change(votes=tuple(sorted(votes)))
    draft.tell(Voted(order.faction, order.agree))
    if votes.issuperset(draft.public.survivors()):
        end_war(draft, Ending.STALEMATE, None)


def veto_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    return None if public.votes else IllegalOrderError("Nobody has voted for a stalemate", "8.4")


def veto(draft: Draft, order: Veto) -> None:
    draft.tell(Vetoed(order.faction, draft.public.votes))
    draft.change(votes=())


# The end of a turn: surrenders (rule 8.1), then points (8.3), then the next turn. Also resignation (8.5).

_turn_ended, _turn_began = lru_cache(maxsize=4096)(TurnEnded), lru_cache(maxsize=512)(TurnBegan)  # faster than new ones


def end_turn(draft: Draft, action: Action | None) -> None:
    if draft.army(draft.public.turn).last_action is not action:
        draft.change_army(draft.public.turn, last_action=action)
    if draft.public.move is not None:
        draft.change(move=None)
    judge_gates(draft)
    hand_on(draft)


def heir(public: PublicView, faction: Faction) -> Faction | None:
    """Rule 8.5: find the enemy who takes a resigning faction's army, if any."""
    return besieger(public, faction) if public.house_rules.surrender != "off" else None


def resign(draft: Draft, order: Resign) -> None:
    draft.tell(Resigned(order.faction))
    if victor := heir(draft.public, order.faction):
        give_up(draft, order.faction, victor)
    else:
        disband(draft, order.faction)
    hand_on(draft)


def hand_on(draft: Draft) -> None:
    public = draft.public
    points, survivors = public.points(public.turn), public.survivors()
    draft.tell(_turn_ended(public.turn, public.round, points))
    if len(survivors) == 1:
        end_war(draft, Ending.LAST_FACTION, survivors[0])
    elif points >= public.target:
        end_war(draft, Ending.POINTS, public.turn)
    else:
        _next_turn(draft)


def _next_turn(draft: Draft) -> None:
    public = draft.public
    following = public.enemies(public.turn)[0]
    new_round = public.turn_order.index(following) < public.turn_order.index(public.turn)
    if new_round and 0 < public.house_rules.round_limit <= public.round:
        end_war(draft, Ending.ROUND_LIMIT, leader(public))
        return
    if new_round:
        truces.expire(draft)
    draft.public = draft.public.with_turn(following, public.round + new_round)
    draft.tell(_turn_began(following, draft.public.round))
