"""Read and word a game's pace: the time for one turn, one deployment, or one side's part in a whole battle."""

import re

import pytimeparse2

from bot.games.errors import GameError
from rules.core.phrases import count, either, quote

MINUTE, HOUR, DAY = 60, 3600, 86400
PACES = {"live": 5 * MINUTE, "daily": DAY, "relaxed": 3 * DAY, "none": None}
DEFAULT_PACE = PACES["daily"]
_LONGEST = 14 * DAY


def read_pace(text: str) -> int | None:
    """Read a pace's name, or a time with its unit, as seconds. None is no clock."""
    typed = text.strip().lower()
    if typed in PACES:
        return PACES[typed]
    return _seconds(typed, "A pace", f'{quote(text)} is not a pace. Use {either(PACES)}, or a time such as "12 hours".')


def is_live(pace: int | None) -> bool:
    """Say whether people have to stay at the table to keep up with the pace."""
    return pace is not None and pace <= HOUR


def is_slower(pace: int | None, than: int | None) -> bool:
    return than is not None and (pace is None or pace > than)


def pace_name(pace: int | None) -> str:
    """Word a pace, such as "live (5 minutes a turn)"."""
    if pace is None:
        return "no clock"
    time = f"{duration(pace)} a turn"
    return next((f"{name} ({time})" for name, known in PACES.items() if known == pace), time)


def read_time(text: str) -> int:
    return _seconds(text.strip().lower(), "The time", f'{quote(text)} is not a time. Write it like "12 hours".')


def _seconds(typed: str, what: str, unreadable: str) -> int:
    has_unit = re.fullmatch(r"[0-9][0-9a-z., ]{0,30}[a-z]", typed)  # "12" or "1:30" could mean anything
    seconds = pytimeparse2.parse(typed) if has_unit else None
    if not isinstance(seconds, int | float):
        raise GameError(unreadable)
    if not MINUTE <= seconds <= _LONGEST:
        raise GameError(f"{what} is from 1 minute to {duration(_LONGEST)}.")
    return round(seconds / MINUTE) * MINUTE


def duration(seconds: int) -> str:
    """Word a time, such as "1 day 6 hours"."""
    days, rest = divmod(seconds, DAY)
    parts = ((days, "day"), (rest // HOUR, "hour"), (rest % HOUR // MINUTE, "minute"))
    return " ".join(count(number, unit) for number, unit in parts if number)
