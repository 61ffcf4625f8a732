"""The overrides of the whole table: turns, battles, house rules, truces, who is in the war, and its end."""

from rules.core.board import BASE, TERRAIN, Hex
from rules.core.factions import Action
from rules.core.house_rules import with_house_rule
from rules.core.limits import MAX_ROUND
from rules.core.phrases import either
from rules.war import truces
from rules.war.battle.retreat import withdraw
from rules.war.draft import Draft
from rules.war.ending import surrender, turn, victory
from rules.war.events import BattleEnded, TurnBegan
from rules.war.overrides.armies import balance
from rules.war.overrides.kinds import Abort, Cancel, Declare, OverrideError, Remove, SetRule, SetTruce, SetTurn, Skip
from rules.war.state import Ending, Phase, Truce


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
    """End the turn as it stands, and judge gates and points as after any turn."""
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
    """End the open battle. Its losses so far stand."""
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


def set_rule(draft: Draft, order: SetRule) -> None:
    old = draft.public.house_rules
    new = with_house_rule(old, order.name, order.value)
    draft.change(house_rules=new)
    for faction in draft.public.survivors() if new.airships != old.airships else ():
        before = draft.army(faction)
        draft.change_army(faction, airship=BASE[faction] if new.airships else None, aboard=0)
        balance(draft, faction, before)


def set_truce(draft: Draft, order: SetTruce) -> None:
    check_at_war(draft, "truce to set")
    public, parties = draft.public, (min(order.parties), max(order.parties))
    if parties[0] is parties[1]:
        raise OverrideError("A truce is between two factions.")
    if order.rounds > truces.ROUNDS[-1]:
        raise OverrideError(f"A truce runs for at most {truces.ROUNDS[-1]} more rounds, not {order.rounds}.")
    for base in (place for place in order.territories if place not in TERRAIN):
        raise OverrideError(f"{base} is no territory, so a truce cannot name it.")
    covered = dict(next((truce.last_rounds for truce in public.truces if truce.parties == parties), {}))
    covered |= dict.fromkeys(order.territories, public.round + order.rounds)
    others = tuple(truce for truce in public.truces if truce.parties != parties)
    draft.change(truces=(*others, Truce(parties, covered)) if order.territories else others)
