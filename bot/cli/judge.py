"""`allout judge`: play war files, and print the verdicts."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from bot.chat.war.words import position
from bot.chat.war.words.events import sentence
from bot.cli.files import INVALID, REFUSED, judge_file
from bot.cli.standard_transcript import standard_position, standard_sentence
from rules import PositionError, State
from rules.core.events import Event
from rules.core.phrases import count, shorten
from rules.files.verdict import Verdict
from rules.war.events import EVENTS as WAR_EVENTS
from rules.war.phrases import round_name


def judge(
    files: Annotated[list[Path], typer.Argument(help="War files, TOML or JSON.", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
) -> None:
    """Play each war file's orders. Exits with 1 if an order was refused, and 2 if a file was invalid."""
    raise typer.Exit(max([_report(path, as_json) for path in files]))


def _report(path: Path, as_json: bool) -> int:
    """Print one file's verdict, and return its exit status."""
    try:
        verdict = judge_file(path)
    except PositionError as error:
        typer.echo(json.dumps({"error": str(error)}) if as_json else f"{path}: {error}\n")
        return INVALID
    typer.echo(json.dumps(verdict.summary()) if as_json else "\n".join([f"{path}:", *_transcript(verdict), ""]))
    return REFUSED if verdict.refused else 0


def _transcript(verdict: Verdict) -> Iterator[str]:
    yield from _sentences(verdict.opening)
    for ruling in verdict.rulings:
        yield f"{ruling.number:>4}. {shorten(ruling.line, 200)}"
        results = [f"REFUSED: {ruling.refusal}"] if ruling.refusal else _sentences(ruling.events)
        yield from (f"      {line}" for sentence in results for line in sentence.split("\n"))
    yield ""
    state = verdict.state
    yield from _standings(state) if isinstance(state, State) else standard_position(state)
    yield f"{count(len(verdict.rulings) - len(verdict.refused), 'order')} played, {len(verdict.refused)} refused."


def _sentences(events: Iterable[Event]) -> list[str]:
    """Word each event, but for those of the first half that only repeat their order."""
    told = (sentence(event) if type(event) in WAR_EVENTS else standard_sentence(event) for event in events)
    return list(filter(None, told))


def _standings(state: State) -> Iterator[str]:
    public = state.public
    for faction in public.turn_order:
        army = public.armies[faction]
        if not army.in_war:
            yield f"{faction.label} has left the war."
            continue
        yield f"{faction.label}: {count(public.points(faction), 'point')}, {position.means(army)}"
        hand = ", ".join(map(str, state.secrets.hands[faction])) or "empty"
        yield f"  Hand: {hand}. Reserves: {position.reserves(army)}."
        yield from (f"  {line}" for line in position.holdings(public, faction))
    yield from position.affairs(public)
    yield f"{round_name(public)}. {position.waiting(public)}"
