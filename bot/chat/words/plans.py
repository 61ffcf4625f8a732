"""The words for a battle plan."""

from bot.games.types import Cards, Plan, Retreat
from rules.core.phrases import count

CARDS: dict[Cards, str] = {
    "none": "no cards",
    "lowest": "your lowest card",
    "highest": "your highest card",
    "all": "as many of your best cards as allowed",
}
_RETREATS = {
    "never": "never retreat",
    "once": "retreat after the next round",
    "outnumbered": "retreat when outnumbered",
    "spent": "retreat when you have nothing left to bid",
}


def retreat(when: Retreat) -> str:
    return _RETREATS.get(when) or f"retreat with {count(int(when), 'division')} left or fewer"


def reserve(power: int) -> str:
    return f"keep {power} power in reserve" if power else "keep no power in reserve"


def plan(given: Plan, *, attacking: bool) -> str:
    parts = [f"each round, bid {given.power} power and {CARDS[given.cards]}", reserve(given.reserve)]
    if attacking:
        parts += [retreat(given.retreat), *(["then end your turn"] if given.then_end else [])]
    return "; ".join(parts) + "."
