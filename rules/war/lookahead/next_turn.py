"""What a faction's next turn will be like, as far as public facts tell."""

from dataclasses import replace

from rules.core.factions import Action, Faction
from rules.war.actions import repeat_bar
from rules.war.movement.action import move_bar, moves_left, unit_allowance
from rules.war.state import PublicView


def next_allowance(public: PublicView, faction: Faction) -> int:
    """Count the units that the faction may move when it is next to act (rules 3.1 and 3.4)."""
    if public.turn is faction and public.move is not None:
        if left := moves_left(public, faction):
            return left
        public = public.with_army(faction, last_action=Action.MOVE)
    may_move = has_another_turn(public, faction) and not repeat_bar(public, faction, Action.MOVE)
    return unit_allowance(public.armies[faction]) if may_move else 0


def has_another_turn(public: PublicView, faction: Faction) -> bool:
    """Say whether the round limit leaves the faction another turn."""
    return not 0 < public.house_rules.round_limit < next_round(public, faction)


def next_target(public: PublicView, faction: Faction) -> int:
    """Give the points with which the faction would win as its turn next ends."""
    if not public.house_rules.target_falls_after or public.turn is faction:
        return public.target
    return public.house_rules.target(len(public.armies), next_round(public, faction))


def at_next_turn(public: PublicView, faction: Faction) -> PublicView:
    """Give the position with no Move action under way, and with only the truces that will still run then."""
    then = next_round(public, faction)
    truces = tuple(
        replace(truce, last_rounds={place: last for place, last in truce.last_rounds.items() if last >= then})
        for truce in public.truces
    )
    return replace(public, move=None, truces=truces) if public.move or truces else public


def next_round(public: PublicView, faction: Faction) -> int:
    """Give the round in which the faction may next move."""
    if public.turn is faction:
        return public.round + (public.move is not None and move_bar(public, faction) is not None)
    return public.round + (public.turn_order.index(faction) < public.turn_order.index(public.turn))
