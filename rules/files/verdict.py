"""Play a war file's orders, on through both halves, and give the verdict."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from rules.core.engine import AnyEngine
from rules.core.errors import OrderError
from rules.core.events import Event, Outcome
from rules.core.factions import Faction
from rules.core.names import fold
from rules.core.overrides.notation import MODERATOR
from rules.files.model import WarFile, war_file_from
from rules.files.position import begin
from rules.files.standard.handover import hand_over
from rules.files.standard.model import StandardFile
from rules.files.standard.position import begin_standard
from rules.files.tables import is_standard, read_table, top_level
from rules.standard import decisions, mat, scoring
from rules.standard import notation as standard_notation
from rules.standard import state as standard
from rules.standard.engine import STANDARD
from rules.standard.events import HalfEnded
from rules.standard.terms import BottomAction
from rules.war import notation as war_notation
from rules.war import state as war
from rules.war.decisions import pending
from rules.war.engine import WAR
from rules.war.state import Phase, State

# Describe the state of either half as `allout judge --json` prints it. It shows the secrets.

_SORTED = ("workers", "mechs", "abilities", "upgrades", "recruits", "bonuses", "stars", "flags")
_AS_THEY_ARE = ("mat", "coins", "power", "popularity", "character", "factory_card", "last_column")


def war_summary(state: State) -> dict[str, Any]:
    public, result = state.public, state.public.result
    return {
        "phase": public.phase,
        "round": public.round,
        "turn": public.turn if public.phase is Phase.WAR else None,
        "waiting": sorted(pending(public)),
        "winner": result and result.winner,
        "co_winner": result and result.co_winner,
        "complete_victory": bool(result and result.complete_victory),
        "factions": {faction: _army(state, faction) for faction in public.armies},
    }


def _army(state: State, faction: Faction) -> dict[str, Any]:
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


def standard_summary(state: standard.State) -> dict[str, Any]:
    """Describe a first half. It is over, with no war after it, only if a moderator aborted it."""
    public = state.public
    return {
        "phase": "over" if public.result else "standard",
        "round": public.round,
        "turn": None if public.result else public.turn,
        "waiting": sorted(decisions.pending(public)),
        "structure_bonus": public.structure_bonus,
        "resources": {place: dict(sorted(pile.items())) for place, pile in sorted(public.resources.items())},
        "encounters": list(public.encounters),
        "encounter": public.encounter and public.encounter.card,
        "factory_offer": list(state.secrets.offer),
        "owed": sorted(public.owed.benefits) if public.owed else [],
        "factions": {faction: _player(state, faction) for faction in public.factions},
    }


def _player(state: standard.State, faction: Faction) -> dict[str, Any]:
    player, secrets = state.public.factions[faction], state.secrets
    return {
        **{key: getattr(player, key) for key in _AS_THEY_ARE},
        **{key: list(getattr(player, key)) for key in _SORTED},
        "cards": list(secrets.hands[faction]),
        "objectives": list(secrets.objectives[faction]),
        "structures": dict(player.structures),
        "costs": {action: mat.bottom_cost(player, action) for action in BottomAction},
        "traps": {place: secrets.penalties[place] for place in player.traps},
        "sprung": dict(player.sprung),
        "score": scoring.score(state.public, faction),
    }


def result_summary(result: standard.Result) -> dict[str, Any]:
    """Give the two keys that the war's verdict gains from a first half that was played."""
    return {
        "scores": {one.faction: one.score for one in result.standings},
        "ranking": [one.faction for one in result.standings],
    }


# Playing a war file's orders, on through both halves, and the verdict on them.

AnyFile: TypeAlias = WarFile | StandardFile
AnyState: TypeAlias = war.State | standard.State


@dataclass(frozen=True)
class Ruling:
    """One line of orders, counted from 1: what it did, or why it was refused."""

    number: int
    line: str
    events: tuple[Event, ...] = ()
    refusal: str | None = None


@dataclass(frozen=True)
class Verdict:
    """What happened before the first order, the ruling on each order, and the state after the last."""

    opening: tuple[Event, ...]
    rulings: tuple[Ruling, ...]
    state: AnyState

    @property
    def refused(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.refusal]

    def summary(self) -> dict[str, Any]:
        """Build what `allout judge --json` prints. It shows the hands: whoever has the file has its secrets."""
        refused = [{"order": ruling.number, "reason": ruling.refusal} for ruling in self.refused]
        if isinstance(self.state, standard.State):
            return {"error": None, "refused": refused, **standard_summary(self.state)}
        ends = (event for ruling in self.rulings for event in ruling.events if isinstance(event, HalfEnded))
        first_half = next((result_summary(event.result) for event in ends), {})
        return {"error": None, "refused": refused, **war_summary(self.state), **first_half}


def read_any_file(data: bytes | str, *, ignore: Collection[str] = ()) -> AnyFile:
    """Read a file with any start, or raise `PositionError`."""
    found = top_level(data, ignore)
    return read_table(StandardFile, found) if is_standard(found) else war_file_from(found)


def replay(file: AnyFile) -> Iterator[tuple[Ruling, AnyState]]:
    """Yield the opening as ruling 0, then each line's ruling, each with the state after it. Raises `PositionError`.

    The line that ends the first half is yielded twice: with that half's last state, and then with the handover's
    events and the war's first state.
    """
    opening = begin_standard(file) if isinstance(file, StandardFile) else begin(file)
    state: AnyState = opening.state
    yield Ruling(0, "", opening.events), state
    for number, line in enumerate(file.orders, start=1):
        try:
            outcome = play_line(state, line)
        except OrderError as refusal:
            yield Ruling(number, line, refusal=str(refusal)), state
            continue
        state = outcome.state
        yield Ruling(number, line, outcome.events), state
        if isinstance(state, standard.State) and state.public.result and state.public.result.standings:
            mobilization = hand_over(state)
            state = mobilization.state
            yield Ruling(number, line, mobilization.events), state


def judge(file: AnyFile) -> Verdict:
    """Play each order in turn; a refused one changes nothing. Raises `PositionError` for an impossible position."""
    rulings: list[Ruling] = []
    for ruling, state in replay(file):  # noqa: B007 (the last state is the verdict's)
        earlier = rulings.pop().events if rulings and rulings[-1].number == ruling.number else ()
        rulings.append(Ruling(ruling.number, ruling.line, earlier + ruling.events, ruling.refusal))
    return Verdict(rulings[0].events, tuple(rulings[1:]), state)


def play_line(state: AnyState, line: str) -> Outcome[Any]:
    """Play a faction's order or a moderator's override, in the notation of the state's half. Raises `OrderError`."""
    engine: AnyEngine = STANDARD if isinstance(state, standard.State) else WAR
    name, _, text = line.partition(":")
    if fold(name) == MODERATOR:
        return engine.overrule(state, engine.read_override(text))
    return engine.apply(state, (standard_notation if engine is STANDARD else war_notation).read_line(line))
