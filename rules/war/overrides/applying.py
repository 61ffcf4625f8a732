"""Making an override: its effect, the mending of what is under way, and the check of the result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core.errors import PositionError
from rules.core.factions import Faction, Penalty
from rules.war.cards import reshuffled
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
    told = Overridden(override.verb, _own_changes(state.public, draft.public), known_secret(override))
    return replace(outcome, events=(told, *outcome.events))


def _own_changes(before: PublicView, after: PublicView) -> tuple[Change, ...]:
    """Without the deployments that are revealed if it begins the war. A preview could only make those up."""
    revealed = before.sealed if (before.phase, after.phase) == (Phase.MOBILIZATION, Phase.WAR) else ()
    return tuple(
        one
        for one in changes(before, after)
        if not (one.faction in revealed and one.key.startswith(("divisions", "deployment_pool")))
    )


def known_secret(override: Override) -> Faction | None:
    """The faction of which the moderator knows a secret, for having set it. Setting `none` tells none."""
    if not (isinstance(override, kinds.Set) and armies.KEYS[override.key].secret and isinstance(override.value, tuple)):
        return None
    chosen = (one[1] if isinstance(one, tuple) else one for one in override.value)
    return override.faction if any(isinstance(one, int) or one in tuple(Penalty) for one in chosen) else None


def _check_parties(public: PublicView, override: Override) -> None:
    if public.phase is Phase.OVER:
        raise OverrideError("The war is over. Rewind it first.")
    values = (part for value in vars(override).values() for part in (value if isinstance(value, tuple) else (value,)))
    for faction in (value for value in values if isinstance(value, Faction)):
        if faction not in public.armies:
            raise OverrideError(f"{faction.label} is not in this game.")
        if not public.armies[faction].in_war:
            raise OverrideError(f"{faction.label} has left the war. A rewind brings it back.")


def _check_position(state: State) -> None:
    """Each attack is also called off on trial: its attackers must still have a way back."""
    _validate(state, "That position cannot be")
    for place in state.public.contested if state.public.move else ():
        trial = Draft(state)
        if trial.public.battle:
            trial.change(battle=None)
        course.cancel(trial, kinds.Cancel(place))
        mend(trial, state.public)
        _validate(trial.outcome().state, f"The attackers on {place} could not retreat")


def _validate(state: State, fault: str) -> None:
    try:
        validate(state)
    except PositionError as error:
        where = "" if error.key == "turn" else f" ({_in_words(error.key)})"
        raise OverrideError(f"{fault}{where}: {error.cause.replace('factions.', '')}") from None


def _in_words(key: str) -> str:
    """Such as "Saxony's recruitment pool" for factions.saxony.recruitment_pool."""
    match key.replace("_", " ").split("."):
        case ["factions", faction, *rest] if rest:
            return f"{Faction(faction).label}'s {' '.join(rest)}"
        case parts:
            return " ".join(parts).removeprefix("factions ")


def _shuffle(draft: Draft, order: kinds.Shuffle) -> None:
    draft.secrets = reshuffled(State(draft.public, draft.secrets), order.seed).secrets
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
