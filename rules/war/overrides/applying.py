"""Making an override: its effect, the mending of what is under way, and the check of the result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core import cards
from rules.core.overrides.checking import check_position, parties
from rules.core.overrides.keys import known_secret
from rules.war.draft import Draft, Outcome
from rules.war.events import Change, Overridden
from rules.war.overrides import armies, course, kinds, terms
from rules.war.overrides.changes import changes
from rules.war.overrides.kinds import Override, OverrideError
from rules.war.overrides.mending import mend
from rules.war.state import Phase, PublicView, State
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
    """Without the deployments that are revealed if it begins the war. A preview could only make those up."""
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
    """Each attack is also called off on trial: its attackers must still have a way back."""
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
