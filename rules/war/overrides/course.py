"""The overrides of a war's course: its turns, its battles, who is in it, and its end."""

from rules.core.board import Hex
from rules.core.factions import Action
from rules.core.limits import MAX_ROUND
from rules.core.phrases import either
from rules.war import truces
from rules.war.battle.retreat import withdraw
from rules.war.draft import Draft
from rules.war.ending import surrender, turn, victory
from rules.war.events import BattleEnded, TurnBegan
from rules.war.overrides.kinds import Abort, Cancel, Declare, OverrideError, Remove, SetTurn, Skip
from rules.war.state import Ending, Phase


def check_at_war(draft: Draft, deed: str) -> None:
    if draft.public.phase is not Phase.WAR:
        raise OverrideError(f"The war has not begun, so there is no {deed}.")


def set_turn(draft: Draft, order: SetTurn) -> None:
    check_at_war(draft, "turn to set")
    number = draft.public.round if order.round is None else order.round
    if not 1 <= number <= MAX_ROUND:
        raise OverrideError(f"A round is from 1 to {MAX_ROUND:,}, not {number}.")
    _call_off_all(draft)
    draft.change(move=None, turn=order.faction, round=number - 1)
    truces.expire(draft)
    draft.change(round=number)
    draft.tell(TurnBegan(order.faction, number))


def skip(draft: Draft, order: Skip) -> None:
    """Gates and points are judged as after any turn."""
    check_at_war(draft, "turn to skip; force the default instead")
    _call_off_all(draft)
    turn.end_turn(draft, Action.MOVE if draft.public.move else None)


def cancel(draft: Draft, order: Cancel) -> None:
    battle, contested = draft.public.battle, draft.public.contested
    if battle and order.territory in (None, battle.territory):
        _stop_battle(draft)
    elif order.territory in contested or (order.territory is None and len(contested) == 1):
        _call_off(draft, order.territory or contested[0])
    else:
        raise OverrideError(f"Say which attack: {either(contested)}." if contested else "There is no battle to cancel.")


def _stop_battle(draft: Draft) -> None:
    """Losses so far stand."""
    battle = draft.battle
    if not battle.in_air:
        _call_off(draft, battle.territory)
    draft.change(battle=None)
    draft.tell(BattleEnded(battle.territory, None, cancelled=True))


def _call_off(draft: Draft, place: Hex) -> None:
    withdraw(draft, draft.public.turn, place)
    draft.change_move(arrivals=tuple(one for one in draft.move.arrivals if one.territory != place))


def _call_off_all(draft: Draft) -> None:
    if draft.public.battle:
        _stop_battle(draft)
    for place in draft.public.contested:
        _call_off(draft, place)


def remove(draft: Draft, order: Remove) -> None:
    public, faction = draft.public, order.faction
    if public.battle and faction in public.battle.sides:
        _stop_battle(draft)
    surrender.disband(draft, faction)
    if public.phase is Phase.WAR and faction is public.turn:
        draft.change(move=None)
        turn.hand_on(draft)
    elif len(survivors := draft.public.survivors()) == 1:
        victory.end_war(draft, Ending.LAST_FACTION, survivors[0])
    elif faction is public.turn:
        draft.change(turn=survivors[0])


def declare(draft: Draft, order: Declare) -> None:
    victory.end_war(draft, Ending.DECLARED, order.winner)


def abort(draft: Draft, order: Abort) -> None:
    victory.end_war(draft, Ending.ABORTED, None)
