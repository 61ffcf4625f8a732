from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderer import Standings, StandingsLine, draw_standings, standings_alt_text
from renderer.drawing.encoding import MOST_BYTES
from renderer.season import MOST_LINES, compose_standings
from rules import Faction

LINE = StandingsLine("Ann", 18, 1, {1: (Faction.POLANIA, 12), 2: (Faction.SAXONY, 6), 3: (Faction.ALBION, None)})
STANDINGS = Standings("Winter", "Round 3 of 3", 3, [LINE], "in the final")


def test_each_fact_of_a_line_shows():
    changes = {"name": "Bo", "points": -3, "wins": 2, "games": {}, "finalist": True, "left": True, "adjusted": True}
    drawn = compose_standings(STANDINGS).crop(row := (0, 210, 900, 278))
    for name, value in changes.items():
        other = compose_standings(replace(STANDINGS, lines=[replace(LINE, **{name: value})])).crop(row)
        assert ImageChops.difference(drawn, other).getchannel("B").getextrema()[1] > 30, name


@pytest.mark.slow
def test_the_largest_season_keeps_to_discords_limits():
    games = {number: (faction, 12) for number, faction in enumerate(Faction, 1)}
    lines = [
        StandingsLine("😀" if n else "Ж" * 32, 184, 7, games, left=True, adjusted=True) for n in range(2 * MOST_LINES)
    ]
    standings = Standings("W" * 60, "The season is over", 7, lines, champion="W" * 32)
    file = draw_standings(standings)
    assert len(file) < MOST_BYTES
    assert Image.open(BytesIO(file)).width == 900
    assert len(standings_alt_text(standings)) <= 1024
