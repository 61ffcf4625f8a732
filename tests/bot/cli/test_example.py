"""The example that the README names plays from a fresh set-up to a won war."""

import json
import tomllib
from pathlib import Path

from typer.testing import CliRunner

from bot.cli.main import app

ROOT = Path(__file__).parents[3]
NAME = "examples/whole-game.toml"


def judge(*flags):
    result = CliRunner().invoke(app, ["judge", str(ROOT / NAME), *flags], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_it_is_a_fresh_set_up_with_no_override_and_the_readme_names_it():
    file = tomllib.loads((ROOT / NAME).read_text("utf-8"))
    assert file.keys() == {"start", "seed", "house_rules", "factions", "orders"}
    assert not any(file["factions"].values())
    assert "gm:" not in file["orders"]
    assert f"allout judge {NAME}" in (ROOT / "README.md").read_text("utf-8")


def test_every_order_is_played_and_the_war_is_won():
    verdict = json.loads(judge("--json"))
    assert (verdict["refused"], verdict["phase"], verdict["winner"]) == ([], "over", "crimea")
    assert verdict["scores"] == {"crimea": 68, "nordic": 65, "polania": 46}


def test_the_transcript_tells_both_halves_in_order():
    told = judge()
    moments = ("Round 1: it is Polania's turn.", "won the game of Scythe", ": deploy ", "Crimea wins the war on points")
    start = 0
    for moment in moments:
        assert moment in told[start:]
        start = told.index(moment, start)
