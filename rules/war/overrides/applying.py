"""Make an override: apply its effect, bring what is under way into line, and check the result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core import cards, limits
from rules.core.board import LAKES, TERRAIN, Hex
from rules.core.factions import Faction, Unit
from rules.core.overrides.checking import check_position, parties
from rules.core.overrides.keys import known_secret
from rules.war.draft import Draft, Outcome
from rules.war.events import Change, Overridden
from rules.war.mobilization import deployment, exchange
from rules.war.overrides import armies, course, kinds
from rules.war.overrides import course as terms
from rules.war.overrides.changes import changes
from rules.war.overrides.kinds import Override, OverrideError
from rules.war.placement import own_land
from rules.war.state import Arrival, Phase, PublicView, State
from rules.war.validation import validate


def overrule(state: State, override: Override) -> Outcome:
    """Make an override, or raise `OverrideError`. Its first event says what changed in public."""
    _check_parties(state.public, override)
    draft = Draft(state)
    _EFFECTS[type(override)](draft, override)
    mend(draft, state.public)
    outcome = draft.outcome()
    _check_position(outcome.state)
    told = Overridden(override.verb, _own_changes(state.public, draft.public), known_secret(override, armies.KEYS))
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
        course.cancel(trial, kinds.Cancel(place))
        mend(trial, state.public)
        check_position(validate, trial.outcome().state, f"The attackers on {place} could not retreat")


def _shuffle(draft: Draft, order: kinds.Shuffle) -> None:
    cards.reshuffle(draft, order.seed)
    draft.change_secrets(bids={}, deployments={})
    draft.change(sealed=())


_EFFECTS: Mapping[type[Override], Callable[[Draft, Any], None]] = {
    kinds.Set: armies.set_key,
    kinds.SetTurn: course.set_turn,
    kinds.SetRule: terms.set_rule,
    kinds.SetTruce: terms.set_truce,
    kinds.Skip: course.skip,
    kinds.Cancel: course.cancel,
    kinds.Remove: course.remove,
    kinds.Declare: course.declare,
    kinds.Abort: course.abort,
    kinds.Shuffle: _shuffle,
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
    exchange.fill_gates_when_done(draft)
    public, due = draft.public, exchange.next_owner(draft.public)
    kept = () if due else tuple(one for one in public.sealed if _task(public, one) == _task(before, one))
    draft.change(sealed=kept)
    draft.change_secrets(deployments={faction: draft.secrets.deployments[faction] for faction in kept})
    if not due and not deployment.yet_to_deploy(draft.public):
        deployment.begin_war(draft)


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
