"""The end of a turn: surrenders (rule 8.1), then points (8.3), then the next turn. Also resignation (8.5)."""

from rules.core.factions import Action, Faction
from rules.war import truces
from rules.war.draft import Draft
from rules.war.ending import surrender, victory
from rules.war.events import Resigned, TurnBegan, TurnEnded
from rules.war.orders import Resign
from rules.war.state import Ending, PublicView


def end_turn(draft: Draft, action: Action | None) -> None:
    draft.change_army(draft.public.turn, last_action=action)
    if draft.public.move is not None:
        draft.change(move=None)
    surrender.judge_gates(draft)
    hand_on(draft)


def heir(public: PublicView, faction: Faction) -> Faction | None:
    """Rule 8.5: find the enemy who takes a resigning faction's army, if any."""
    return surrender.besieger(public, faction) if public.house_rules.surrender != "off" else None


def resign(draft: Draft, order: Resign) -> None:
    draft.tell(Resigned(order.faction))
    if victor := heir(draft.public, order.faction):
        surrender.give_up(draft, order.faction, victor)
    else:
        surrender.disband(draft, order.faction)
    hand_on(draft)


def hand_on(draft: Draft) -> None:
    public = draft.public
    points, survivors = public.points(public.turn), public.survivors()
    draft.tell(TurnEnded(public.turn, public.round, points))
    if len(survivors) == 1:
        victory.end_war(draft, Ending.LAST_FACTION, survivors[0])
    elif points >= public.house_rules.victory_points:
        victory.end_war(draft, Ending.POINTS, public.turn)
    else:
        _next_turn(draft)


def _next_turn(draft: Draft) -> None:
    public = draft.public
    following = public.enemies(public.turn)[0]
    new_round = public.turn_order.index(following) < public.turn_order.index(public.turn)
    if new_round and 0 < public.house_rules.round_limit <= public.round:
        victory.end_war(draft, Ending.ROUND_LIMIT, victory.leader(public))
        return
    if new_round:
        truces.expire(draft)
    draft.public = draft.public.with_turn(following, public.round + new_round)
    draft.tell(TurnBegan(following, draft.public.round))
