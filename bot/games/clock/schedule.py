"""When a person's clock runs. Times are whole seconds since 1970."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict

MOST_QUIET_HOURS = 10
_NEVER = 2**62


class Schedule(BaseModel):
    """The clock stands until `away_until`, and in each night's quiet hours, which follow the local wall clock."""

    model_config = ConfigDict(frozen=True)

    zone: str = "UTC"
    quiet_from: int = 0
    quiet_hours: int = 0
    away_until: int = 0

    def wakes(self, now: int) -> int:
        """Now if the clock is running, or else when it next does."""
        return next(self._spans(now))[0]

    def after(self, start: int, seconds: int) -> int:
        """When that much running time has passed."""
        spans = self._spans(start)
        begin, end = next(spans)
        while seconds > end - begin:
            seconds -= end - begin
            begin, end = next(spans)
        return begin + seconds

    def between(self, start: int, stop: int) -> int:
        """The running time from one moment to a later one."""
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
        zone = ZoneInfo(self.zone)
        day = datetime.fromtimestamp(start, zone).date() - timedelta(days=1)
        while True:
            night = datetime.combine(day, time(self.quiet_from), zone)
            if (quiet := int(night.timestamp())) > start:
                yield start, quiet
            start = max(start, int((night + timedelta(hours=self.quiet_hours)).timestamp()))
            day += timedelta(days=1)
