"""Count where one half's days went, and what became of its plans."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.bench.pace.people import Planner
from bot.games.queries.views import PlayerView
from bot.store.log import Entry, Source
from rules.core.events import TurnBegan
from rules.core.factions import Faction

_CARD_DECISIONS = ("encounter", "meander", "factory_card")


@dataclass
class Tally:
    """One half of one game. A handover is a visit that the game was waiting for."""

    seconds: int = 0
    rounds: int = 0
    visits: int = 0
    handovers: Counter[str] = field(default_factory=Counter)  # by `reason_to_wait`
    waits: Counter[str] = field(default_factory=Counter)  # the seconds that led up to those
    plans: Counter[str] = field(default_factory=Counter)  # made, and at their turn played, fell_back or stopped
    computers_orders: int = 0  # given in a person's place
    finished: bool = True
    planners_share: float | None = None  # of the win, if this half ended the game with one


def reason_to_wait(seen: PlayerView, decision: str) -> str:
    """Say why the game has been waiting for this person."""
    assert seen.seat is not None
    status = seen.status
    if status.battle:
        return "attacker" if seen.playing is status.battle[0] else "defender"
    if not status.round:
        return "mobilization"
    if status.mid_turn:
        return "card" if decision in _CARD_DECISIONS else "rest_of_turn"
    return "stopped_plan" if seen.seat.turns and seen.seat.turns[0].held else "turn"


def count_plans(log: Iterable[Entry], planners: Mapping[Faction, Planner], tallies: Mapping[str, Tally]) -> None:
    """Read from the log how each turn that was planned came to begin, and how many rounds each half had."""
    began: TurnBegan | None = None
    for entry in log:
        half = entry.engine.name
        tally = tallies[half]
        tally.computers_orders += entry.source is Source.COMPUTER
        if began and entry.faction is began.faction:
            planner = planners.get(began.faction)
            if planner and (first := planner.first_orders.get((half, began.round))):
                by_plan = "played" if entry.notation == first else "fell_back"
                tally.plans[by_plan if entry.source is Source.QUEUE else "stopped"] += 1
            began = None
        for event in entry.events:
            if isinstance(event, TurnBegan):
                began, tally.rounds = event, event.round
    for half, tally in tallies.items():
        tally.plans["made"] = sum(planner.plans_made[half] for planner in planners.values())
