"""The pause, which stops every clock and the computer."""

from bot.games.clock.pace import DAY
from bot.games.sitting import Sitting
from bot.store.outbox import Kind
from rules import pending

LONGEST_PAUSE = 14 * DAY
"""So that a game is not lost for good when those who paused it never come back."""


def votes_needed(sitting: Sitting) -> int:
    """More than half of the people pause a game, and half resume it."""
    people = sitting.people()
    enough = (len(people) + 1) // 2 if sitting.books.paused else len(people) // 2 + 1
    return max(1, enough) - len(set(sitting.books.pause_votes).intersection(people))


def settle_pause(sitting: Sitting) -> None:
    """Count the votes as they now stand: a seat that has left, or is minded, no longer counts."""
    books = sitting.books
    run_out = books.paused_until is not None and books.paused_until <= sitting.now
    if sitting.public.result is not None or not (run_out or votes_needed(sitting) <= 0):
        return
    books.paused_until, books.pause_votes = None if books.paused else sitting.now + LONGEST_PAUSE, []
    sitting.announce(Kind.PAUSED if books.paused else Kind.RESUMED, None, books.paused_until or 0)
    sitting.to_prompt |= set() if books.paused else set(pending(sitting.public))
