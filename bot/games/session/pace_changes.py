"""Change the pace of a running game, and hold the vote on that."""

from bot.games.clock.holds import time_left
from bot.games.clock.pace import MINUTE, is_live
from bot.games.clock.pace_votes import PaceVote, PaceVoting, Threshold, voting_time
from bot.games.errors import GameError
from bot.games.session.session import GameSession
from bot.games.session.state import MISSES_TO_MIND
from bot.store.outbox import Kind, Mention, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.factions import Faction


def check_new_pace(session: GameSession, pace: int | None) -> None:
    if session.data.solo:
        raise GameError("A solo game has no clock.")
    if pace == session.data.pace:
        raise GameError("The game already has that pace.")


def change_pace(session: GameSession, pace: int | None) -> None:
    """Put every budget on the new pace, and ask again whoever must decide, so that each sees the new deadline."""
    data, old = session.data, session.data.pace
    if is_live(old) and not is_live(pace):
        _forgive_misses(session)
    for faction, seat in data.seats.items():
        seat.change_pace(old, pace, data.clock_time, session.schedule_of(faction))
    _close_vote(session)
    data.pace, data.pace_voting = pace, PaceVoting()
    session.to_prompt |= set(session.status.clocks)


def _forgive_misses(session: GameSession) -> None:
    """Forget the deadlines missed in a live game, and give back the seats that they cost: their players are in bed."""
    for faction, seat in session.data.seats.items():
        held = faction in session.game.seats and faction in session.status.in_play
        if held and seat.minded and seat.misses >= MISSES_TO_MIND:
            seat.minded = False
            session.announce(Kind.RETURNED, faction)
        seat.misses = 0
        for budget in seat.budgets.values():
            budget.missed &= budget.forced


def open_vote(session: GameSession, faction: Faction, pace: int | None) -> None:
    """Propose a pace, or vote for it if it is already proposed."""
    check_new_pace(session, pace)
    data, voting = session.data, session.data.pace_voting
    if voting.vote and voting.vote.new == pace:
        voting.vote.answers[faction] = True
        return
    vote = PaceVote(id=data.new_id(), opener=faction, old=data.pace, new=pace, answers={faction: True})
    if voting.vote and (vote.threshold is not Threshold.UNOPPOSED or voting.vote.threshold is Threshold.UNOPPOSED):
        raise GameError("A vote on another pace is open. Answer that first: /game pace shows it.")
    if voting.refused.get(faction) == session.step:
        raise GameError("Your last proposal was voted down. You can make another after the next order.")
    _close_vote(session)  # a slow vote must not keep a live table from going to bed
    voting.vote = vote
    if vote.result(session.people(), ended=False) is None:
        _announce(session, Kind.PACE_VOTE, vote, vote.saying(None, session.people()))


def answer_vote(session: GameSession, faction: Faction, vote_id: int, *, agree: bool) -> None:
    """Give or change a seat's answer. A no from whoever opened the vote withdraws it."""
    vote = session.data.pace_voting.vote
    if vote is None or vote.id != vote_id:
        raise GameError("That vote on the pace is over.")
    if faction is vote.opener and not agree:
        _fail(session, vote, Kind.PACE_WITHDRAWN)
    else:
        vote.answers[faction] = agree


def settle_pace_vote(session: GameSession) -> None:
    """Decide the open vote by the answers as they now stand, or else keep its timer."""
    vote, ended = session.data.pace_voting.vote, bool(session.due(Alarm.PACE_VOTE))
    if vote is None or session.status.over:
        _close_vote(session)
        return
    people = session.people()
    carried = vote.result(people, ended=ended)
    if carried is None:
        session.timers.setdefault((vote.opener, Alarm.PACE_VOTE), Timer(session.now + voting_time(vote.old, vote.new)))
    elif carried:
        unasked = [one for one in people if one is not session.actor and one not in session.status.clocks]
        _announce(session, Kind.PACE_CHANGED, vote, unasked if vote.threshold is Threshold.EVERYBODY else [])
        change_pace(session, vote.new)
    else:
        _fail(session, vote, Kind.PACE_REFUSED if vote.saying(False, people) and not ended else Kind.PACE_LAPSED)


def spare_for_vote(session: GameSession, faction: Faction) -> bool:
    """Let a deadline wait for the short vote that may move it, once for each seat. Returns whether it does."""
    voting, budget = session.data.pace_voting, session.data.seats[faction].budget
    if not (budget and voting.vote and voting.vote.threshold is Threshold.UNOPPOSED) or faction in voting.spared:
        return False
    end = session.timers.get((voting.vote.opener, Alarm.PACE_VOTE))
    budget.spare(MINUTE + (time_left(end, session.now) if end else 0))
    voting.spared.append(faction)
    return True


def _fail(session: GameSession, vote: PaceVote, why: Kind) -> None:
    if False in vote.answers.values():
        session.data.pace_voting.refused[vote.opener] = session.step
    for seat in session.data.seats.values():
        for budget in seat.budgets.values():
            budget.stop_sparing()
    _close_vote(session)
    tell = vote.opener in session.people() and vote.opener is not session.actor
    _announce(session, why, vote, [vote.opener] if tell else [])


def _close_vote(session: GameSession) -> None:
    if vote := session.data.pace_voting.vote:
        session.timers.pop((vote.opener, Alarm.PACE_VOTE), None)
        session.data.pace_voting.vote = None


def _announce(session: GameSession, kind: Kind, vote: PaceVote, pinged: list[Faction]) -> None:
    calls = tuple(map(Mention, pinged))
    session.posts.append(
        OutboxEntry(kind, session.step, calls, vote.opener, request=vote.id, paces=(vote.old, vote.new))
    )
