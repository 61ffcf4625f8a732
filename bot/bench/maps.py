"""`allout bench map`: how fast a map is drawn, and how large its file is."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import count, islice
from random import Random
from statistics import median
from time import process_time
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from bot.bench.random_play import standard as standard_play
from bot.bench.random_play.war import random_order
from bot.bench.report import AsJson
from rules import STANDARD, Faction, HouseRules, begin, begin_standard
from rules.core.engine import AnyEngine
from rules.core.events import Event, TurnBegan
from rules.core.orders import Order
from rules.files.quick_start import quick_start
from rules.files.standard.model import new_game
from rules.war.engine import WAR

if TYPE_CHECKING:
    from renderer import Scene, StandardScene

_TARGET_MS = 120
_TARGET_RATIO = 2.5
"""A map may take so many times as long as one plain JPEG pass over its pixels."""
_TARGET_BYTES = 600_000
_WARM_UP = 7
_STRIDE = 10
"""Random play fills the first half's board slowly, so only every tenth turn is drawn."""
_NAMES = {faction: f"Player of {faction.label}" for faction in Faction}

G = TypeVar("G")
S = TypeVar("S")

commands = typer.Typer()


@commands.command(name="map")
def map_(
    maps: Annotated[int, typer.Option(min=1, help="How many maps to time.")] = 70,
    as_json: AsJson = False,
) -> None:
    """Measure drawing and encoding the map of a 7-faction game in each half, and a mat."""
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
    for label, key in (("first half's map", "standard_map"), ("a faction's mat", "mat")):
        typer.echo(f"{label}: {figures[f'{key}_ms']} ms, and at most {figures[f'{key}_bytes']:,} bytes")
    for label, key in (("the war's map", "map"), ("first half's map", "standard_map")):
        typer.echo(f"{label}: {figures[f'{key}_ratio']} times its encoding alone ({figures[f'{key}_encode_ms']} ms)")
    verdict = "met" if figures["target_met"] else "missed"
    typer.echo(f"targets: {_TARGET_MS} ms, {_TARGET_RATIO} times the encoding and {_TARGET_BYTES:,} bytes: {verdict}")


def _measure(maps: int) -> dict[str, Any]:
    """Time the maps, each of another position. The first round warms the caches, and is left out."""
    from PIL import Image

    import renderer

    times, encodings, files = _timed(renderer.draw_map, islice(_war_scenes(), _WARM_UP + maps))
    first_half = list(islice(_first_half_scenes(), 0, _STRIDE * (_WARM_UP + maps), _STRIDE))
    pictures = {
        "map": (times, encodings, files),
        "standard_map": _timed(renderer.draw_standard_map, first_half),
        "mat": _timed(lambda scene: renderer.draw_mat(scene, scene.public.turn), first_half),
    }
    typical = {f"{key}_ms": round(median(taken[_WARM_UP:]), 1) for key, (taken, _, _) in pictures.items()}
    largest = {f"{key}_bytes": max(map(len, drawn)) for key, (_, _, drawn) in pictures.items()}
    alone = {key: median(pictures[key][1][_WARM_UP:]) for key in ("map", "standard_map")}
    ratios = {f"{key}_ratio": round(typical[f"{key}_ms"] / taken, 2) for key, taken in alone.items()}
    width, height = Image.open(BytesIO(files[-1])).size
    return {
        **typical,
        **largest,
        **{f"{key}_encode_ms": round(taken, 1) for key, taken in alone.items()},
        **ratios,
        "slowest_ms": max(times[_WARM_UP:]),
        "first_ms": times[0],
        "format": renderer.POST_FORMAT,
        "width": width,
        "height": height,
        "target_met": max(typical.values()) <= _TARGET_MS
        and max(ratios.values()) <= _TARGET_RATIO
        and max(largest.values()) < _TARGET_BYTES,
    }


def _timed(draw: Callable[[S], bytes], scenes: Iterable[S]) -> tuple[list[float], list[float], list[bytes]]:
    """Draw each scene. Return the milliseconds of CPU time that each took, those of encoding alone, and the files."""
    times, encodings, files = [], [], []
    for scene in scenes:
        began = process_time()
        files.append(draw(scene))
        times.append(round(1000 * (process_time() - began), 1))
        encodings.append(_encoding_alone(files[-1]))
    return times, encodings, files


def _encoding_alone(file: bytes) -> float:
    """Time one pass that writes a JPEG's pixels again, with the same tables and nothing optimized."""
    from PIL import Image

    picture = Image.open(BytesIO(file))
    picture.load()
    began = process_time()
    picture.save(BytesIO(), "jpeg", quality="keep")
    return 1000 * (process_time() - began)


def _war_scenes() -> Iterator["Scene"]:
    """Yield the board after each turn of random wars in which nobody surrenders."""
    from renderer import Scene

    for seed in count():
        war = quick_start(tuple(Faction), HouseRules(surrender="off", round_limit=15), seed)
        state = begin(war.model_copy(update={"seed": seed})).state
        yield from _turns(Scene, WAR, state, partial(random_order, random=Random(seed)))


def _first_half_scenes() -> Iterator["StandardScene"]:
    from renderer import StandardScene

    for seed in count():
        state = begin_standard(new_game(tuple(Faction), seed)).state
        yield from _turns(StandardScene, STANDARD, state, partial(standard_play.random_order, random=Random(seed)))


def _turns(scene: Callable[..., S], engine: AnyEngine, state: G, next_order: Callable[[G], Order]) -> Iterator[S]:
    """Play one half to its end, and yield the scene after each turn, with its arrows and marks."""
    before, happened = engine.public_view(state), list[Event]()
    while engine.public_view(state).result is None:
        outcome = engine.apply(state, next_order(state))
        state, happened = outcome.state, [*happened, *outcome.events]
        if any(isinstance(event, TurnBegan) for event in outcome.events):
            yield scene(engine.public_view(state), "The Friday War", _NAMES, happened, before)
            before, happened = engine.public_view(state), []
