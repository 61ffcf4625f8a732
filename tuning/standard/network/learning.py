"""What recorded games show of each position's worth, by temporal differences."""

import zlib
from collections.abc import Sequence

import numpy as np

from bot.computer.standard.judging.network import Rows, growth
from tuning.standard.network.descent import Array, Counts, Descent
from tuning.standard.network.games import MOST_INPUTS, Game

_TRUST = 0.5  # the share of a target that comes from what really followed, and not from the next turn's estimate


class Learner(Descent[Game]):
    """Learns what a position will add to its score, with a row for each of the recorder's inputs."""

    def __init__(self, units: int, seed: int, start: Rows | None = None) -> None:
        super().__init__(MOST_INPUTS, units, seed, start)

    def examples(self, games: Sequence[Game]) -> tuple[Counts, Array]:
        """List the positions that were reached, and what each turned out to add to its score."""
        rows, targets = [], []
        for game in games:
            counts = np.frombuffer(zlib.decompress(game.positions), np.uint8).reshape(-1, MOST_INPUTS)
            to_come, taken = self.estimate(counts).tolist(), []
            for line in game.lines:
                following = line.end
                for step, conceded in zip(line.steps[::-1], line.conceded[::-1], strict=True):
                    target = following - growth(len(game.lines) - 1) - conceded - step.score
                    taken.append(step.taken)
                    targets.append(target)
                    best = step.best_score + (0 if step.best is None else to_come[step.best])
                    following = best + _TRUST * (target - to_come[step.taken])
            rows.append(counts[taken])
        return np.concatenate(rows), np.array(targets, np.float32)
