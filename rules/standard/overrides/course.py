"""The overrides of the first half's course: its turns, its attacks, its luck and its end."""

from rules.core import cards
from rules.core.errors import OverrideError
from rules.core.events import TurnBegan
from rules.core.house_rules import with_house_rule
from rules.core.limits import MAX_ROUND
from rules.core.overrides.kinds import Abort, Cancel, SetRule, SetTurn, Shuffle, Skip
from rules.core.phrases import either
from rules.standard import dealing, ending, stars, turn
from rules.standard.draft import Draft
from rules.standard.orders import End
from rules.standard.overrides.kinds import Finish
from rules.standard.state import Ending, MoveStage


def set_turn(draft: Draft, order: SetTurn) -> None:
    number = draft.public.round if order.round is None else order.round
    if not 1 <= number <= MAX_ROUND:
        raise OverrideError(f"A round is from 1 to {MAX_ROUND:,}, not {number}.")
    ending.abandon_turn(draft)
    draft.change(turn=order.faction, round=number)
    draft.tell(TurnBegan(order.faction, number))


def skip(draft: Draft, order: Skip) -> None:
    """End the turn as it stands. Attacks are called off, and what is owed is lost."""
    ending.abandon_turn(draft)
    stars.place_stars(draft)
    if draft.public.result is None:
        turn.end(draft, End(draft.public.turn))


def cancel(draft: Draft, order: Cancel) -> None:
    contested, combat = draft.public.contested, draft.public.combat
    only = combat.territory if combat else contested[0] if len(contested) == 1 else None
    if (place := order.territory or only) is None or place not in contested:
        raise OverrideError(f"Say which attack: {either(contested)}." if contested else "There is no attack to cancel.")
    ending.call_off(draft, place)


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
    ending.end_half(draft, Ending.DECLARED)


def abort(draft: Draft, order: Abort) -> None:
    ending.end_half(draft, Ending.ABORTED)
