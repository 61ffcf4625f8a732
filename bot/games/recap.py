"""Read what has happened since a person last played, for /log."""

from dataclasses import dataclass, replace

from bot.games.moderating.moments import in_public
from bot.store import log
from bot.store.database import Connection
from bot.store.log import Source
from rules import Faction


@dataclass(frozen=True)
class TakenBack:
    """One undo or rewind. `orders` are those that it took back, oldest first and without their secrets."""

    by_moderator: bool
    orders: tuple[tuple[Faction, str], ...]


@dataclass(frozen=True)
class Recap:
    """The steps that stand and the undos between them, in order. `cut` says that older ones were left out."""

    items: list[log.Entry | TakenBack]  # an entry has no notation, and only the reader's own whispers
    cut: bool


async def read_recap(db: Connection, game_id: int, step: int, reader: Faction | None, most_turns: int) -> Recap:
    """Read all since the last turn that the reader ended in person, but no more than `most_turns` turns.

    A turn that was queued, planned or left to the computer does not count, since its player saw nothing of it.
    """
    oldest = await log.end_of_earlier_turn(db, game_id, step, most_turns)
    seen = await log.end_of_own_turn(db, game_id, step, reader) if reader else oldest
    after = max(oldest, seen)
    items: dict[int, log.Entry | TakenBack] = {
        entry.number: replace(
            entry, notation=None, whispers=tuple(one for one in entry.whispers if one.faction is reader)
        )
        for entry in await log.after(db, game_id, step, after)
    }
    for number, source in await log.undos_after(db, game_id, step, after):
        gone = await log.taken_back_by(db, game_id, number)
        given = [one for one in gone if one.source is not Source.FORCED]
        orders = tuple((one.faction, in_public(one.notation)) for one in given if one.faction and one.notation)
        items[number] = TakenBack(source is Source.MODERATOR, orders)
    return Recap([items[number] for number in sorted(items)], cut=seen < oldest)
