"""`python -m tuning.war.refine`: go on from the weights of `hard` to those of `expert`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.computer.war.expert import weights as result
from bot.computer.war.judging.weights import WEIGHTS
from tuning.war.contrasts import fit
from tuning.war.forks import Line, forked_duel
from tuning.war.saving import keep, module, recorded

_COINS = {"coins": 0.003, "first_coins": 0.06}
"""Set, and not fitted. Whoever is losing runs out of coins, so a fit would never spend the last five on a Bolster."""


def refine(
    duels: Annotated[int, typer.Option(min=1, help="Duels to play, each with its branches.")] = 500,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    record: Annotated[Path | None, typer.Option(help="Keeps the duels, so that a run can go on later.")] = None,
    out: Annotated[Path, typer.Option(help="Gets the weights.")] = Path(result.__file__),
) -> None:
    """Play duels in which some turns are also played another way, and fit the weights to which way went better."""
    played = [[Line(*line) for line in duel] for duel in recorded(record)][:duels]
    for number in range(len(played), duels):
        played.append(forked_duel(WEIGHTS, f"forks {seed} {number}"))
        keep(record, played[-1])
    out.write_text(module(result, fit(played, WEIGHTS | _COINS, held=_COINS)))
    typer.echo(f"{len(played)} duels, with {sum(len(duel) - 1 for duel in played)} branches")


if __name__ == "__main__":
    typer.run(refine)
