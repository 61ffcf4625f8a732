"""Pause and resume a game. A pause stops every clock and the computer."""

from bot.games.clock.pace import DAY
from bot.games.session.session import GameSession
from bot.store.outbox import Kind

LONGEST_PAUSE = 14 * DAY
"""So that a game is not lost for good when those who paused it never come back."""


def votes_needed(session: GameSession) -> int:
    """Count the votes that are still missing. More than half of the people pause a game, and half resume it.

    A dispute is ended by the vote of its opener, or of all the others if they are two or more.
    """
    data, people = session.data, session.people()
    voted = set(data.pause_votes).intersection(people)
    if data.paused_by in people:
        return 0 if data.paused_by in voted else max(2, len(people) - 1) - len(voted)
    enough = (len(people) + 1) // 2 if data.paused else len(people) // 2 + 1
    return max(1, enough) - len(voted)


def settle_pause(session: GameSession) -> None:
    """Pause or resume by the votes as they now stand: a seat that has left, or is minded, no longer counts."""
    data = session.data
    run_out = data.paused_until is not None and data.paused_until <= session.now
    if not session.status.over and (run_out or votes_needed(session) <= 0):
        set_paused(session, paused=not data.paused)
        session.announce(Kind.PAUSED if data.paused else Kind.RESUMED, None, data.paused_until or 0)


def set_paused(session: GameSession, *, paused: bool) -> None:
    data = session.data
    data.paused_until, data.pause_votes, data.paused_by = session.now + LONGEST_PAUSE if paused else None, [], None
    session.to_prompt |= set() if paused else set(session.status.clocks)


def sleep_if_deserted(session: GameSession) -> None:
    """Put a game that no person is playing to sleep, or wake it."""
    deserted = not session.status.over and not session.people()
    if deserted and not session.data.asleep:
        session.announce(Kind.ASLEEP)
    session.data.asleep = deserted
