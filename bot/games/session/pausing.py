"""The pause, which stops every clock and the computer."""

from bot.games.clock.pace import DAY
from bot.games.session.session import GameSession
from bot.store.outbox import Kind
from rules import pending

LONGEST_PAUSE = 14 * DAY
"""So that a game is not lost for good when those who paused it never come back."""


def votes_needed(session: GameSession) -> int:
    """More than half of the people pause a game, and half resume it.

    A dispute is ended by the vote of its opener, or of all the others if they are two or more.
    """
    books, people = session.books, session.people()
    voted = set(books.pause_votes).intersection(people)
    if books.paused_by in people:
        return 0 if books.paused_by in voted else max(2, len(people) - 1) - len(voted)
    enough = (len(people) + 1) // 2 if books.paused else len(people) // 2 + 1
    return max(1, enough) - len(voted)


def settle_pause(session: GameSession) -> None:
    """Count the votes as they now stand: a seat that has left, or is minded, no longer counts."""
    books = session.books
    run_out = books.paused_until is not None and books.paused_until <= session.now
    if session.public.result is not None or not (run_out or votes_needed(session) <= 0):
        return
    set_paused(session, paused=not books.paused)
    session.announce(Kind.PAUSED if books.paused else Kind.RESUMED, None, books.paused_until or 0)


def set_paused(session: GameSession, *, paused: bool) -> None:
    books = session.books
    books.paused_until, books.pause_votes, books.paused_by = session.now + LONGEST_PAUSE if paused else None, [], None
    session.to_prompt |= set() if paused else set(pending(session.public))
