"""What recorded duels show of each position's chance, and the weights from which learning begins."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from bot.computer.standard.duel.outlook import LEAD_STEPS, SCALE, THEIR, of_lead
from bot.computer.standard.judging.features import STAGES
from bot.computer.standard.judging.inputs import ALWAYS
from bot.computer.standard.judging.network import Rows
from tuning.standard.duel.games import Duel
from tuning.standard.network.descent import Array, Counts, Descent

_TRUST = 0.6  # the share of a target that comes from what really followed, and not from the next turn's estimate
_NOT_OUTLINED = ("objective", "second objective", "danger", "attack", "over the weakest", "enemies near", "horizon")
_NOT_IN_DUELS = ("further rivals", "turn left among several")


class DuelLearner(Descent[Duel]):
    """Learns the points that, added to the lead, give the odds of winning."""

    lesson, fading = 512, 0.1

    def examples(self, games: Sequence[Duel]) -> tuple[Counts, Array]:
        """List the positions, each with its lead and the chance that it turned out to have."""
        counts = np.frombuffer(b"".join(zlib.decompress(game.positions) for game in games), np.uint8)
        counts = counts.reshape(-1, self.inputs)
        leads = np.array([lead for game in games for lead in game.leads], np.float32)
        parts = np.array_split(counts, 1 + len(counts) // self.lesson)
        chances = iter(_chances(leads + np.concatenate([self.estimate(part) for part in parts])).tolist())
        found = [target for game in games for target in targets(game, [next(chances) for _ in game.leads])]
        return counts, np.column_stack([leads, np.array(found, np.float32)])

    def errors(self, outputs: Array, targets: Array) -> Array:
        """Give the errors in chance, scaled to be points in an even game."""
        return np.asarray(4 * SCALE * (_chances(targets[:, 0] + outputs) - targets[:, 1]), np.float32)


def _chances(points: Array) -> Array:
    return np.asarray((1 + np.tanh(points / (2 * SCALE))) / 2, np.float32)


def targets(game: Duel, chances: Sequence[float]) -> list[float]:
    """Work each position's target out backward, from the same side's next one and without either side's regret."""
    judged = [*chances] if game.won is None else [*chances, game.won]
    found, last = [*judged], len(judged) - 1
    if game.won is not None:
        found[last - 1] = 1 - game.won - game.regrets[last]
    for turn in range(last - 2, -1, -1):
        then = judged[turn + 2] + _TRUST * (found[turn + 2] - judged[turn + 2])
        found[turn] = then + game.regrets[turn + 2] - game.regrets[turn + 1]
    return found[: len(chances)]


def both_sides(single: Rows) -> Rows:
    """Join two copies of the network for one faction, so that the output is a side's worth less its rival's."""
    nothing = [0] * len(single[ALWAYS])
    half = len(nothing) // 2

    def joined(own: Sequence[int], their: Sequence[int]) -> list[int]:
        added, taken = [*own[1 : 1 + half], *their[1 + half :]], [*own[1 + half :], *their[1 : 1 + half]]
        return [own[0] - their[0], *added, *taken]

    def rows() -> Iterator[tuple[str, list[int]]]:
        for name, row in single.items():
            if not name.startswith(_NOT_IN_DUELS):
                mirrored = name if name == ALWAYS else name.replace("effort", "horizon", 1) if "effort" in name else ""
                yield name, joined(row, single.get(mirrored, nothing))
                if name != ALWAYS and not name.startswith(_NOT_OUTLINED) and "at risk" not in name:
                    yield THEIR + name, joined(nothing, row)
        for stage in dict.fromkeys(STAGES):
            for name in of_lead(stage, LEAD_STEPS) + of_lead(stage, -LEAD_STEPS):
                yield name, joined(nothing, nothing)

    return dict(rows())
