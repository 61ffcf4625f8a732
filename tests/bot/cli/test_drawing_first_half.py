"""`allout map` and `allout timelapse` for files that begin in the first half."""

import json

import pytest
from PIL import Image
from typer.testing import CliRunner

import renderer
from bot.cli.main import app
from rules.standard.events import Stepped

GAME = """
start = "standard"
seed = {seed}
turn = "rusviet"
structure_bonus = "on_tunnels"
factory_offer = {offer}
encounter_deck = {encounters}
orders = {orders}

[factions.rusviet]
mat = "patriotic"
coins = 20
power = 14
cards = {cards}
objectives = {objectives}
stars = ["combat", "combat"]
workers = ["D7", "D7", "D7", "D7", "E7", "E7", "E7", "E7"]
mechs = ["D7", "D7", "E7", "E7"]
popularity = 18

[factions.togawa]
mat = "militant"
traps = {{ G6 = "{penalty}" }}
"""
SECRETS = {"seed": 1, "offer": [1, 2, 3], "encounters": [5], "cards": [2, 5], "objectives": [4, 12], "penalty": "power"}
ROUND = [
    *("rusviet: choose move", "rusviet: mech E7 E6", "rusviet: halt", "rusviet: end"),
    *("togawa: choose move", "togawa: character home G7", "togawa: halt", "togawa: trap cards", "togawa: end"),
]
SIXTH_STAR = [*ROUND, "rusviet: choose bolster", "rusviet: bolster power"]


def allout(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def game(tmp_path):
    def write(orders, **secrets):
        (tmp_path / "game.toml").write_text(GAME.format(orders=json.dumps(orders), **SECRETS | secrets))
        return tmp_path / "game.toml"

    return write


def written(file, name, *options):
    result = allout("map", file, "-o", file.parent / name, *options)
    assert result.exit_code == 0, result.stderr
    return (file.parent / name).read_bytes()


@pytest.mark.parametrize(
    ("orders", "end"), [(ROUND, "G7"), (ROUND[:6], "G7"), (ROUND[:5], "E6"), (ROUND[:4], "E6"), (ROUND[:2], "E6")]
)
def test_the_map_has_the_steps_of_the_last_turn_only(game, monkeypatch, orders, end):
    scenes = []
    monkeypatch.setattr(renderer, "draw_standard_map", lambda scene, _: scenes.append(scene) or b"")
    written(game(orders), "map.png")
    assert [event.to for scene in scenes for event in scene.events if isinstance(event, Stepped)] == [end]


def test_the_map_and_the_mat_are_written_in_the_format_of_their_names(game, tmp_path):
    written(game(ROUND), "map.png")
    written(game(ROUND), "mat.JPG", "--mat", "Togawa")
    with Image.open(tmp_path / "map.png") as board, Image.open(tmp_path / "mat.JPG") as mat:
        assert (board.format, board.width, mat.format, mat.width) == ("PNG", 1616, "JPEG", 1200)
    assert "G7, tundra: 1 worker, character, armed trap." in written(game(ROUND), "map.txt").decode()
    assert "\n\nMove (closed)\n" in written(game(ROUND), "mat.txt", "--mat", "togawa").decode()


def test_after_the_sixth_star_the_map_is_the_wars_and_the_mat_is_as_the_half_ended(game, monkeypatch):
    monkeypatch.setattr(renderer, "draw_map", lambda scene, _: scene.public.phase.encode())
    assert written(game(SIXTH_STAR), "map.png") == b"mobilization"
    assert "6 stars placed" in written(game(SIXTH_STAR), "mat.txt", "--mat", "rusviet").decode()


@pytest.mark.parametrize("options", [(), ("--mat", "rusviet"), ("--mat", "togawa")])
def test_no_picture_or_text_depends_on_a_secret(game, options):
    others = {
        "seed": 2,
        "offer": [4, 5, 6],
        "encounters": [9],
        "cards": [3, 3],
        "objectives": [1, 2],
        "penalty": "coins",
    }
    orders = [order.replace("trap cards", "trap popularity") for order in ROUND]
    for name in ("out.jpg", "out.txt"):
        first = written(game(ROUND), name, *options)
        assert written(game([*orders, "togawa: forgo power"], **others), name, *options) == first
        assert written(game([]), name, *options) != first


def test_the_time_lapse_runs_through_mobilization_into_the_war(game, tmp_path, monkeypatch):
    scenes, draw = [], renderer.draw_timelapse
    monkeypatch.setattr(renderer, "draw_timelapse", lambda all_, progress: scenes.extend(all_) or draw(all_, progress))
    war = ["rusviet: deploy D7=25", "togawa: deploy G7=15", "rusviet: pass", "togawa: choose trade"]
    result = allout("timelapse", game([*SIXTH_STAR, *war]), "-o", tmp_path / "game.gif")
    assert (result.exit_code, result.stderr.count("refused")) == (1, 1), result.stderr
    assert "order 15 was refused" in result.stderr
    assert [renderer.timelapse_alt_text(scene).split(". ")[1] for scene in scenes] == [
        *("Rusviet’s turn", "Togawa’s turn", "Rusviet’s turn", "Rusviet wins the first half"),
        *("Waiting for Rusviet and Togawa", "Rusviet’s turn", "Togawa’s turn"),
    ]
    with Image.open(tmp_path / "game.gif") as animation:
        pauses = [animation.seek(frame) or animation.info["duration"] for frame in range(animation.n_frames)]
    assert pauses == [1500, 1000, 1000, 4000, 1000, 1000, 4000]


WAR = 'start = "war"\n[factions.rusviet]\ndivisions = { D7 = 1 }\n[factions.saxony]\ndivisions = { G1 = 1 }\n'


@pytest.mark.parametrize(
    ("text", "name", "options", "words"),
    [
        (None, "out.png", ("--mat", "nordic"), "Nordic is not in this game. Its factions are Rusviet and Togawa."),
        (WAR, "out.png", ("--mat", "rusviet"), "only the first half has mats"),
        (WAR, "out.txt", (), "only the first half can be written as text"),
        ('start = "standard"\n[factions.rusviet]\npower = 17\n[factions.saxony]', "out.png", (), "rusviet.power"),
    ],
)
def test_a_picture_that_cannot_be_made_gets_one_line(game, tmp_path, text, name, options, words):
    file = game([])
    file.write_text(text or file.read_text())
    result = allout("map", file, "-o", tmp_path / name, *options)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert words in result.stderr
    assert not (tmp_path / name).exists()
