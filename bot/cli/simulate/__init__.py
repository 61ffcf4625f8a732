"""`allout simulate`: play games among computer players, and report on them."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.simulate.halves import Halves
from rules.files.quick_start import Deal

commands = typer.Typer()


@commands.command()
def simulate(
    players: Annotated[
        str, typer.Option(help="Two to seven of random, easy, hard, expert, fork, haggler and squatter, with commas.")
    ] = "easy,easy",
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many games to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    halves: Annotated[
        Halves, typer.Option(help="A dealt war, the standard game, or one after the other.")
    ] = Halves.WAR,
    preset: Annotated[str, typer.Option(help="classic, league, campaign or short.")] = "classic",
    rule: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule on top of the preset. Repeatable.")
    ] = None,
    deal: Annotated[Deal | None, typer.Option(help="The deal of a war with no first half. Even if left out.")] = None,
    factions: Annotated[
        str | None, typer.Option(help="The factions to draw from, with commas. All seven if left out.")
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Compare the stated odds with the battles' outcomes.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes to use. One a core if left out.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder for the games' war files.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play games among computers, with the seats rotated, and report their lengths, endings and winners."""
    from bot.cli.simulate import options, runner
    from bot.cli.simulate.games import Series

    options.check_halves(halves, deal)
    levels, house_rules = options.read_players(players), options.read_house_rules(preset, rule or [])
    drawn_from = options.read_factions(factions, len(levels))
    series = Series(levels, drawn_from, house_rules, deal or Deal.EVEN, seed, odds, halves)
    runner.run(series, games, jobs, out, as_json=as_json)
