from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.clock.schedule import Schedule

HOUR = 3600
NIGHTS = Schedule(zone="Europe/Berlin", quiet_from=23, quiet_hours=8)


def berlin(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp())


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2026-01-05 12:00", 11, "2026-01-05 23:00"),
        ("2026-01-05 12:00", 12, "2026-01-06 08:00"),
        ("2026-01-06 03:00", 1, "2026-01-06 08:00"),
        ("2026-01-05 12:00", 24, "2026-01-06 20:00"),
        ("2026-03-28 22:00", 2, "2026-03-29 08:00"),
        ("2026-10-24 22:00", 2, "2026-10-25 08:00"),
    ],
)
def test_quiet_hours_follow_the_wall_clock_through_summer_time(start, hours, end):
    assert NIGHTS.after(berlin(start), hours * HOUR) == berlin(end)


@settings(derandomize=True, database=None, deadline=None)
@given(
    zone=st.sampled_from(["UTC", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu"]),
    quiet=st.tuples(st.integers(0, 23), st.integers(0, 10)),
    start=st.integers(berlin("2026-01-01"), berlin("2027-01-01")),
    away=st.integers(-HOUR, 100 * HOUR),
    seconds=st.integers(0, 14 * 24 * HOUR),
)
def test_stopping_and_starting_a_clock_neither_gains_nor_loses_time(zone, quiet, start, away, seconds):
    schedule = Schedule(zone=zone, quiet_from=quiet[0], quiet_hours=quiet[1], away_until=start + away)
    deadline = schedule.after(start, seconds)
    assert deadline >= max(start, start + away) + seconds
    assert schedule.between(start, deadline) == seconds
