"""The words for what an undo takes back."""

from collections.abc import Iterable

from bot.games.types import Undoable
from rules.core.phrases import count

_MOST_LISTED = 15


_SIDE_EFFECTS = (
    "-# Sealed orders given beside it are given anew, the deck is shuffled, and plans and queued orders are dropped."
)


def taken_back(story: Iterable[str]) -> list[str]:
    """List what an undo takes back. Of very many things, the first and the last are shown."""
    lines = [f"- {' '.join(line.splitlines())}" for line in story]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED - 4 : -3] = [f"- … {len(lines) - _MOST_LISTED + 1} more …"]
    return lines


def would_go(story: Iterable[str]) -> list[str]:
    """List what a request for consent would take back, and what else would come of it."""
    return [*taken_back(story), _SIDE_EFFECTS]


def orders_named(last: Undoable) -> str:
    """Name the seat's own last order, and how many followed it."""
    return f'"{last.notation}"' + (f" and the {count(last.later, 'order')} since" if last.later else "")
