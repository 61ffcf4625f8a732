"""The network's arithmetic on packed rows, and what the trained one has learned."""

from random import Random

import pytest

from bot.computer.standard.judging.appraiser import trained_appraiser
from bot.computer.standard.judging.network import PER_POINT, Network, trained
from bot.computer.standard.model.reading import read
from rules import STANDARD, Faction
from tests.bot.computer.standard.games import position


def test_packed_rows_add_up_as_plain_ones_do():
    random = Random(0)
    rows = {name: [random.randint(-9000, 9000) for _ in range(7)] for name in "abcdef"}
    network = Network(rows)
    for _ in range(50):
        counts = {name: random.randrange(20) for name in rows}
        plain, *units = (sum(counts[name] * row[place] for name, row in rows.items()) for place in range(7))
        expected = plain + sum(map(abs, units[:3])) - sum(map(abs, units[3:]))
        total = network.row("unknown") + sum(count * network.row(name) for name, count in counts.items())
        assert network.output(total) == expected / PER_POINT


def worth(own=None, **keys):
    sketch, rivals = read(STANDARD.seat_view(position(own or {}, **keys), Faction.RUSVIET))
    return sketch.score() + trained().output(trained_appraiser(rivals).total(sketch, rivals.horizon))


@pytest.mark.parametrize(
    "better",
    [
        {"own": {"workers": ["D7", "D7", "D7", "E7", "E7"]}},
        {"own": {"mechs": ["D7"], "abilities": ["riverwalk"]}},
        {"resources": {"E7": {"metal": 4}}},
        {"own": {"popularity": 6}},
    ],
)
def test_the_trained_network_prefers_a_head_start_that_scores_little_yet(better):
    assert worth(**better) > worth() + 2
