"""Read the public events that a seat's holder has not seen yet."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.faults import DamagedError
from bot.store.log import Entry, GameLog, Source
from rules.core.engine import Opaque
from rules.core.events import Event, TurnBegan


@dataclass(frozen=True)
class Unseen:
    """What has happened in this half since a seat's holder last looked. It holds nothing secret."""

    events: tuple[Event, ...]
    earlier: tuple[Event, ...]  # those of the turn in which they last looked, since a battle may have begun in it
    before: Opaque  # the public view as they last looked
    taken_back: tuple[Event, ...] = ()  # those that they could have seen, and that no longer stand
    rewound: bool = False  # by a moderator

    @property
    def this_turn(self) -> tuple[Event, ...]:
        """The events of the turn under way, whether or not they have been seen."""
        told = (*self.earlier, *self.events)
        return told[max((index for index, event in enumerate(told) if isinstance(event, TurnBegan)), default=0) :]


async def read_unseen(log: GameLog, step: int, now: Opaque, seen: int, caught_up: int) -> Unseen:
    """Read all after the later of two steps: the last that the seat was told of, and the one it is taken to know."""
    since = max(seen, caught_up)
    entries = await log.from_turn_of(step, since)
    old, new = [one for one in entries if one.number <= since], [one for one in entries if one.number > since]
    try:
        before = (await log.snapshot(old[-1].number)).public if old and new else now
    except DamagedError:  # thinned out while the game was over, before a moderator reopened it
        before = now
    undos = await log.undos_after(step, since) if new else []
    gone = [one for number, _ in undos for one in await log.taken_back_by(number) if one.number <= seen]
    gone = sorted((one for one in gone if one.engine is entries[-1].engine), key=lambda one: one.number)
    rewound = any(source is Source.MODERATOR for _, source in undos)
    return Unseen(_events(new), _events(old), before, _events(gone), rewound)


def _events(entries: Sequence[Entry]) -> tuple[Event, ...]:
    return tuple(event for entry in entries for event in entry.events)
