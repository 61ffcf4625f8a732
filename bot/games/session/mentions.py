"""Decide whom each of a session's posts mentions or addresses, and add the posts to the outbox."""

from collections.abc import Collection
from dataclasses import replace

from bot.games.clock.schedule import Schedule
from bot.games.session.session import GameSession
from bot.store import outbox, profiles
from bot.store.database import Connection
from bot.store.log import Snapshot
from bot.store.outbox import WITH_MAP, Kind, Mention, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.factions import Faction

# Decide which players each of a session's posts mentions, and add the posts that only call on somebody.


def announce_knockouts(session: GameSession, in_play_before: Collection[Faction]) -> None:
    """Tell the players whose faction has left a game that goes on, or has come back into it.

    The news goes above the turn's post, whose buttons stay at the bottom. A game's last post pings all anyway.
    """
    if session.status.over:
        return
    in_play = session.status.in_play
    news = [
        OutboxEntry(
            Kind.REINSTATED if faction in in_play else Kind.KNOCKED_OUT,
            _step_that_decided(session, faction),
            (Mention(faction),),
            faction,
        )
        for faction in session.game.seats
        if (faction in in_play) != (faction in in_play_before) and not (faction is session.actor and session.in_person)
    ]
    boards = [index for index, post in enumerate(session.posts) if post.kind is Kind.BOARD]
    place = boards[-1] if boards else len(session.posts)
    session.posts[place:place] = news


def _step_that_decided(session: GameSession, faction: Faction) -> int:
    """Find the step that put the faction out or brought it back, so that only taking that one back voids the news."""
    for step in session.steps:
        in_play = Snapshot(step.number, step.engine, step.outcome.state).status.in_play
        if (faction in in_play) == (faction in session.status.in_play):
            return step.number
    return session.step


def prompt_seats(session: GameSession, fresh: set[Faction]) -> None:
    """Ask for each new decision: with the board or the new battle if one is being posted, or else in a short post.

    The seat that has just acted is not asked, except after a battle: a plan may have fought that, and the posts must
    look alike either way.
    """
    owed = session.status.clocks
    waited_for = [faction for faction in owed if not session.computer_decides(faction)]
    boards = [post for post in session.posts if post.kind in WITH_MAP and post.step == session.step]
    new = fresh if _ended_a_battle(session) else fresh - {session.actor}
    report = _open_battle_report(session)
    if boards and owed:
        told = [mention for mention in boards[-1].calls if mention.faction not in owed]
        asking = replace(boards[-1], calls=(*map(Mention, waited_for), *told), computer_next=not waited_for)
        session.posts[session.posts.index(boards[-1])] = asking
    elif asked := [one for one in waited_for if one in new | session.to_prompt]:
        here = session.actor if _is_alone_and_here(session) and session.actor not in session.to_prompt else None
        calls = tuple(Mention(one, silent=one is here) for one in asked)
        if report is not None and any(step.effects.battle_opened for step in session.steps):
            session.posts[report] = replace(session.posts[report], calls=calls)
        else:  # an edit notifies nobody
            session.posts.append(OutboxEntry(Kind.PROMPT, session.step, calls))
    session.posts = [_addressed(session, post) for post in session.posts]
    if report is not None:
        session.posts[report] = _naming_all(session, session.posts[report], waited_for)


def _open_battle_report(session: GameSession) -> int | None:
    """Find the place among the session's posts of the report on the battle under way."""
    reports = [index for index, post in enumerate(session.posts) if post.kind is Kind.BATTLE]
    return reports[-1] if reports and session.status.battle else None


def _naming_all(session: GameSession, post: OutboxEntry, waited_for: Collection[Faction]) -> OutboxEntry:
    """Add silent calls on the awaited seats that the post does not ping."""
    pinged = {mention.faction for mention in post.calls}
    named = (_asked(session, Mention(faction, silent=True)) for faction in waited_for if faction not in pinged)
    return replace(post, calls=(*post.calls, *named))


def _ended_a_battle(session: GameSession) -> bool:
    return any(step.effects.battle_ended for step in session.steps)


def _is_alone_and_here(session: GameSession) -> bool:
    """Say whether the actor needs no ping, and no other player could learn from its absence that no plan acted."""
    return session.in_person and len(session.people()) == 1


def _addressed(session: GameSession, post: OutboxEntry) -> OutboxEntry:
    asks = post.kind in (*WITH_MAP, Kind.BATTLE, Kind.PROMPT, Kind.REMINDER)
    kept = (one for one in post.calls if post.kind is not Kind.DIPLOMACY or not session.is_minded(one.faction))
    return replace(post, calls=tuple(_completed(session, mention, asks=asks) for mention in kept))


def _completed(session: GameSession, mention: Mention, *, asks: bool) -> Mention:
    """Add the decision and its deadline, and hold the ping of a seat that sleeps.

    A seat with a plan is pinged like any other, since silence would show it.
    """
    faction = mention.faction
    morning = session.wakes(faction)
    here = faction is session.actor and session.in_person and not _ended_a_battle(session)
    if morning > session.now and not here:
        session.timers[faction, Alarm.MORNING] = Timer(morning)
    held = Mention(faction, silent=mention.silent or morning > session.now)
    return replace(_asked(session, held), planned=session.has_plan(faction)) if asks else held


def _asked(session: GameSession, mention: Mention) -> Mention:
    deadline = session.timers.get((mention.faction, Alarm.DEADLINE))
    decision = session.data.seats[mention.faction].decision
    return replace(mention, decision=decision, deadline=deadline.due_at if deadline else None)


# Address a post to people instead of seats, such as a host or somebody who has just lost their seat.


async def address(
    db: Connection, game_id: int, post: OutboxEntry, user_ids: Collection[int], now: int
) -> list[OutboxEntry]:
    """Return the post for the outbox if anybody is awake. Each of the others gets a copy when their quiet hours end."""
    awake = []
    for user, profile in (await profiles.of_users(db, user_ids)).items():
        if (morning := Schedule.model_validate(profile, from_attributes=True).wakes(now)) > now:
            await outbox.add_addressed(db, game_id, replace(post, nonce=OutboxEntry(post.kind).nonce), [user], morning)
        else:
            awake.append(user)
    await outbox.add_addressed(db, game_id, post, awake, None)
    return [post] if awake else []


async def tell(session: GameSession, post: OutboxEntry, user_ids: Collection[int]) -> None:
    session.posts += await address(session.db, session.game.id, post, user_ids, session.now)
