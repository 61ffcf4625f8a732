"""When a simulated person looks in."""

from collections.abc import Iterator
from itertools import count
from random import Random

from bot.games.clock.pace import DAY, HOUR

_APART = (8 * HOUR, 12 * HOUR)
_DRIFT = 2 * HOUR


def visits(random: Random) -> Iterator[int]:
    """List a person's visits, in seconds since the game began.

    They have two usual hours of their own, 8 to 12 hours apart, and come up to 2 hours earlier or later each time.
    """
    first = random.randrange(DAY)
    usual = (first, first + random.randint(*_APART))
    moments = (day * DAY + hour + random.randint(-_DRIFT, _DRIFT) for day in count(-1) for hour in usual)
    return (moment for moment in moments if moment >= 0)
