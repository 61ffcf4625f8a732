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

from bot.bench.report import AsJson
from rules import Faction, HouseRules, apply, begin
from rules.war.quick_start import quick_start
from rules.war.random_play import random_order

_TARGET_RATIO = 1 / 3
_ROUND_LIMIT = 30
_SLICE = 500


commands = typer.Typer()


@commands.command()
def rules(
    orders: Annotated[int, typer.Option(min=1, help="How many orders to play.")] = 20_000,
    as_json: AsJson = False,
) -> None:
    """Measure random legal play in 7-faction wars, beside python-chess if that is installed."""
    figures = _rules(orders)
    if as_json:
        typer.echo(json.dumps(figures))
    else:
        _print(figures, orders)
    if figures["target_met"] is False:  # None without python-chess
        raise typer.Exit(1)


def _print(figures: dict[str, Any], orders: int) -> None:
    typer.echo(f"rules:        {figures['orders_per_s']:,} orders a second ({orders:,} orders, 7 factions)")
    if figures["ratio"] is None:
        typer.echo("python-chess: not installed; compare with `uv run --with chess allout bench rules`")
        return
    typer.echo(f"python-chess: {figures['chess_moves_per_s']:,} moves a second")
    verdict = "met" if figures["target_met"] else "missed"
    typer.echo(f"ratio:        {figures['ratio']:.2f} (target {_TARGET_RATIO:.2f}: {verdict})")


def _rules(orders: int) -> dict[str, Any]:
    """Measure the CPU time of both games, in alternating slices so that a busy machine slows both alike."""
    games = {"rules": _war_orders(), **({"chess": _chess_moves()} if find_spec("chess") else {})}
    seconds, verbs = dict.fromkeys(games, 1e-9), Counter[str]()
    for done in range(0, orders, _SLICE):
        for name, moves in games.items():
            began = process_time()
            played = list(islice(moves, min(_SLICE, orders - done)))
            seconds[name] += process_time() - began
            verbs.update(played if name == "rules" else ())
    ratio = seconds["chess"] / seconds["rules"] if "chess" in games else None
    return {
        "orders_per_s": round(orders / seconds["rules"]),
        "chess_moves_per_s": ratio and round(orders / seconds["chess"]),
        "ratio": ratio and round(ratio, 3),
        "target_met": ratio and ratio >= _TARGET_RATIO,
        "orders": dict(verbs.most_common()),
    }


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
