"""The lobby says how long its game usually takes, and that follows its settings and its people."""

import re

import pytest

from bot.bench.pace import rates
from bot.games.lobby.estimate import Way

FIVE = ["rusviet", "saxony", "albion", "nordic", "crimea"]


def line(table):
    (found,) = re.findall(r"^\*\*Length.*", table.posts()[0].text, re.MULTILINE)
    return found


def days(table):
    """The days by hand, and with plans."""
    return tuple(map(int, re.findall(r"(\d+) days?", line(table))))


async def test_the_days_follow_the_halves_the_people_the_preset_and_bidding_once(server):
    table = await server.table(factions=FIVE, start=False, halves="both")
    assert "days for 5 people at two visits a day" in line(table)
    seen = [days(table)]
    for change in ({"bid_once": True}, {"preset": "short"}):
        await table.say("rusviet", "game rules", **change)
        seen.append(days(table))
    await table.say("crimea", "game leave")
    seen.append(days(table))
    await table.tap("rusviet", table.posts()[0], "Settings", "The war alone")
    seen.append(days(table))
    by_hand = [one for one, _ in seen]
    assert by_hand == sorted(set(by_hand), reverse=True)
    assert all(planned < by_hand for by_hand, planned in seen)


async def test_a_pace_too_fast_for_two_visits_a_day_is_counted_in_turns(server):
    table = await server.table(factions=FIVE[:4], start=False, halves="standard", pace="live")
    assert line(table).endswith("about 85 minutes for 4 people at a minute a turn or bid.")
    await table.say("rusviet", "game rules", pace="2 hours")
    assert line(table).endswith("about 7 days for 4 people if each uses all their time.")


@pytest.mark.slow
def test_the_estimate_is_near_a_game_that_it_was_not_fitted_to():
    figures = rates.measure(1, [2], [Way.BID_ONCE], seed=1, jobs=1)
    assert not rates.missed_targets(figures)
    figures["bid_once"]["2 people"]["days"] *= 3
    assert rates.missed_targets(figures) == ["the estimate for 2 people, bid_once"]
