"""Encounters (section S7)."""

from dataclasses import replace
from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.phrases import either
from rules.core.position.frozen import without_one
from rules.core.tree import Node, Pick
from rules.standard import events, gains
from rules.standard.actions import owed
from rules.standard.components import ENCOUNTER_CARDS, FACTION_ABILITY
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import ChooseOption
from rules.standard.state import Encounter, PublicView
from rules.standard.terms import FactionAbility, Topic
from rules.standard.views import SeatView
from rules.standard.winning import stars


def draw(draft: Draft) -> None:
    """Remove the token under the character, and show the top card."""
    public, deck, place = draft.public, draft.secrets.encounter_deck, draft.public.player.character
    if deck:
        draft.change_secrets(encounter_deck=deck[1:])
    else:
        deck = public.used_encounters
        draft.change(used_encounters=deck[1:])
    draft.change(encounters=without_one(public.encounters, place), encounter=Encounter(deck[0], place))
    draft.tell(events.EncounterDrawn(public.turn, place, deck[0]))


def _open(public: PublicView) -> Encounter:
    assert public.encounter is not None
    return public.encounter


def open_options(public: PublicView) -> list[int]:
    """List the options of the open card that the faction has not taken, and can pay for."""
    encounter = _open(public)
    return [
        number
        for number, option in enumerate(ENCOUNTER_CARDS[encounter.card], start=1)
        if number not in encounter.chosen and gains.can_pay(public.player, option.cost)
    ]


def option_choices(view: SeatView) -> Node:
    return Pick(Topic.OPTION, open_options(view.public), partial(ChooseOption, view.faction))


def choose_option(draft: Draft, order: ChooseOption) -> None:
    faction, encounter = order.faction, _open(draft.public)
    if order.option not in open_options(draft.public):
        raise _refusal(draft.public, order.option)
    option = ENCOUNTER_CARDS[encounter.card][order.option - 1]
    draft.change(encounter=replace(encounter, chosen=(*encounter.chosen, order.option)))
    draft.tell(events.OptionChosen(faction, encounter.card, order.option))
    gains.pay(draft, faction, option.cost, Cause.ENCOUNTER)
    if option.gain.workers:
        gains.gain_workers(draft, faction, encounter.territory, option.gain.workers, Cause.ENCOUNTER)
    for resource, number in option.gain.resources.items():
        gains.gain_resources(draft, faction, encounter.territory, resource, number, Cause.ENCOUNTER)
    for currency, number in option.gain.currencies.items():
        gains.gain(draft, faction, currency, number, Cause.ENCOUNTER)
    owed.grant(draft, option.gain.benefits)


def _refusal(public: PublicView, number: int) -> IllegalOrderError:
    encounter, hint = _open(public), f"choose option {either(open_options(public))}"
    options = ENCOUNTER_CARDS[encounter.card]
    if number in encounter.chosen:
        return IllegalOrderError(f"You have already taken option {number}; {hint}, or decline", "S7.3")
    in_range = 1 <= number <= len(options)
    lacking = gains.shortfall(public.player, options[number - 1].cost, f"Option {number}", "S7.1") if in_range else None
    return IllegalOrderError(f"{lacking.reason if lacking else f'There is no option {number}'}; {hint}", "S7.1")


def carry_on(draft: Draft) -> None:
    """Once an option is taken and nothing is owed, place stars, and close the card unless meander applies (S7.3)."""
    if not (chosen := _open(draft.public).chosen):
        return
    stars.place_stars(draft)
    public = draft.public
    if public.result is None:
        meanders = FACTION_ABILITY[public.turn] is FactionAbility.MEANDER and len(chosen) == 1
        if not (meanders and open_options(public)):
            draft.close_encounter()


def decline_meander(draft: Draft) -> None:
    draft.tell(events.MeanderDeclined(draft.public.turn))
    draft.close_encounter()
