"""`allout judge`, `allout map` and `allout bench`."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli.main import app
from tests.bot.wars import FRONT


def allout(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def wars(tmp_path):
    texts = {
        "played": 'orders = "rusviet: corps 2 E5 D6"' + FRONT,
        "refused": 'orders = "rusviet: corps 2 E5 E6"' + FRONT,
        "invalid": FRONT.replace("coins", "coinz"),
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-16")
    return {name: tmp_path / name for name in (*texts, "missing")} | {"folder": tmp_path}


@pytest.mark.parametrize(
    ("names", "status"),
    [(["played"], 0), (["refused", "played"], 1), (["invalid", "refused"], 2), (["missing", "folder", "played"], 2)],
)
def test_judge_prints_a_line_for_each_file_and_exits_with_the_worst(wars, names, status):
    result = allout("judge", "--json", *(wars[name] for name in names))
    verdicts = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == status
    assert [verdict["error"] is None for verdict in verdicts] == [name in ("played", "refused") for name in names]


def test_judge_gives_an_account_for_people(wars):
    printed = allout("judge", wars["played"], wars["refused"], wars["invalid"]).stdout
    assert "   1. rusviet: corps 2 E5 D6\n      Rusviet marched 2 divisions E5 → D6." in printed
    assert "REFUSED: E6 is across a river from E5" in printed
    assert "Divisions: D6 2, D7 1, E5 3." in printed
    assert 'factions.rusviet.coinz: "coinz" is not a key here; did you mean "coins"?' in printed


@pytest.mark.parametrize(("name", "image_format"), [("map.png", "PNG"), ("MAP.JPG", "JPEG")])
def test_the_maps_format_follows_its_name(wars, tmp_path, name, image_format):
    assert allout("map", wars["played"], "-o", tmp_path / name).exit_code == 0
    with Image.open(tmp_path / name) as picture:
        assert picture.format == image_format


def test_the_map_shows_the_position_after_the_orders_and_reports_refused_ones(wars, tmp_path):
    results = [allout("map", wars[name], "-o", tmp_path / f"{name}.png") for name in ("played", "refused")]
    assert [result.exit_code for result in results] == [0, 1]
    assert "order 1 was refused" in results[1].stderr
    assert (tmp_path / "played.png").read_bytes() != (tmp_path / "refused.png").read_bytes()


@pytest.mark.parametrize(
    ("war", "name", "words"),
    [
        ("invalid", "a.png", "coinz"),
        ("played", "a.doc", "must end in .png"),
        ("played", "no/a.png", "cannot be written"),
    ],
)
def test_a_map_that_cannot_be_made_gets_one_line(wars, tmp_path, war, name, words):
    result = allout("map", wars[war], "-o", tmp_path / name)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert words in result.stderr
    assert not (tmp_path / name).exists()


def test_the_bench_counts_the_orders_that_it_played():
    figures = json.loads(allout("bench", "rules", "--orders", 700, "--json").stdout)
    assert sum(figures["orders"].values()) == 700
    assert {"corps", "mech", "airship", "bid"} <= set(figures["orders"])
    assert figures["orders_per_s"] > 0
    assert sum(figures["standard_orders"].values()) == 700
    assert {"choose", "trade", "worker", "halt", "end"} <= set(figures["standard_orders"])
    assert figures["standard_orders_per_s"] > 0
