"""The highest bid that a side could make, as far as is known."""

from rules.core import cards
from rules.core.combat import power_limit
from rules.core.position import FactionState, Position


def highest_bid(public: Position, own: FactionState, limit: int, elsewhere: tuple[int, ...] = ()) -> int:
    """Find the most that a side might bid with `limit` cards, if it holds the best that are not known `elsewhere`."""
    return power_limit(own) + sum(cards.unseen(public, elsewhere)[::-1][: min(limit, own.hand_size)])
