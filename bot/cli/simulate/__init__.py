"""`allout simulate`: wars among computer players."""

from pathlib import Path
from typing import Annotated

import typer

from rules.war.quick_start import Deal

commands = typer.Typer()


@commands.command()
def simulate(
    players: Annotated[str, typer.Option(help="Two to seven of random, easy and hard, with commas.")] = "easy,easy",
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many wars to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same wars.")] = 0,
    preset: Annotated[str, typer.Option(help="classic, campaign or short.")] = "classic",
    rule: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule on top of the preset. Repeatable.")
    ] = None,
    deal: Annotated[Deal, typer.Option(help="The quick start's deal.")] = Deal.EVEN,
    factions: Annotated[
        str | None, typer.Option(help="The factions to draw from, with commas. All seven if left out.")
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Compare the stated odds with the battles' outcomes.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=61, help="Processes to use. One a core if left out.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A folder for the wars' files.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play wars among computers, with the seats rotated, and report their lengths, endings and winners."""
    from bot.cli.simulate import options, running

    series = options.read_series(players, factions, options.read_house_rules(preset, rule or []), deal, seed, odds=odds)
    running.run(series, games, jobs, out, as_json=as_json)
