"""Decide which players each post mentions."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.session.automatic import has_plan
from bot.games.session.deadlines import schedule_of
from bot.games.session.session import GameSession
from bot.store.outbox import WITH_MAP, Kind, Mention, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules import Faction, pending
from rules.war.events import BattleEnded


def call_on_seats(session: GameSession, fresh: set[Faction]) -> None:
    """Ask for each new decision: under the board if one is being posted, or else in a short post.

    The seat that has just acted is not asked, except after a battle: a plan may have fought that, and the posts must
    look alike either way.
    """
    owed = pending(session.public)
    waited_for = [faction for faction in owed if not session.computer_decides(faction)]
    boards = [post for post in session.posts if post.kind in WITH_MAP and post.step == session.step]
    new = fresh if _ended_a_battle(session) else fresh - {session.actor}
    if boards and owed:
        told = [call for call in boards[-1].calls if call.faction not in owed]
        asking = replace(boards[-1], calls=(*map(Mention, waited_for), *told), computer_next=not waited_for)
        session.posts[session.posts.index(boards[-1])] = asking
    elif asked := [one for one in waited_for if one in new | session.to_prompt]:
        here = session.actor if _is_alone_and_here(session) and session.actor not in session.to_prompt else None
        session.posts.append(
            OutboxEntry(Kind.PROMPT, session.step, tuple(Mention(one, silent=one is here) for one in asked))
        )
    session.posts = [_addressed(session, post) for post in session.posts]


def _ended_a_battle(session: GameSession) -> bool:
    return any(isinstance(event, BattleEnded) for step in session.steps for event in step.outcome.events)


def _is_alone_and_here(session: GameSession) -> bool:
    """Tell whether the actor needs no ping, and no other player could learn from its absence that no plan acted."""
    return session.in_person and len(session.people()) == 1


def _addressed(session: GameSession, post: OutboxEntry) -> OutboxEntry:
    asks = post.kind in (*WITH_MAP, Kind.PROMPT, Kind.REMINDER)
    calls = (call for call in post.calls if post.kind is not Kind.DIPLOMACY or not session.is_minded(call.faction))
    return replace(post, calls=tuple(_call(session, call, asks=asks) for call in calls))


def _call(session: GameSession, call: Mention, *, asks: bool) -> Mention:
    """Hold the ping of a seat that sleeps. One with a plan is pinged like any other, since silence would show it."""
    faction = call.faction
    morning = schedule_of(session, faction).wakes(session.now)
    here = faction is session.actor and session.in_person and not _ended_a_battle(session)
    if morning > session.now and not here:
        session.timers[faction, Alarm.MORNING] = Timer(morning)
    deadline = session.timers.get((faction, Alarm.DEADLINE))
    return Mention(
        faction,
        decision=session.books.seats[faction].decision if asks else 0,
        deadline=deadline.due_at if asks and deadline else None,
        silent=call.silent or morning > session.now,
        planned=asks and has_plan(session, faction),
    )


def announce_knockouts(session: GameSession, in_play_before: Collection[Faction]) -> None:
    """The news goes above the turn's post, whose buttons stay at the bottom. A war's last post pings all anyway."""
    if session.public.result is not None:
        return
    in_play = session.public.survivors()
    news = [
        OutboxEntry(
            Kind.REINSTATED if faction in in_play else Kind.KNOCKED_OUT, session.step, (Mention(faction),), faction
        )
        for faction in session.game.seats
        if (faction in in_play) != (faction in in_play_before) and not (faction is session.actor and session.in_person)
    ]
    boards = [index for index, post in enumerate(session.posts) if post.kind is Kind.BOARD]
    place = boards[-1] if boards else len(session.posts)
    session.posts[place:place] = news
