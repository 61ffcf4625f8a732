"""What the first half's pictures are drawn from, and the words that are printed on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.board import Hex
from rules.core.events import Event
from rules.core.factions import Faction
from rules.standard.components import ENCOUNTER_CARDS, phrases
from rules.standard.state import PublicView


@dataclass(frozen=True)
class StandardScene:
    """A position of the first half, with the game's title and the players' display names. Any text is safe to give."""

    public: PublicView
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
    events: Sequence[Event] = ()  # since the last board: they become arrows and marks
    before: PublicView | None = None  # the last board, for the territories that changed hands
    highlights: Mapping[Hex, str] = field(default_factory=dict)  # where a unit can go, each with a short label
    origin: Hex | None = None  # where that unit stands


def round_caption(public: PublicView) -> str:
    return f"Ended in round {public.round}" if public.result else f"First half, round {public.round}"


def headline(public: PublicView) -> str:
    """Say whose turn it is, or who won."""
    if result := public.result:
        return f"{result.winner.label} wins the first half" if result.winner else "The game was called off"
    turn = f"{public.turn.label}’s turn"
    if combat := public.combat:
        return f"{turn}: combat with {combat.defender.label} at {combat.territory}"
    return f"{turn}: encounter at {public.encounter.territory}" if public.encounter else turn


def headline_faction(public: PublicView) -> Faction | None:
    """Choose whose emblem goes with the headline."""
    return public.result.winner if public.result else public.turn


def notes(public: PublicView) -> list[str]:
    """List the lines below the standings: the structure bonus, and an open encounter's options."""
    lines = [f"Structure bonus: {phrases.BONUS_TILES[public.structure_bonus]}"]
    if not public.result:
        lines[0] += ". Score: if it ended now"
    if encounter := public.encounter:
        for option in range(1, len(ENCOUNTER_CARDS[encounter.card]) + 1):
            offer = phrases.encounter_option(encounter.card, option)
            taken = " (taken)" if option in encounter.chosen else ""
            lines.append(f"Encounter {encounter.card}, option {option}: {offer}{taken}")
    return lines
