"""Work out when a person's clock runs. Times are whole seconds since 1970."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import count
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

MOST_QUIET_HOURS = 10
_NEVER = 2**62
_DAY = 86_400


class Schedule(BaseModel):
    """The clock stands until `away_until`, and in each night's quiet hours, which follow the local wall clock."""

    model_config = ConfigDict(frozen=True)

    zone: str = "UTC"
    quiet_from: int = 0
    quiet_hours: int = 0
    away_until: int = 0

    def wakes(self, now: int) -> int:
        """Return now if the clock is running, or else when it next does."""
        return next(self._spans(now))[0]

    def after(self, start: int, seconds: int) -> int:
        """Find the moment at which that much running time has passed."""
        spans = self._spans(start)
        begin, end = next(spans)
        while seconds > end - begin:
            seconds -= end - begin
            begin, end = next(spans)
        return begin + seconds

    def between(self, start: int, stop: int) -> int:
        """Count the running time from one moment to a later one."""
        seconds = 0
        for begin, end in self._spans(start):
            if begin >= stop:
                break
            seconds += min(end, stop) - begin
        return seconds

    def _spans(self, start: int) -> Iterator[tuple[int, int]]:
        start = max(start, self.away_until)
        if not self.quiet_hours:
            yield start, _NEVER
            return
        for day in count(start // _DAY - 2):  # no night of an earlier local day lasts until the start
            falls, ends = _night(self.zone, self.quiet_from, self.quiet_hours, day)
            if falls > start:
                yield start, falls
            start = max(start, ends)


@lru_cache(maxsize=4096)
def _night(zone: str, hour: int, hours: int, day: int) -> tuple[int, int]:
    """Find the quiet hours of a local day since 1970. Cached, since all deadlines are moved at each start."""
    falls = datetime(1970, 1, 1, tzinfo=ZoneInfo(zone)) + timedelta(days=day, hours=hour)
    return int(falls.timestamp()), int((falls + timedelta(hours=hours)).timestamp())
