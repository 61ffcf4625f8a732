"""`allout judge` tells a first half in words."""

from pathlib import Path

from typer.testing import CliRunner

from bot.cli.main import app
from bot.cli.standard_transcript import standard_sentence
from rules import STANDARD
from rules.standard import events

STORED = Path(__file__).parents[2] / "rules" / "standard" / "stored-events-1.json"
TOLD_BY_THEIR_ORDERS = {
    "ColumnChosen",
    "TurnEnded",
    "Halted",
    "TokenDeclined",
    "FireHeld",
    "OptionChosen",
    "MeanderDeclined",
    "OfferShown",
}
FILE = """
start = "standard"
turn = "rusviet"
encounter_deck = [3]
orders = '''
rusviet: choose move
rusviet: character E7 E6
rusviet: halt
rusviet: encounter 3
'''
factions.rusviet = { mat = "patriotic", character = "E7", cards = [2, 5], objectives = [4, 12] }
factions.togawa = {}
"""


def test_every_event_has_a_sentence_unless_its_order_tells_it():
    own = [one for one in STANDARD.stored.load_events(STORED.read_text()) if type(one).__module__ == events.__name__]
    untold = {type(event).__name__ for event in own if not standard_sentence(event)}
    assert untold == TOLD_BY_THEIR_ORDERS


def test_the_account_has_the_card_the_refusal_the_secrets_and_who_must_decide(tmp_path):
    (path := tmp_path / "game.toml").write_text(FILE)
    result = CliRunner().invoke(app, ["judge", str(path)], catch_exceptions=False)
    assert result.exit_code == 1
    assert "2. Pay 2 coins for 1 worker and 3 food." in result.stdout
    assert "REFUSED: Option 3 costs 3 popularity, and you have 2 popularity; choose option 1 or 2" in result.stdout
    assert "Rusviet: Patriotic mat. Hand: 2 and 5. Objectives: 4 and 12." in result.stdout
    assert "Waiting for Rusviet (encounter)." in result.stdout
