"""`allout bench pace` and `length`: measure how many days a game takes by hand, and with plans."""

import os
from typing import Annotated

import typer

from bot.bench.report import AsJson, report
from bot.games.lobby.estimate import SIZES, Way

commands = typer.Typer()


@commands.command()
def pace(
    games: Annotated[int, typer.Option(min=1, help="Games of both halves, each by hand and with plans.")] = 20,
    duels: Annotated[int, typer.Option(min=2, help="Duels of each half, a planner against a hand player.")] = 100,
    people: Annotated[int, typer.Option(min=2, max=7, help="The people in each of the games.")] = 5,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes to use. One a core if left out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count the days that people who look in twice a day need for a game, by hand and with plans."""
    from bot.bench.pace import run

    figures = run.measure(games, duels, people, seed, jobs or os.cpu_count() or 1)
    report(figures, run.missed_targets(figures), as_json)


@commands.command()
def length(
    games: Annotated[int, typer.Option(min=1, help="Games of both halves, for each size and way.")] = 4,
    people: Annotated[list[int] | None, typer.Option(min=2, max=7, help="A size of table. 2, 4 and 7 if none.")] = None,
    way: Annotated[list[Way] | None, typer.Option(help="A way to play. All if none.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes to use. One a core if left out.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure the days that a round takes at tables of several sizes, and check the lobby's estimate against them."""
    from bot.bench.pace import rates

    figures = rates.measure(games, people or SIZES, way or list(Way), seed, jobs or os.cpu_count() or 1)
    report(figures, rates.missed_targets(figures), as_json)
