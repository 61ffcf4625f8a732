"""What `allout judge` says of the first half: its events, and the position with its secrets."""

from collections.abc import Iterator

from bot.chat.standard.words.events import sentence
from bot.chat.standard.words.story import IMPLIED
from rules.core.events import Event
from rules.core.phrases import series
from rules.standard import events
from rules.standard.components import phrases
from rules.standard.decisions import pending
from rules.standard.state import State


def standard_sentence(event: Event) -> str | None:
    """Tell an event that only the first half has, unless its order or the next event tells it."""
    if isinstance(event, events.EncounterDrawn):
        options = (f"{one}. {phrases.encounter_option(event.card, one).capitalize()}." for one in (1, 2, 3))
        return "\n".join([sentence(event), *options])
    return None if isinstance(event, IMPLIED) else sentence(event)


def standard_position(state: State) -> Iterator[str]:
    """Describe the board, each faction's secrets, and who must decide what."""
    from renderer import StandardScene, standard_map_text

    public, secrets = state.public, state.secrets
    for paragraph in standard_map_text(StandardScene(public)):
        heading, *lines = paragraph.split("\n")
        yield from (heading, *(f"  {line}" for line in lines))
    for faction in public.turn_order:
        hand, objectives = series(secrets.hands[faction]) or "empty", series(secrets.objectives[faction]) or "none"
        yield f"{faction.label}: {public.factions[faction].mat.label} mat. Hand: {hand}. Objectives: {objectives}."
    if owing := [f"{one.label} ({decision.replace('_', ' ')})" for one, decision in pending(public).items()]:
        yield f"Waiting for {series(owing)}."
