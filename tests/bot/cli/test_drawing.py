"""`allout timelapse`, the arrows of `allout map`, and `allout bench map`."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

import renderer
from bot.cli.main import app
from rules.war.events import Moved

WAR = """
start = "war"
orders = {orders}

[factions.rusviet]
divisions = {{ D7 = 1, E7 = 6 }}

[factions.saxony]
divisions = {{ G1 = 1, H2 = 6 }}
"""
TURNS = ["rusviet: corps 3 E7 E6", "rusviet: end", "saxony: corps 2 H2 G2", "saxony: end"]


def allout(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def war(tmp_path):
    def write(orders):
        (tmp_path / "war.toml").write_text(WAR.format(orders=json.dumps(orders)))
        return tmp_path / "war.toml"

    return write


@pytest.mark.parametrize(
    ("orders", "end"), [(TURNS, "G2"), (TURNS[:3], "G2"), (TURNS[:2], "E6"), ([*TURNS, "saxony: stalemate yes"], "G2")]
)
def test_the_map_has_the_moves_of_the_last_turn_only(war, tmp_path, monkeypatch, orders, end):
    scenes = []
    monkeypatch.setattr(renderer, "draw_map", lambda scene, _: scenes.append(scene) or b"")
    assert allout("map", war(orders), "-o", tmp_path / "map.png").exit_code == 0
    (scene,) = scenes
    assert [event.path[-1].place for event in scene.events if isinstance(event, Moved)] == [end]
    assert scene.public.control.keys() - scene.before.control.keys() == {end}


def test_the_time_lapse_has_the_opening_and_each_turn_and_reports_refusals(war, tmp_path):
    result = allout("timelapse", war([*TURNS, "saxony: pass"]), "-o", tmp_path / "war.gif")
    assert result.exit_code == 1
    assert "3/3" in result.stderr
    assert "order 5 was refused" in result.stderr
    with Image.open(tmp_path / "war.gif") as animation:
        assert animation.n_frames == 3


@pytest.mark.parametrize(
    ("file", "name", "words"),
    [
        ("war.toml", "war.png", "must end in .gif"),
        ("war.toml", "nowhere/war.gif", "cannot be written"),
        ("missing.toml", "war.gif", "cannot be read"),
    ],
)
def test_a_time_lapse_that_cannot_be_made_gets_one_line(war, tmp_path, file, name, words):
    war(TURNS)
    result = allout("timelapse", tmp_path / file, "-o", tmp_path / name)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert words in result.stderr
    assert not (tmp_path / name).exists()


def test_the_benchmark_reports_the_maps_that_it_drew(monkeypatch):
    files, draw = [], renderer.draw_map
    monkeypatch.setattr("bot.bench.maps._WARM_UP", 1)
    monkeypatch.setattr(renderer, "draw_map", lambda scene: files.append(draw(scene)) or files[-1])
    figures = json.loads(allout("bench", "map", "--maps", 2, "--json").stdout)
    assert len(set(files)) == 3
    assert figures["map_bytes"] == max(map(len, files))
    assert min(figures["map_ms"], figures["standard_map_ms"], figures["mat_ms"]) > 0
    for key in ("map", "standard_map"):
        assert figures[f"{key}_ratio"] == pytest.approx(figures[f"{key}_ms"] / figures[f"{key}_encode_ms"], rel=0.02)
    assert 100_000 < figures["mat_bytes"] < figures["standard_map_bytes"] < 600_000
    assert min(figures["width"], figures["height"]) >= 1400
