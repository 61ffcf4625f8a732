"""Playing a war file's orders, and the verdict on them."""

from dataclasses import dataclass
from typing import Any

from rules.core.errors import OrderError
from rules.core.factions import Faction
from rules.core.names import fold
from rules.files.model import WarFile
from rules.files.position import begin
from rules.war.decisions import pending
from rules.war.draft import Outcome
from rules.war.events import Event
from rules.war.notation import read_line
from rules.war.overrides import MODERATOR, overrule, read_override
from rules.war.referee import apply
from rules.war.state import Phase, State


@dataclass(frozen=True)
class Ruling:
    """One line of orders, counted from 1: what it did, or why it was refused."""

    number: int
    line: str
    events: tuple[Event, ...] = ()
    refusal: str | None = None


@dataclass(frozen=True)
class Verdict:
    """What mobilization did, the ruling on each order, and the state after the last."""

    opening: tuple[Event, ...]
    rulings: tuple[Ruling, ...]
    state: State

    @property
    def refused(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.refusal]

    def summary(self) -> dict[str, Any]:
        """Build what `allout judge --json` prints. It shows the hands: whoever has the file has its secrets."""
        public, result = self.state.public, self.state.public.result
        return {
            "error": None,
            "refused": [{"order": ruling.number, "reason": ruling.refusal} for ruling in self.refused],
            "phase": public.phase,
            "round": public.round,
            "turn": public.turn if public.phase is Phase.WAR else None,
            "waiting": sorted(pending(public)),
            "winner": result and result.winner,
            "co_winner": result and result.co_winner,
            "complete_victory": bool(result and result.complete_victory),
            "factions": {faction: _faction(self.state, faction) for faction in public.armies},
        }


def judge(war: WarFile) -> Verdict:
    """Play each order in turn; a refused one changes nothing. Raises `PositionError` for an impossible position."""
    opening = begin(war)
    state, rulings = opening.state, []
    for number, line in enumerate(war.orders, start=1):
        try:
            outcome = play_line(state, line)
        except OrderError as refusal:
            rulings.append(Ruling(number, line, refusal=str(refusal)))
        else:
            rulings.append(Ruling(number, line, outcome.events))
            state = outcome.state
    return Verdict(opening.events, tuple(rulings), state)


def play_line(state: State, line: str) -> Outcome:
    """Play a faction's order or a moderator's override, as a war file writes it. Raises `OrderError`."""
    name, _, text = line.partition(":")
    return overrule(state, read_override(text)) if fold(name) == MODERATOR else apply(state, read_line(line))


def _faction(state: State, faction: Faction) -> dict[str, Any]:
    army = state.public.armies[faction]
    return {
        "in_war": army.in_war,
        "coins": army.coins,
        "power": army.power,
        "cards": list(state.secrets.hands[faction]),
        "points": state.public.points(faction),
        "recruitment_pool": army.recruitment_pool,
        "deployment_pool": army.deployment_pool,
        "divisions": dict(sorted(army.divisions.items())),
        "aboard": army.aboard,
        "character": army.character,
        "mechs": list(army.mechs),
        "airship": army.airship,
        "structures": dict(army.structures),
        "traps": {place: state.secrets.penalties[place] for place in army.traps},
        "casualties": army.casualties,
        "trophies": army.trophies,
    }
