"""The search of a clear leader in a half that has gone on too long, which would otherwise gather points for ever."""

from collections.abc import Callable

from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.beam import Search

OVERDUE = 30  # the last round in which it does not sprint
SAFE_LEAD = 20

_URGE = 30.0  # in points: one turn less to its sixth star


class Sprint(Search):
    """Makes for the nearest stars that no rival can deny it, so none for a combat or an objective."""

    def _pricing(self, turn: int) -> Callable[[Sketch], float]:
        worth, now = super()._pricing(turn), self._own.sure_effort()
        return lambda own: worth(own) + _URGE * (now - own.sure_effort())
