import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from bot.cli.files import judge_file
from bot.cli.main import app
from bot.cli.simulate.figures import rate
from bot.cli.simulate.wars import Series, play
from bot.computer.players import Level
from rules import HouseRules

BRIEF = ("--players", "easy,random", "--games", "4", "--rule", "round_limit=3")


def simulate(*flags, jobs=1):
    return CliRunner().invoke(app, ["simulate", "--jobs", str(jobs), *map(str, flags)], env={"COLUMNS": "200"})


def figures(*flags, jobs=1):
    return json.loads(simulate(*flags, "--json", jobs=jobs).stdout)


def test_the_figures_are_those_of_the_saved_wars(tmp_path):
    found = figures(*BRIEF, "--preset", "short", "--factions", "Nordic, saxony", "--out", tmp_path / "wars")
    verdicts = [judge_file(path) for path in sorted((tmp_path / "wars").iterdir())]
    assert not any(verdict.refused for verdict in verdicts)
    winners = Counter(verdict.state.public.result.winner for verdict in verdicts)
    assert {faction: one["count"] for faction, one in found["by_faction"].items()} == {
        faction: winners[faction] for faction in ("nordic", "saxony")
    }
    assert sum(found["wins"].values()) + found["draws"] + found["unfinished"] == found["games"] == len(verdicts) == 4
    assert found["wins"]["easy"] > found["wins"]["random"]
    assert (found["house_rules"]["victory_points"], found["house_rules"]["round_limit"]) == (20, 3)


def test_a_seed_gives_the_same_wars_on_any_number_of_cores():
    flags = ("--players", "easy,random", "--games", 2, "--rule", "round_limit=2")
    one, two, other = figures(*flags), figures(*flags, jobs=2), figures(*flags, "--seed", 1)
    assert one | {"cpu_ms": None} == two | {"cpu_ms": None}
    assert one["by_faction"] != other["by_faction"]


def test_every_player_takes_every_place_in_turn():
    series = Series((Level.EASY, Level.RANDOM, Level.RANDOM), house_rules=HouseRules(round_limit=1))
    assert [list(play(series, number).seats.values()).index(Level.EASY) for number in range(4)] == [0, 1, 2, 0]


def test_a_player_that_fails_is_logged_with_its_war_which_goes_on(monkeypatch, logged_errors):
    monkeypatch.setattr("bot.computer.war.easy.decide", None)
    assert play(Series((Level.EASY, Level.RANDOM), house_rules=HouseRules(round_limit=1), seed=7), 2).last.result
    assert logged_errors[0].getMessage().startswith("War 3 of seed 7: the easy player could not decide")
    logged_errors.clear()


def test_a_war_that_goes_on_is_left_unfinished():
    found = figures(
        "--players", "random,random", "--games", 1, "--rule", "surrender=off", "--rule", "victory_points=51"
    )
    assert (found["unfinished"], found["draws"], found["within_40_rounds"]["count"]) == (1, 0, 0)


def test_the_report_has_every_table():
    printed = simulate("--games", 1, "--rule", "round_limit=2", "--rule", "airships=false", "--odds").stdout
    assert "round_limit=2, airships=false" in printed
    assert all(word in printed for word in ("Ending", "Player", "Place", "Faction", "CPU time", "Stated odds"))
    assert "90% to 100%" in printed


@pytest.mark.parametrize(("count", "of", "interval"), [(81, 263, [0.2553, 0.3662]), (0, 20, [0, 0.1611])])
def test_intervals_are_wilsons(count, of, interval):
    assert rate(count, of)["interval"] == interval


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--players", "hard"), "2 to 7 players"),
        (("--players", "hard,esy"), 'did you mean "easy"'),
        (("--factions", "nordic,nordic"), "at least 2 different"),
        (("--preset", "long"), "is not a preset"),
        (("--rule", "airships"), "NAME=VALUE"),
        (("--rule", "victory_points=9"), "victory_points"),
        (("--rule", "victory=20"), 'did you mean "victory_points"'),
        (("--games", "0"), "--games"),
    ],
)
def test_a_bad_option_is_named_before_any_war_is_played(flags, said):
    result = simulate(*flags)
    assert result.exit_code == 2
    assert said in result.stderr


def test_no_saved_war_is_overwritten(tmp_path):
    old = tmp_path / "war-0-0002.toml"
    old.write_text("mine")
    assert "exists already" in simulate(*BRIEF, "--out", tmp_path).stderr
    assert "cannot be used as a folder" in simulate(*BRIEF, "--out", old).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
