"""What the war's pictures are drawn from, and the words that are printed on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules import Faction, PublicView, pending
from rules.core.board import Hex
from rules.core.phrases import count, series
from rules.war.events import Event
from rules.war.phrases import result_caption, round_name
from rules.war.state import Phase, Truce


@dataclass(frozen=True)
class Scene:
    """A position, with the game's title and the players' display names. Any text is safe to give."""

    public: PublicView
    title: str = ""
    names: Mapping[Faction, str] = field(default_factory=dict)
    events: Sequence[Event] = ()  # since the last board: they become arrows and marks
    before: PublicView | None = None  # the last board, for the territories that changed hands
    highlights: Mapping[Hex, str] = field(default_factory=dict)  # where a unit can go, each with a short label
    origin: Hex | None = None  # where that unit stands


_NOTES_TO_A_LINE, _MOST_LINES = 3, 2


def round_caption(public: PublicView) -> str:
    """Name the round, such as "Round 3 of 15"."""
    limit = public.house_rules.round_limit
    if public.phase is Phase.MOBILIZATION:
        return f"Mobilization, then {count(limit, 'round')}" if limit else "Mobilization"
    return f"Ended in {round_name(public).lower()}" if public.phase is Phase.OVER else round_name(public)


def headline(public: PublicView) -> str:
    """Say whose turn it is, or who won."""
    if public.result:
        return result_caption(public.result)
    if public.phase is Phase.MOBILIZATION:
        return f"Waiting for {series(faction.label for faction in to_act(public)) or 'the war to begin'}"
    turn = f"{public.turn.label}’s turn"
    if battle := public.battle:
        kind = "ship combat" if battle.in_air else "battle"
        return f"{turn}: {kind} with {battle.defender.label} at {battle.territory}"
    return turn


def to_act(public: PublicView) -> list[Faction]:
    if public.phase is Phase.MOBILIZATION:
        return list(pending(public))
    return [public.turn] if public.phase is Phase.WAR else []


def headline_faction(public: PublicView) -> Faction | None:
    """Choose whose emblem goes with the headline."""
    if public.result:
        return public.result.winner
    return public.turn if public.phase is Phase.WAR else None


def notes(public: PublicView) -> list[str]:
    """List the truces, offers and votes, in lines that fit the standings."""
    offers = [f"{offer.by.label} to {offer.to.label}" for offer in public.offers]
    lists = {
        "Truce": [_truce_terms(truce) for truce in public.truces],
        "Truce offered": offers,
        "For a stalemate": [series(faction.label for faction in public.votes)] if public.votes else [],
    }
    return [f"{heading}: {line}" for heading, items in lists.items() for line in _lines(items)]


def _lines(items: list[str]) -> list[str]:
    most = _NOTES_TO_A_LINE * _MOST_LINES
    if len(items) > most:
        items = [*items[: most - 1], f"and {len(items) - most + 1} more"]
    return ["; ".join(items[start : start + _NOTES_TO_A_LINE]) for start in range(0, len(items), _NOTES_TO_A_LINE)]


def _truce_terms(truce: Truce) -> str:
    """Word a truce, such as "Nordic and Rusviet, to round 5"."""
    first, last = min(truce.last_rounds.values(), default=0), max(truce.last_rounds.values(), default=0)
    until = f"round {last}" if first == last else f"rounds {first}-{last}"
    return f"{' and '.join(party.label for party in truce.parties)}, to {until}"
