from math import exp
from random import Random

import pytest
import typer

from rules.core.handicap import HANDICAPS, Handicaps
from tuning.league.__main__ import RECORD, tune
from tuning.league.fitting import SIZES, fit
from tuning.league.wars import VARIATION, War, play, read


def test_the_shipped_handicaps_are_those_fitted_to_the_wars_on_record():
    assert fit(read(RECORD)).table() == {size: HANDICAPS[size] for size in SIZES}
    assert HANDICAPS[2] == Handicaps(HANDICAPS[3].factions, (0, 0))


def made_up_wars(size, needs, count):
    """Wars whose winners are drawn by the model itself, with a division worth 0.1."""
    random = Random(size)
    for _ in range(count):
        factions, extra = random.sample(range(7), size), [random.randint(0, 20) for _ in range(size)]
        beyond = [
            more - needs.factions[one] - need for one, more, need in zip(factions, extra, needs.places, strict=True)
        ]
        (winner,) = random.choices(range(size), [exp(0.1 * divisions) for divisions in beyond])
        yield War(factions, extra, [20 * (place == winner) for place in range(size)], winner)


def test_the_fit_finds_known_needs_and_puts_an_unplayed_size_between_its_neighbours():
    three = Handicaps((16, 0, 8, 8, 8, 4, 8), (6, 3, 0))
    five = Handicaps((8, 0, 8, 8, 8, 12, 8), (6, 6, 4, 2, 0))
    found = fit([*made_up_wars(3, three, 4000), *made_up_wars(5, five, 4000)])
    table = found.table()
    for size, needs in ((3, three), (5, five)):
        assert table[size].factions == pytest.approx(needs.factions, abs=2)
        assert table[size].places == pytest.approx(needs.places, abs=2)
        assert found.worth[size] == pytest.approx(0.1, abs=0.015)
    assert table[3].factions[0] > table[4].factions[0] > table[5].factions[0]


def test_a_war_is_played_with_the_handicaps_that_it_is_given():
    even, uneven = (play([3], {3: Handicaps((0,) * 7, (0, more, 0))}, 0) for more in (0, 20))
    assert even.extra == pytest.approx([0, 0, 0], abs=VARIATION)
    assert [after - before for before, after in zip(even.extra, uneven.extra, strict=True)] == [0, 20, 0]
    assert even.factions == uneven.factions
    assert even.points != uneven.points
    assert all(war.points[war.winner] == max(war.points) for war in (even, uneven))


def test_a_run_goes_on_from_its_record_and_prints_a_row_for_each_size(tmp_path, capsys):
    record = tmp_path / "wars.jsonl"
    with pytest.raises(typer.BadParameter, match="holds no wars"):
        tune(record=record)
    for _ in range(2):
        tune(wars=1, size=[3], record=record)
    first, second = read(record)
    assert first != second
    rows = capsys.readouterr().out.splitlines()[-len(SIZES) :]
    assert [row[0] for row in rows] == list("34567")
    assert "# 2 wars" in rows[0]
