"""Play a war file's orders, on through both halves, and give the verdict."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from rules.core.engine import AnyEngine
from rules.core.errors import OrderError
from rules.core.events import Event, Outcome
from rules.core.names import fold
from rules.core.overrides.notation import MODERATOR
from rules.files.model import WarFile, war_file_from
from rules.files.position import begin
from rules.files.standard.handover import hand_over
from rules.files.standard.model import StandardFile
from rules.files.standard.position import begin_standard
from rules.files.summary import result_summary, standard_summary, war_summary
from rules.files.tables import is_standard, read_table, top_level
from rules.standard import notation as standard_notation
from rules.standard import state as standard
from rules.standard.engine import STANDARD
from rules.standard.events import HalfEnded
from rules.war import notation as war_notation
from rules.war import state as war
from rules.war.engine import WAR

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
