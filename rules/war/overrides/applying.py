"""Make an override in a war."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core import cards
from rules.core.board import BASE, LAKES, TERRAIN, Hex
from rules.core.errors import OverrideError
from rules.core.factions import Action, Faction, Unit
from rules.core.house_rules import with_house_rule
from rules.core.orders import Override
from rules.core.overrides.keys import known_secret
from rules.core.overrides.kinds import Abort, Cancel, Set, SetRule, SetTurn, Shuffle, Skip, check_position, parties
from rules.core.phrases import either
from rules.core.position import limits
from rules.core.position.limits import MAX_ROUND
from rules.war import ending, mobilization, truces
from rules.war.battle.rounds import withdraw
from rules.war.draft import Draft, Outcome
from rules.war.events import BattleEnded, Change, Overridden, TurnBegan
from rules.war.overrides import kinds
from rules.war.overrides.kinds import Declare, Remove, SetTruce, balance
from rules.war.overrides.notation import changes
from rules.war.placement import own_land
from rules.war.state import Arrival, Ending, Phase, PublicView, State, Truce
from rules.war.validation import validate

# The overrides of the whole table: turns, battles, house rules, truces, who is in the war, and its end.


def check_at_war(draft: Draft, what: str) -> None:
    if draft.public.phase is not Phase.WAR:
        raise OverrideError(f"The war has not begun, so there is no {what}.")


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
    ending.end_turn(draft, Action.MOVE if draft.public.move else None)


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
    ending.disband(draft, faction)
    if public.phase is Phase.WAR and faction is public.turn:
        draft.change(move=None)
        ending.hand_on(draft)
    elif len(survivors := draft.public.survivors()) == 1:
        ending.end_war(draft, Ending.LAST_FACTION, survivors[0])
    elif faction is public.turn:
        draft.change(turn=survivors[0])


def declare(draft: Draft, order: Declare) -> None:
    ending.end_war(draft, Ending.DECLARED, order.winner)


def abort(draft: Draft, order: Abort) -> None:
    ending.end_war(draft, Ending.ABORTED, None)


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


# Make an override: apply its effect, bring what is under way into line, and check the result.


def overrule(state: State, override: Override) -> Outcome:
    """Make an override, or raise `OverrideError`. Its first event says what changed in public."""
    _check_parties(state.public, override)
    draft = Draft(state)
    _EFFECTS[type(override)](draft, override)
    mend(draft, state.public)
    outcome = draft.outcome()
    _check_position(outcome.state)
    told = Overridden(override.verb, _own_changes(state.public, draft.public), known_secret(override, kinds.KEYS))
    return replace(outcome, events=(told, *outcome.events))


def _own_changes(before: PublicView, after: PublicView) -> tuple[Change, ...]:
    """List the changes, but not the deployments revealed if it begins the war: a preview could only make those up."""
    revealed = before.sealed if (before.phase, after.phase) == (Phase.MOBILIZATION, Phase.WAR) else ()
    return tuple(
        one
        for one in changes(before, after)
        if not (one.faction in revealed and one.key.startswith(("divisions", "deployment_pool")))
    )


def _check_parties(public: PublicView, override: Override) -> None:
    if public.phase is Phase.OVER:
        raise OverrideError("The war is over. Rewind it first.")
    for faction in parties(public, override):
        if not public.armies[faction].in_war:
            raise OverrideError(f"{faction.label} has left the war. A rewind brings it back.")


def _check_position(state: State) -> None:
    """Validate the result, and call each attack off on trial: its attackers must still have a way back."""
    check_position(validate, state)
    for place in state.public.contested if state.public.move else ():
        trial = Draft(state)
        if trial.public.battle:
            trial.change(battle=None)
        cancel(trial, Cancel(place))
        mend(trial, state.public)
        check_position(validate, trial.outcome().state, f"The attackers on {place} could not retreat")


def _shuffle(draft: Draft, order: Shuffle) -> None:
    cards.reshuffle(draft, order.seed)
    draft.change_secrets(bids={}, deployments={})
    draft.change(sealed=())


_EFFECTS: Mapping[type[Override], Callable[[Draft, Any], None]] = {
    Set: kinds.set_key,
    SetTurn: set_turn,
    SetRule: set_rule,
    kinds.SetTruce: set_truce,
    Skip: skip,
    Cancel: cancel,
    kinds.Remove: remove,
    kinds.Declare: declare,
    Abort: abort,
    Shuffle: _shuffle,
}


def mend(draft: Draft, before: PublicView) -> None:
    """Bring mobilization, the Move action and sealed bids into line with a changed position."""
    if draft.public.phase is Phase.MOBILIZATION:
        _mend_mobilization(draft, before)
    elif draft.public.move is not None:
        _mend_move(draft)
    if draft.secrets.bids:  # it was made for another position, and whether it still holds is a secret
        draft.change_secrets(bids={})
        draft.change(sealed=())


def _mend_mobilization(draft: Draft, before: PublicView) -> None:
    """Keep or void each sealed deployment, by public facts alone."""
    mobilization.fill_gates_when_done(draft)
    public, due = draft.public, mobilization.next_owner(draft.public)
    kept = () if due else tuple(one for one in public.sealed if _task(public, one) == _task(before, one))
    draft.change(sealed=kept)
    draft.change_secrets(deployments={faction: draft.secrets.deployments[faction] for faction in kept})
    if not due and not mobilization.yet_to_deploy(draft.public):
        mobilization.begin_war(draft)


def _task(public: PublicView, faction: Faction) -> tuple[int, list[Hex]]:
    return public.armies[faction].deployment_pool, own_land(public, faction)


def _mend_move(draft: Draft) -> None:
    army, move = draft.army(draft.public.turn), draft.move
    marched = {place: min(count, army.divisions.get(place, 0)) for place, count in move.marched.items()}
    draft.change_move(
        marched={place: count for place, count in marched.items() if count},
        marched_aboard=min(move.marched_aboard, army.aboard),
        arrivals=tuple(one for place in draft.public.contested for one in _attackers(draft, place)),
    )


def _attackers(draft: Draft, place: Hex) -> list[Arrival]:
    """Give each attacker a way back (rule 6.10). New ones share that of the first to arrive."""
    army = draft.army(draft.public.turn)
    came, force = [one for one in draft.move.arrivals if one.territory == place], army.force(place)
    if not came:
        return []
    origin = next((one.origin for one in came if one.unit is not Unit.AIRSHIP), came[0].origin)
    kept = [one for one in came if one.unit in (Unit.CORPS, Unit.AIRSHIP)]
    for unit, present in ((Unit.MECH, force.mechs), (Unit.CHARACTER, int(force.character))):
        own = [one for one in came if one.unit is unit]
        kept += [*own, *[Arrival(unit, origin, place, 0)] * present][:present]
    kept.sort(key=lambda one: came.index(one) if one in came else len(came))
    left = force.divisions
    for index, one in enumerate(kept):
        room = limits.AIRSHIP_CAPACITY - army.aboard if one.unit is Unit.AIRSHIP else one.divisions
        kept[index] = replace(one, divisions=max(0, min(one.divisions, room, left)))
        left -= kept[index].divisions
    if left and (land := [one.origin for one in came if one.origin in TERRAIN and one.origin not in LAKES]):
        kept.append(Arrival(Unit.CORPS, origin if origin in land else land[0], place, left))
    return [one for one in kept if one.divisions or one.unit in (Unit.MECH, Unit.CHARACTER)]
