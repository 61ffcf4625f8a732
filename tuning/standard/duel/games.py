"""Play duels in the model, each side by the turn that the network likes best, and record them."""

import zlib
from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.computer.standard.duel.outlook import SCALE, Describer, DuelInputs, Forecaster, Outlook
from bot.computer.standard.duel.sides import facing
from bot.computer.standard.judging.judge import Judge
from bot.computer.standard.judging.network import Network, Rows
from bot.computer.standard.judging.payoff import FOR_SCORE
from bot.computer.standard.judging.weights import tuned
from bot.computer.standard.model.sketch import Sketch
from bot.computer.standard.planning.turns import Turns
from rules.core.board import ENCOUNTERS, FACTORY, LAND, TUNNELS
from rules.core.position.limits import MAX_STARS
from rules.standard.components import FACTORY_CARDS
from tuning.standard.network.games import surprised
from tuning.standard.table import Table

_LAST_ROUND = 32
_ROOM = 20_000
_EXPLORES, _WHIM = 0.25, 2.5  # how often a turn is chosen with noise on the chances, and how much, in points
_BREADTHS, _BROADER = (1, 1, 2), (2, 3)  # of a usual turn, and of one with noise
_SURPRISES = 0.03  # how often a turn ends with an encounter's real option, which the model never brings about
_SCATTERS = 0.3  # how often a game begins as good play would seldom leave it
_MOST_POWER, _MOST_CARDS = 10, 4  # in such a game


class Duel(NamedTuple):
    """A game that has been played, turn by turn.

    A turn's regret is by how much the best turn's chance exceeds that of the position that came of the turn.
    """

    positions: bytes  # each input's count as a byte, compressed. A turn that ends the half has none
    leads: list[float]
    regrets: list[float]
    won: float | None  # 1 or 0 for the side that ended the half, if one did
    winning_score: int


class Recorder:
    """Plays duels by one set of weights. It counts the inputs in the order of their rows."""

    def __init__(self, rows: Rows) -> None:
        self._network, self._size = Network(rows), len(rows)
        self._inputs, self._counts = DuelInputs(self._network.row, _ROOM), _counter(tuple(rows))

    def play(self, random: Random) -> Duel:
        table = Table(random, sizes=(2,))
        own, rival = _scattered(table.sketches, random) if random.random() < _SCATTERS else table.sketches
        positions, leads, regrets = list[int](), list[float](), list[float]()
        won = None
        while won is None and len(regrets) < 2 * _LAST_ROUND:
            own, rivals = facing(own, rival, table.tile, random.choice(list(FACTORY_CARDS)))
            explores = random.random() < _EXPLORES
            judge = _judge(min(own.effort(), rivals.horizon))
            breadth = random.choice(_BROADER if explores else _BREADTHS)
            turns = Turns(rivals, judge, breadth, to_beat=rival.score(), wary=True, raids=True)
            forecaster = Forecaster(self._network, self._inputs, own, rivals)
            outlooks = list(map(forecaster.outlook, turns.whole(own)))
            best = max(outlooks, key=itemgetter(0))
            taken = max(outlooks, key=lambda one: _felt(one, random)) if explores else best
            if taken.own.stars() < MAX_STARS - 1 and random.random() < _SURPRISES:
                taken = forecaster.outlook(surprised(taken.own, turns, random))
            regrets.append(best.chance - taken.if_won)
            if taken.is_last:
                won = taken.if_won
            else:
                describer = Describer(self._counts, rivals)
                leads.append(describer.lead(taken.own, taken.rival))
                positions.append(describer.total(taken.own, taken.rival, leads[-1]))
            own, rival = taken.rival, taken.own
        packed = zlib.compress(b"".join(counts.to_bytes(self._size, "little") for counts in positions), 1)
        return Duel(packed, leads, regrets, won, max(own.score(), rival.score()))


def _scattered(sketches: Sequence[Sketch], random: Random) -> list[Sketch]:
    """Put each character somewhere on the board, most often on a tunnel, and give each side any power and cards."""
    taken, found = ENCOUNTERS.union({FACTORY}, *(one.forces.held for one in sketches)), []
    for new in map(Sketch.copy, sketches):
        place = random.choice(sorted(random.choice((TUNNELS, LAND)) - taken))
        new.forces = new.forces.moved(place, new.forces.mechs, new.forces.workers)
        new.power, new.cards = random.randint(0, _MOST_POWER), random.randint(0, _MOST_CARDS)
        taken |= {place}
        found.append(new)
    return found


def _felt(outlook: Outlook, random: Random) -> float:
    return outlook.chance + random.gauss(0, _WHIM / SCALE) * outlook.chance * (1 - outlook.chance)


@cache
def _counter(names: tuple[str, ...]) -> DuelInputs:
    rows = {name: 1 << 8 * place for place, name in enumerate(names)}
    return DuelInputs(lambda name: rows.get(name, 0), _ROOM // 4)


@cache
def _judge(horizon: int) -> Judge:
    return Judge(FOR_SCORE, tuned(), horizon, _ROOM)
