"""`allout bench rules`: how fast orders are drawn and played."""

import json
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import count, islice
from random import Random
from time import process_time
from typing import Annotated, Any

import typer

from bot.bench.random_play import standard as standard_play
from bot.bench.random_play.war import random_order
from bot.bench.report import AsJson
from rules import STANDARD, Faction, HouseRules, apply, begin, begin_standard
from rules.files.quick_start import quick_start
from rules.files.standard.model import new_game

_TARGET_RATIO = 1 / 2
_ROUND_LIMIT = 30
_SLICE = 500


commands = typer.Typer()


@commands.command()
def rules(
    orders: Annotated[int, typer.Option(min=1, help="How many orders to play in each half.")] = 20_000,
    as_json: AsJson = False,
) -> None:
    """Measure random legal play in both halves with 7 factions, beside python-chess if that is installed."""
    figures = _rules(orders)
    if as_json:
        typer.echo(json.dumps(figures))
    else:
        _print(figures, orders)
    if figures["target_met"] is False:  # None without python-chess
        raise typer.Exit(1)


def _print(figures: dict[str, Any], orders: int) -> None:
    for name, prefix in (("first half:", "standard_"), ("war:", "")):
        ratio = f", {figures[f'{prefix}ratio']:.2f} of python-chess" if figures["ratio"] else ""
        typer.echo(
            f"{name:14}{figures[f'{prefix}orders_per_s']:,} orders a second ({orders:,} orders, 7 factions){ratio}"
        )
    if figures["ratio"] is None:
        typer.echo("python-chess: not installed; compare with `uv run --with chess allout bench rules`")
        return
    typer.echo(f"python-chess: {figures['chess_moves_per_s']:,} moves a second")
    typer.echo(f"target:       {_TARGET_RATIO:.2f} in both halves: {'met' if figures['target_met'] else 'missed'}")


def _rules(orders: int) -> dict[str, Any]:
    """Measure the CPU time of each game, in alternating slices so that a busy machine slows all alike."""
    games = {"war": _war_orders(), "standard": _standard_orders()}
    games |= {"chess": _chess_moves()} if find_spec("chess") else {}
    seconds, verbs = dict.fromkeys(games, 1e-9), {name: Counter[str]() for name in games}
    for done in range(0, orders, _SLICE):
        for name, moves in games.items():
            began = process_time()
            played = list(islice(moves, min(_SLICE, orders - done)))
            seconds[name] += process_time() - began
            verbs[name].update(played)
    chess = seconds.get("chess")
    figures: dict[str, Any] = {
        "chess_moves_per_s": chess and round(orders / chess),
        "target_met": chess and chess / max(seconds["war"], seconds["standard"]) >= _TARGET_RATIO,
    }
    for name, prefix in (("war", ""), ("standard", "standard_")):
        figures[f"{prefix}orders_per_s"] = round(orders / seconds[name])
        figures[f"{prefix}ratio"] = chess and round(chess / seconds[name], 3)
        figures[f"{prefix}orders"] = dict(verbs[name].most_common())
    return figures


def _standard_orders() -> Iterator[str]:
    """Draw an order from the choices and apply it, from a fresh set-up to a sixth star, game after game."""
    for seed in count():
        random, state = Random(seed), begin_standard(new_game(tuple(Faction), seed)).state
        while state.public.result is None:
            order = standard_play.random_order(state, random)
            state = STANDARD.apply(state, order).state
            yield order.verb


def _war_orders() -> Iterator[str]:
    """Draw an order from the choices and apply it, war after war. Dealing each war is part of the time."""
    for seed in count():
        random = Random(seed)
        war = quick_start(tuple(Faction), HouseRules(round_limit=_ROUND_LIMIT), seed).model_copy(update={"seed": seed})
        state = begin(war).state
        while state.public.result is None:
            order = random_order(state, random)
            state = apply(state, order).state
            yield order.verb


def _chess_moves() -> Iterator[str]:
    """List the legal moves and push one, in games of at most 200 half-moves."""
    import chess

    random = Random(0)
    while True:
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(random.choice(moves))
            yield "move"
