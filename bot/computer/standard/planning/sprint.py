"""The search of a clear leader in a half that has gone on too long, which would otherwise gather points for ever."""

from collections.abc import Callable

from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.beam import Search

OVERDUE = 30  # the last round in which it does not sprint
SAFE_LEAD = 20

_URGE = 30.0  # in points: one turn less to its sixth star
_CERTAIN = 1000.0  # more confidence than any gamble adds


class Sprint(Search):
    """Makes for the nearest stars that no rival can deny it, and for the first sure ending that leaves it ahead."""

    def _pricing(self, turn: int) -> Callable[[Sketch], float]:
        worth, now = super()._pricing(turn), self._own.sure_effort()
        return lambda own: worth(own) + _URGE * (now - own.sure_effort())

    def _ending(self, own: Sketch, worth: float, turn: int) -> float:
        sure = own.chance == 1 and worth > self._to_beat
        return super()._ending(own, worth, turn) + sure * _CERTAIN / (1 + turn)
