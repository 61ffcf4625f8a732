"""A time zone is taken as people say it. The tests' clock stands at noon in UTC, in January."""

import pytest


async def say(server, zone):
    return (await server.use(server.member("traveller"), server.channel, "me settings", time_zone=zone)).text


@pytest.mark.parametrize(
    ("typed", "zone", "time"),
    [
        ("EST", "America/New York", "07:00"),
        ("pst", "America/Los Angeles", "04:00"),
        ("Central Standard Time", "America/Chicago", "06:00"),
        ("CEST", "Europe/Berlin", "13:00"),
        ("IST", "Asia/Kolkata", "17:30"),
        ("British Summer Time", "Europe/London", "12:00"),
        ("GMT", "UTC", "12:00"),
        ("UTC+2", "UTC+2", "14:00"),
        ("gmt −05:00", "UTC-5", "07:00"),
        ("+5:30", "Asia/Kolkata", "17:30"),
        ("Mumbai", "Asia/Kolkata", "17:30"),
        ("bombay", "Asia/Kolkata", "17:30"),
        ("München", "Europe/Berlin", "13:00"),
        ("São Paulo", "America/Sao Paulo", "09:00"),
        ("St. Louis", "America/Chicago", "06:00"),
        ("Portland, Maine", "America/New York", "07:00"),
        ("Holland", "Europe/Amsterdam", "13:00"),
        ("Japan", "Asia/Tokyo", "21:00"),
        ("US/Pacific", "US/Pacific", "04:00"),
        ("new york", "America/New York", "07:00"),
    ],
)
@pytest.mark.sampled
async def test_a_zone_is_read_and_is_the_first_suggestion(server, typed, zone, time):
    expected = f"**Time zone:** {zone}, where it is {time}."
    assert expected in await say(server, typed)
    first, *_ = await server.member("typist").autocomplete(server.channel, "me settings", "time_zone", typed)
    assert first["name"].startswith(f"{zone} · {time}")
    assert expected in await say(server, first["value"])
    assert expected in await say(server, first["name"])


@pytest.mark.parametrize(
    ("typed", "causes"),
    [
        ("AEST", ("more than one", "Sydney", "Brisbane")),
        ("Georgia", ("more than one", "New York", "Tbilisi")),
        ("USA", ("more than one", "Los Angeles")),
        ("Seatle", ("Did you mean", "Seattle")),
        ("UTC+15", ("not a time zone", "large city")),
        ("...", ("not a time zone",)),
    ],
)
async def test_an_unclear_zone_is_not_guessed(server, typed, causes):
    answer = await say(server, typed)
    assert all(cause in answer for cause in ("🚫", *causes)), answer


async def test_an_offset_says_that_it_has_no_summer_time(server):
    assert "does not follow summer time" in await say(server, "UTC+2")
    assert "summer time" not in await say(server, "Athens")


async def test_a_name_that_is_begun_offers_its_largest_places(server):
    offered = await server.member("typist").autocomplete(server.channel, "me settings", "time_zone", "mumb")
    assert offered[0]["name"] == "Asia/Kolkata · 17:30 · Mumbai, India"
