"""Say in one line how long a lobby's game usually takes."""

from bot.computer.war.length import LONGEST, usual_length
from bot.games.types import DAY, Estimate, Setup, Way, estimate, is_live
from rules.core.phrases import count

_BETWEEN_VISITS = DAY // 2


def length(setup: Setup, factions: int) -> list[str]:
    """Give the time and the war's rounds, as far as they can be told: a file may begin anywhere in its half."""
    upload, people = setup.upload, factions - len(setup.computers)
    if upload and not (upload.mobilizes or upload.standard):
        return []
    parts = [_time(setup, factions, people)] if people > 1 and not (upload and upload.standard) else []
    parts += [_rounds(setup, factions)] if setup.has_war else []
    return [f"**Length,** by simulation: {'; '.join(parts)}."] if parts else []


def _time(setup: Setup, factions: int, people: int) -> str:
    def played(way: Way) -> Estimate:
        return estimate(setup.kind, setup.house_rules, factions, people, way)

    usual = played(Way.BID_ONCE if setup.bid_once else Way.BY_HAND)
    if is_live(setup.pace):
        return f"about {_minutes(usual.handovers)} for {people} people at a minute a turn or bid"
    if setup.pace and setup.pace < _BETWEEN_VISITS:
        return f"about {_days(usual.handovers * setup.pace / DAY)} for {people} people if each uses all their time"
    planned = _days(played(Way.PLANNED).days)
    return f"about {_days(usual.days)} for {people} people at two visits a day, or {planned} if all plan ahead"


def _rounds(setup: Setup, factions: int) -> str:
    shortest, longest = usual_length(factions, setup.house_rules)
    rounds = f"{shortest} to {longest} rounds" if shortest < longest else count(longest, "round")
    more = " or more" if longest == LONGEST != setup.house_rules.round_limit else ""
    return f"a war is usually {rounds}{more} for {factions} factions"


def _rough(number: float) -> int:
    """Round to no more than the measurements can tell."""
    return max(1, round(number)) if number < 15 else 5 * round(number / 5)


def _days(days: float) -> str:
    return count(_rough(days), "day")


def _minutes(minutes: float) -> str:
    return count(_rough(minutes), "minute") if minutes < 90 else count(_rough(minutes / 60), "hour")
