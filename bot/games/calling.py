"""Who is called on by a sitting's posts, and who is left in peace."""

from dataclasses import replace

from bot.games.automatic import has_plan
from bot.games.clock.deadlines import schedule_of
from bot.games.sitting import Sitting
from bot.store.outbox import Call, Kind, Post
from bot.store.timers import Alarm, Timer
from rules import Faction, pending

_WITH_BOARD = (Kind.BOARD, Kind.UNDONE, Kind.REWOUND)


def call_on_seats(sitting: Sitting, fresh: set[Faction]) -> None:
    """Ask for each new decision: under the board if one is being posted, or else in a short post."""
    waited_for = [faction for faction in pending(sitting.public) if not sitting.computer_decides(faction)]
    boards = [post for post in sitting.posts if post.kind in _WITH_BOARD and post.step == sitting.step]
    if boards and waited_for:
        sitting.posts[sitting.posts.index(boards[-1])] = replace(boards[-1], calls=tuple(map(Call, waited_for)))
    elif asked := [one for one in waited_for if one in (fresh - {sitting.actor}) | sitting.to_prompt]:
        sitting.announce(Kind.PROMPT, None, 0, *asked)
    sitting.posts = [_addressed(sitting, post) for post in sitting.posts]


def _addressed(sitting: Sitting, post: Post) -> Post:
    asks = post.kind in (*_WITH_BOARD, Kind.PROMPT, Kind.REMINDER)
    people = (
        call.faction for call in post.calls if post.kind is not Kind.DIPLOMACY or not sitting.is_minded(call.faction)
    )
    return replace(post, calls=tuple(_call(sitting, faction, asks=asks) for faction in people))


def _call(sitting: Sitting, faction: Faction, *, asks: bool) -> Call:
    """A seat with a plan is asked in the same words as any other, but is not disturbed. Nor is one that sleeps."""
    planned = asks and has_plan(sitting, faction)
    morning = schedule_of(sitting, faction).wakes(sitting.now)
    if morning > sitting.now and not planned and faction is not sitting.actor:
        sitting.timers[faction, Alarm.MORNING] = Timer(morning)
    deadline = sitting.timers.get((faction, Alarm.DEADLINE))
    return Call(
        faction,
        decision=sitting.books.seats[faction].decision if asks else 0,
        deadline=deadline.due_at if asks and deadline else None,
        silent=planned or morning > sitting.now,
    )
