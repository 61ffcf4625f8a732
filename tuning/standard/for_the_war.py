"""Measure what playing for the war is worth: `python -m tuning.standard.for_the_war --help`."""

from functools import partial
from typing import Annotated

import typer

from bot.cli.simulate.games import Series, play
from bot.cli.simulate.halves import Halves
from bot.computer.players import AnySeatView, Level, decide
from bot.computer.standard import planner
from rules.core.orders import Order
from rules.standard.views import SeatView

app = typer.Typer(add_completion=False)

_TOLD, _UNTOLD = Level.EXPERT, Level.HARD  # these only name the seats


def _player(skill: planner.Skill, seat: Level, view: AnySeatView, seed: int) -> Order:
    if isinstance(view, SeatView):
        return planner.decide(skill, view, seed, war_follows=seat is _TOLD)
    return decide(Level.EASY, view, seed)


@app.command()
def compare(
    set_ups: Annotated[int, typer.Option(min=1)] = 20,
    seed: int = 0,
    quick: Annotated[bool, typer.Option(help="Search only as far as hard does.")] = False,
) -> None:
    """Play each set-up from both seats between two experts, one of them told of the war, which `easy` then fights."""
    skill = planner.EXPERT._replace(column=planner.HARD.column, action=planner.HARD.action) if quick else planner.EXPERT
    games = halves = wars = divisions = coins = 0
    for number in range(set_ups):
        for seats in ((_TOLD, _UNTOLD), (_UNTOLD, _TOLD)):
            record = play(Series(seats, halves=Halves.BOTH, seed=seed), number, partial(_player, skill))
            assert record.standard and record.standard.result and record.war  # noqa: PT018
            told, untold = sorted(record.standard.result.standings, key=lambda one: record.seats[one.faction] != _TOLD)
            games, halves = games + 1, halves + (told.rank == 1)
            wars += bool(record.war.result and record.war.result.winner is told.faction)
            divisions, coins = divisions + told.divisions - untold.divisions, coins + told.score - untold.score
        typer.echo(
            f"Of {games} games, the one that was told won {halves} first halves and {wars} wars. "
            f"Its mean lead at mobilization was {divisions / games:+.1f} divisions and {coins / games:+.1f} coins."
        )


if __name__ == "__main__":
    app()
