"""`allout bench map`: how fast a map is drawn, and how large its file is."""

import json
from collections.abc import Iterator
from io import BytesIO
from itertools import count, islice
from random import Random
from statistics import median
from time import process_time
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.bench.report import AsJson
from rules import Faction, HouseRules, apply, begin
from rules.war.events import Event, TurnBegan
from rules.war.quick_start import quick_start
from rules.war.random_play import random_order

if TYPE_CHECKING:
    from renderer import Scene

_TARGET_MS = 120
_TARGET_BYTES = 600_000
_WARM_UP = 7
_NAMES = {faction: f"Player of {faction.label}" for faction in Faction}

commands = typer.Typer()


@commands.command(name="map")
def map_(
    maps: Annotated[int, typer.Option(min=1, help="How many maps to time.")] = 70,
    as_json: AsJson = False,
) -> None:
    """Measure drawing and encoding the map after each turn of a 7-faction war."""
    figures = _measure(maps)
    if as_json:
        typer.echo(json.dumps(figures))
    else:
        _print(figures, maps)
    if not figures["target_met"]:
        raise typer.Exit(1)


def _print(figures: dict[str, Any], maps: int) -> None:
    typer.echo(f"map:     {figures['width']} x {figures['height']} pixels, {figures['format']}")
    typer.echo(f"time:    {figures['map_ms']} ms of CPU (median of {maps}; slowest {figures['slowest_ms']} ms)")
    typer.echo(f"size:    {figures['map_bytes']:,} bytes (the largest)")
    typer.echo(f"first:   {figures['first_ms']} ms, with nothing cached")
    verdict = "met" if figures["target_met"] else "missed"
    typer.echo(f"targets: {_TARGET_MS} ms and {_TARGET_BYTES:,} bytes: {verdict}")


def _measure(maps: int) -> dict[str, Any]:
    """Time the maps, each of another position. The first round warms the caches, and is left out."""
    from PIL import Image

    import renderer

    times, sizes = [], []
    for scene in islice(_turns(), _WARM_UP + maps):
        began = process_time()
        file = renderer.draw_map(scene)
        times.append(round(1000 * (process_time() - began), 1))
        sizes.append(len(file))
    typical, (width, height) = round(median(times[_WARM_UP:]), 1), Image.open(BytesIO(file)).size
    return {
        "map_ms": typical,
        "map_bytes": max(sizes),
        "slowest_ms": max(times[_WARM_UP:]),
        "first_ms": times[0],
        "format": renderer.POST_FORMAT,
        "width": width,
        "height": height,
        "target_met": typical <= _TARGET_MS and max(sizes) < _TARGET_BYTES,
    }


def _turns() -> Iterator["Scene"]:
    """Yield the board after each turn of random wars in which nobody surrenders, with its arrows and marks."""
    from renderer import Scene

    for seed in count():
        war = quick_start(tuple(Faction), HouseRules(surrender="off", round_limit=15), seed)
        state, random = begin(war.model_copy(update={"seed": seed})).state, Random(seed)
        before, happened = state.public, list[Event]()
        while state.public.result is None:
            outcome = apply(state, random_order(state, random))
            state, happened = outcome.state, [*happened, *outcome.events]
            if any(isinstance(event, TurnBegan) for event in outcome.events):
                yield Scene(state.public, "The Friday War", _NAMES, happened, before)
                before, happened = state.public, []
