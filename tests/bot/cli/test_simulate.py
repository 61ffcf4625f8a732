import json
from collections import Counter
from functools import partial
from itertools import takewhile
from statistics import median

import pytest
from typer.testing import CliRunner

from bot.cli.files import judge_file
from bot.cli.main import app
from bot.cli.simulate.figures import rate
from bot.cli.simulate.games import Series, play
from bot.computer.players import Level, decide
from rules import HouseRules
from rules.core.events import TurnBegan
from rules.standard.events import HalfEnded
from rules.war.events import Surrendered, TurnEnded

BRIEF = ("--players", "easy,random", "--games", "4", "--rule", "round_limit=3")


def simulate(*flags, jobs=1):
    return CliRunner().invoke(app, ["simulate", "--jobs", str(jobs), *map(str, flags)], env={"COLUMNS": "200"})


def figures(*flags, jobs=1):
    return json.loads(simulate(*flags, "--json", jobs=jobs).stdout)


def standard_rounds(verdict):
    events = (event for ruling in verdict.rulings for event in ruling.events)
    first_half = takewhile(lambda event: not isinstance(event, HalfEnded), events)
    return max(event.round for event in first_half if isinstance(event, TurnBegan))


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


def test_exits_and_decided_wars_are_counted_as_in_the_saved_wars(tmp_path):
    rules = ("--rule", "round_limit=5", "--rule", "victory_points=20")
    found = figures("--players", "easy,random,random", "--games", 6, *rules, "--out", tmp_path)
    turns_of_those_out, endings = [], Counter()
    for verdict in map(judge_file, tmp_path.iterdir()):
        public, told = verdict.state.public, [event for ruling in verdict.rulings for event in ruling.events]
        turns = Counter(event.faction for event in told if isinstance(event, TurnEnded))
        turns_of_those_out += [turns[event.faction] for event in told if isinstance(event, Surrendered)]
        endings[public.result.ending] += 1
    early = sum(turns <= 3 for turns in turns_of_those_out)
    assert 0 < early < len(turns_of_those_out)
    assert 0 < endings["round_limit"] < 6
    assert found["out_before_fourth_turn"] == rate(early, 18)
    assert found["out_of_the_war"] == rate(len(turns_of_those_out), 18)
    assert found["decided_before_limit"] == rate(6 - endings["round_limit"], 6)


def test_the_figures_of_first_halves_are_those_of_the_saved_files(tmp_path):
    found = figures("--halves", "standard", "--players", "easy,random", "--games", 3, "--out", tmp_path)
    verdicts = [judge_file(path) for path in sorted(tmp_path.iterdir())]
    assert not any(verdict.refused for verdict in verdicts)
    ends = [verdict.summary() for verdict in verdicts]
    assert {end["phase"] for end in ends} == {"mobilization"}
    assert found["winning_score"]["median"] == median(max(end["scores"].values()) for end in ends)
    assert found["standard_rounds"]["median"] == found["rounds"]["median"] == median(map(standard_rounds, verdicts))
    winners = Counter(end["ranking"][0] for end in ends)
    assert +Counter({faction: one["count"] for faction, one in found["by_faction"].items()}) == winners
    assert (found["wins"], found["draws"], found["unfinished"]) == ({"easy": 3, "random": 0}, 0, 0)
    assert list(found["endings"]) == ["sixth_star"]


def test_with_both_halves_the_winner_is_the_wars(tmp_path, depth):
    found = figures("--halves", "both", "--games", depth(1, 3), "--rule", "round_limit=3", "--out", tmp_path)
    verdicts = [judge_file(path) for path in sorted(tmp_path.iterdir())]
    assert not any(verdict.refused for verdict in verdicts)
    ends = [verdict.summary() for verdict in verdicts]
    assert {end["phase"] for end in ends} == {"over"}
    winners = Counter(end["winner"] for end in ends if end["winner"])
    assert +Counter({faction: one["count"] for faction, one in found["by_faction"].items()}) == winners
    assert found["complete_victories"]["count"] == sum(end["complete_victory"] for end in ends)
    assert found["rounds"]["median"] <= 3 < found["standard_rounds"]["median"] == median(map(standard_rounds, verdicts))


@pytest.mark.slow
def test_the_odds_of_every_preset_are_compared_in_both_halves_and_change_no_game():
    options = ("--halves", "both", "--players", "easy,easy,easy,easy", "--games", 1, "--rule", "round_limit=3")
    plain, found = figures(*options), figures(*options, "--odds")
    assert Counter(one["half"] for one in found["plan_odds"]) == {"standard": 5, "war": 5}
    assert (found["by_faction"], found["winning_score"]) == (plain["by_faction"], plain["winning_score"])


def test_the_tricksters_probe_for_truces_in_games_that_replay(tmp_path):
    figures("--players", "haggler,squatter,fork,easy", "--games", 1, "--rule", "round_limit=2", "--out", tmp_path)
    (path,) = tmp_path.iterdir()
    assert not judge_file(path).refused
    assert path.read_text().count("truce offer") >= path.read_text().count("truce decline") > 10


@pytest.mark.parametrize("halves", ["standard", "both"])
def test_a_first_half_that_goes_on_is_left_unfinished(halves, monkeypatch):
    monkeypatch.setattr("bot.cli.simulate.games.LAST_STANDARD_ROUND", 2)
    found = figures("--halves", halves, "--games", 1)
    assert (found["unfinished"], found["draws"], found["within_40_rounds"]["count"]) == (1, 0, 0)
    assert (found["standard_rounds"]["median"], found["winning_score"]["median"]) == (3, None)
    assert "Winning score: none" in simulate("--halves", halves, "--games", 1).stdout


def test_the_report_has_the_lines_of_the_halves_that_were_played():
    def lines(halves):
        printed = simulate("--halves", halves, "--games", 1, "--rule", "round_limit=1").stdout
        return [line in printed for line in ("Rounds of the first half", "Winning score", "Rounds of the war")]

    assert [lines(halves) for halves in ("war", "standard", "both")] == [[0, 0, 1], [1, 1, 0], [1, 1, 1]]


def test_a_seed_gives_the_same_wars_on_any_number_of_cores():
    flags = ("--players", "easy,random", "--games", 2, "--rule", "round_limit=2")
    one, two, other = figures(*flags), figures(*flags, jobs=2), figures(*flags, "--seed", 1)
    assert one | {"cpu_ms": None} == two | {"cpu_ms": None}
    assert one["by_faction"] != other["by_faction"]


def test_every_player_takes_every_place_in_turn():
    series = Series((Level.EASY, Level.RANDOM, Level.RANDOM), house_rules=HouseRules(round_limit=1))
    assert [list(play(series, number).seats.values()).index(Level.EASY) for number in range(4)] == [0, 1, 2, 0]


def test_a_player_that_fails_is_logged_with_its_war_which_goes_on(logged_errors):
    series = Series((Level.EASY, Level.RANDOM), house_rules=HouseRules(round_limit=1), seed=7)
    assert play(series, 2, partial(decide, think=lambda *_: 1 / 0)).war.result
    assert logged_errors[0].getMessage().startswith("Game 3 of seed 7: the easy player could not decide")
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
    assert all(word in printed for word in ("Plan, war", "Steady", "By the odds"))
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
        (("--halves", "first"), "--halves"),
        (("--halves", "both", "--deal", "even"), "only --halves war is dealt"),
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
