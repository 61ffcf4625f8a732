"""Find the events that a battle's post tells, in either half."""

from typing import NamedTuple

from bot.games.types import PostContext
from rules.core.events import Event, TurnBegan


class Battle(NamedTuple):
    """A battle so far. Its post keeps the same `key` until an undo, after which it is posted anew."""

    key: str
    lead_up: list[Event]  # what the attacker did before it that no map and no earlier battle's post has shown
    happened: list[Event]


def latest_battle(context: PostContext, openings: tuple[type[Event], ...], ending: type[Event]) -> Battle:
    """Find the last battle among the post's steps, given the events that open and end one."""
    steps = context.steps.items()
    opened = max(number for number, happened in steps if any(isinstance(event, openings) for event in happened))
    undone = max((number for number, happened in steps if not happened), default=0)
    told = [event for _, happened in steps for event in happened]
    start = max(index for index, event in enumerate(told) if isinstance(event, openings))
    shown = (index + 1 for index, event in enumerate(told[:start]) if isinstance(event, (TurnBegan, ending)))
    return Battle(f"battle {opened} {undone}", told[max(shown, default=0) : start], told[start:])
