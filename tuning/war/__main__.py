"""`python -m tuning.war`: play duels, fit the weights to them, and go on with the new weights."""

from math import exp
from pathlib import Path
from typing import Annotated

import typer

from bot.computer.war.judging import weights as result
from tuning.war.emphasis import GROUPS, step, stressed
from tuning.war.fitting import fit, log_loss, rescaled
from tuning.war.saving import keep, module, recorded
from tuning.war.selfplay import Duel, duel
from tuning.war.start import START, STRESS


def tune(
    generations: Annotated[int, typer.Option(min=1, help="How often to play and fit.")] = 8,
    duels: Annotated[int, typer.Option(min=1, help="Duels in each generation.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    record: Annotated[Path | None, typer.Option(help="Keeps the duels, so that a run can go on later.")] = None,
    out: Annotated[Path, typer.Option(help="Gets the weights after each generation.")] = Path(result.__file__),
) -> None:
    """Tune the war's evaluation by self-play. Each generation is fitted together with all before it."""
    kept = [Duel(*one) for one in recorded(record)]
    stress, played = list(STRESS.values()), list[Duel]()
    weights = stressed(START, stress)
    for generation in range(1, generations + 1):
        for number in range(len(played), generation * duels):
            played.append(kept[number] if number < len(kept) else duel(weights, f"tuning {seed} {number}"))
            if number >= len(kept):
                keep(record, played[-1])
        ended = [one for one in played[-duels:] if one.result is not None]
        changes = step([one.lead for one in ended], [one.result or 0 for one in ended])
        stress, fitted = [now + change for now, change in zip(stress, changes, strict=True)], fit(played, START)
        weights = rescaled(stressed(fitted, stress), played, fitted)
        out.write_text(module(result, weights))
        factors = ", ".join(f"{name} {exp(log):.2f}" for name, log in zip(GROUPS, stress, strict=True))
        typer.echo(f"{len(played)} duels: log loss {log_loss(played, fitted):.3f}; stress: {factors}")


if __name__ == "__main__":
    typer.run(tune)
