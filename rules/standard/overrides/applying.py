"""Make an override in the first half."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.core import cards
from rules.core.board import Hex
from rules.core.combat import can_fire
from rules.core.errors import OverrideError
from rules.core.events import Outcome, Overridden, TurnBegan
from rules.core.factions import Faction
from rules.core.house_rules import with_house_rule
from rules.core.orders import Override
from rules.core.overrides import kinds
from rules.core.overrides.keys import known_secret
from rules.core.overrides.kinds import Abort, Cancel, SetRule, SetTurn, Shuffle, Skip, check_position, parties
from rules.core.phrases import either
from rules.core.position.limits import MAX_ROUND
from rules.standard import combat, turn
from rules.standard.actions import owed
from rules.standard.draft import Draft
from rules.standard.orders import Artillery, End
from rules.standard.overrides.keys import KEYS, TABLE_KEYS
from rules.standard.overrides.kinds import OVERRIDES, Finish, SetTable
from rules.standard.overrides.notation import changes
from rules.standard.setup import dealing
from rules.standard.state import CombatStage, Ending, MoveStage, State
from rules.standard.validation import validate, validate_pieces
from rules.standard.winning import stars

# The overrides of the first half's course: its turns, its attacks, its luck and its end.


def set_turn(draft: Draft, order: SetTurn) -> None:
    number = draft.public.round if order.round is None else order.round
    if not 1 <= number <= MAX_ROUND:
        raise OverrideError(f"A round is from 1 to {MAX_ROUND:,}, not {number}.")
    stars.abandon_turn(draft)
    draft.change(turn=order.faction, round=number)
    draft.tell(TurnBegan(order.faction, number))


def skip(draft: Draft, order: Skip) -> None:
    """End the turn as it stands. Attacks are called off, and what is owed is lost."""
    stars.abandon_turn(draft)
    stars.place_stars(draft)
    if draft.public.result is None:
        turn.end(draft, End(draft.public.turn))


def cancel(draft: Draft, order: Cancel) -> None:
    contested, combat = draft.public.contested, draft.public.combat
    only = combat.territory if combat else contested[0] if len(contested) == 1 else None
    if (place := order.territory or only) is None or place not in contested:
        raise OverrideError(f"Say which attack: {either(contested)}." if contested else "There is no attack to cancel.")
    stars.call_off(draft, place)


def set_rule(draft: Draft, order: SetRule) -> None:
    draft.change(house_rules=with_house_rule(draft.public.house_rules, order.name, order.value))


def shuffle(draft: Draft, order: Shuffle) -> None:
    """Renew both decks, and the offer too while nobody can have seen it."""
    public = draft.public
    cards.reshuffle(draft, order.seed)
    seen = (*public.used_encounters, *([public.encounter.card] if public.encounter else []))
    draft.change_secrets(encounter_deck=dealing.encounter_deck(order.seed, seen))
    choosing = public.movement is not None and public.movement.stage is MoveStage.FACTORY
    if not choosing and not any(player.factory_card for player in public.factions.values()):
        draft.change_secrets(offer=tuple(sorted(dealing.factory_deck(order.seed, ())[: public.offer_size])))


def finish(draft: Draft, order: Finish) -> None:
    stars.end_half(draft, Ending.DECLARED)


def abort(draft: Draft, order: Abort) -> None:
    stars.end_half(draft, Ending.ABORTED)


# Making an override in the first half: its effect, the mending of what is under way, and the check of the result.

PAIRS = (("mechs", "abilities"), ("upgrades", "discounts"), ("recruits", "bonuses"), ("stars", "objectives"))
"""The keys that must agree, so that one often cannot be set without the other."""


def overrule(state: State, override: Override) -> Outcome[State]:
    """Make an override, or raise `OverrideError`. Its first event says what changed in public."""
    if state.public.result:
        raise OverrideError("The first half is over. Rewind it first.")
    if type(override) not in OVERRIDES:
        raise OverrideError(f'"{override.verb}" is an override of the war, which has not begun.')
    draft, parts = Draft(state), override.each()
    for part in parts:
        list(parties(state.public, part))
        _EFFECTS[type(part)](draft, part)
    _check_pieces(draft.outcome().state, override)
    _mend(draft)
    outcome = draft.outcome()
    check_position(validate, outcome.state)
    secret_of = next(filter(None, map(_known_secret, parts)), None)
    told = Overridden(override.verb, changes(state.public, draft.public), secret_of)
    return replace(outcome, events=(told, *outcome.events))


def _known_secret(override: Override) -> Faction | None:
    if isinstance(override, kinds.Set) and override.key == "forgo":  # even an empty list is a secret
        return override.faction
    return known_secret(override, KEYS)


def _check_pieces(state: State, override: Override) -> None:
    """Validate the pieces, and call each attack off on trial: its attackers must still have a way back."""
    try:
        check_position(validate_pieces, state)
    except OverrideError as error:
        raise OverrideError(f"{error}{_hint(override, str(error))}") from None
    for place in state.public.contested:
        trial = Draft(state)
        stars.call_off(trial, place)
        check_position(validate_pieces, trial.outcome().state, f"The attackers on {place} could not go back")


def _hint(override: Override, fault: str) -> str:
    for first, second in PAIRS:
        if isinstance(override, kinds.Set) and override.key in (first, second) and f"'s {second})" in fault:
            other = second if override.key == first else first
            return f' Set both at once: follow the value by "with {other} …".'
    return ""


def _mend(draft: Draft) -> None:
    """Bring what is under way into line with the new position, and play on to the next decision."""
    _mend_movement(draft)
    public = draft.public
    if public.combat:  # a sealed bid was made for another position, and whether it still holds is a secret
        draft.change_secrets(bids={})
        draft.change_combat(sealed=())
        asked = public.combat.asked
        if asked and public.combat.stage is CombatStage.ARTILLERY and not can_fire(draft.player(asked)):
            combat.artillery(draft, Artillery(asked, fire=False))
    if public.owed:
        owed.grant(draft, public.owed.benefits, either=public.owed.either)
    turn.carry_on(draft)
    if draft.public.under_way is None and draft.public.result is None:
        stars.place_stars(draft)


def _mend_movement(draft: Draft) -> None:
    """Forget the moves of units that are gone. A token under a character is taken off, unless it is still to halt."""
    public, movement, player = draft.public, draft.public.movement, draft.public.player
    arriving = public.turn if movement and movement.stage in (MoveStage.STEPS, MoveStage.FIGHTS) else None
    covered = {own.character for faction, own in public.factions.items() if faction is not arriving}
    draft.change(encounters=tuple(place for place in public.encounters if place not in covered))
    if movement:
        workers, mechs = _still_there(movement.workers, player.workers), _still_there(movement.mechs, player.mechs)
        draft.change_movement(workers=workers, mechs=mechs)
        if movement.last and not player.force(movement.last[1]).has(movement.last[0]):
            draft.change_movement(last=None, steps_left=0, stopped=False)


def _still_there(moved: tuple[Hex, ...], present: tuple[Hex, ...]) -> tuple[Hex, ...]:
    return tuple(sorted((Counter(moved) & Counter(present)).elements()))


_EFFECTS: Mapping[type[Override], Callable[[Draft, Any], None]] = {
    kinds.Set: lambda draft, order: KEYS[order.key].apply(draft, order),
    SetTable: lambda draft, order: TABLE_KEYS[order.key].put(draft, order.value),
    kinds.SetTurn: set_turn,
    kinds.SetRule: set_rule,
    kinds.Skip: skip,
    kinds.Cancel: cancel,
    kinds.Shuffle: shuffle,
    Finish: finish,
    kinds.Abort: abort,
}
