"""Decide which players each post mentions."""

from dataclasses import replace

from bot.games.automatic import has_plan
from bot.games.clock.deadlines import schedule_of
from bot.games.sitting import Sitting
from bot.store.outbox import WITH_MAP, Call, Kind, Post
from bot.store.timers import Alarm, Timer
from rules import Faction, pending
from rules.war.events import BattleEnded


def call_on_seats(sitting: Sitting, fresh: set[Faction]) -> None:
    """Ask for each new decision: under the board if one is being posted, or else in a short post.

    The seat that has just acted is not asked, except after a battle: a plan may have fought that, and the posts must
    look alike either way.
    """
    owed = pending(sitting.public)
    waited_for = [faction for faction in owed if not sitting.computer_decides(faction)]
    boards = [post for post in sitting.posts if post.kind in WITH_MAP and post.step == sitting.step]
    new = fresh if _ended_a_battle(sitting) else fresh - {sitting.actor}
    if boards and owed:
        told = [call for call in boards[-1].calls if call.faction not in owed]
        asking = replace(boards[-1], calls=(*map(Call, waited_for), *told), computer_next=not waited_for)
        sitting.posts[sitting.posts.index(boards[-1])] = asking
    elif asked := [one for one in waited_for if one in new | sitting.to_prompt]:
        here = sitting.actor if _is_alone_and_here(sitting) and sitting.actor not in sitting.to_prompt else None
        sitting.posts.append(Post(Kind.PROMPT, sitting.step, tuple(Call(one, silent=one is here) for one in asked)))
    sitting.posts = [_addressed(sitting, post) for post in sitting.posts]


def _ended_a_battle(sitting: Sitting) -> bool:
    return any(isinstance(event, BattleEnded) for step in sitting.steps for event in step.outcome.events)


def _is_alone_and_here(sitting: Sitting) -> bool:
    """Tell whether the actor needs no ping, and no other player could learn from its absence that no plan acted."""
    return sitting.in_person and len(sitting.people()) == 1


def _addressed(sitting: Sitting, post: Post) -> Post:
    asks = post.kind in (*WITH_MAP, Kind.PROMPT, Kind.REMINDER)
    calls = (call for call in post.calls if post.kind is not Kind.DIPLOMACY or not sitting.is_minded(call.faction))
    return replace(post, calls=tuple(_call(sitting, call, asks=asks) for call in calls))


def _call(sitting: Sitting, call: Call, *, asks: bool) -> Call:
    """Hold the ping of a seat that sleeps. One with a plan is pinged like any other, since silence would show it."""
    faction = call.faction
    morning = schedule_of(sitting, faction).wakes(sitting.now)
    here = faction is sitting.actor and sitting.in_person and not _ended_a_battle(sitting)
    if morning > sitting.now and not here:
        sitting.timers[faction, Alarm.MORNING] = Timer(morning)
    deadline = sitting.timers.get((faction, Alarm.DEADLINE))
    return Call(
        faction,
        decision=sitting.books.seats[faction].decision if asks else 0,
        deadline=deadline.due_at if asks and deadline else None,
        silent=call.silent or morning > sitting.now,
        planned=asks and has_plan(sitting, faction),
    )
