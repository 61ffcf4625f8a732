"""The log as a tree: an undo or a rewind branches off, and one line from the start to the last step stands."""

import json
from dataclasses import dataclass

from bot.store.database import Connection
from bot.store.log import Source
from rules import Faction
from rules.war import saving
from rules.war.events import TurnBegan


@dataclass(frozen=True)
class Link:
    """A step, without its events. `notation` may hold a secret."""

    number: int
    source: Source
    faction: Faction | None
    notation: str | None
    follows: int | None
    begins: TurnBegan | None
    message: tuple[int, int] | None  # its channel and its id


async def line_to(db: Connection, game_id: int, step: int) -> list[Link]:
    """The steps that led to this one, from the start, whether or not they have been taken back since."""
    rows = await db.execute_fetchall(
        "SELECT number, source, faction, notation, follows, channel_id, message_id, "
        "CASE WHEN instr(events, '\"TurnBegan\"') THEN events END "
        "FROM steps WHERE game_id = ? AND number <= ? ORDER BY number DESC",
        (game_id, step),
    )
    line, wanted = [], step
    for number, source, faction, notation, follows, channel, message, told in rows:
        if number == wanted:
            where = (channel, message) if message else None
            line.append(
                Link(number, Source(source), faction and Faction(faction), notation, follows, _turn(told), where)
            )
            wanted = number - 1 if follows is None else follows
    return line[::-1]


def _turn(told: str | None) -> TurnBegan | None:
    begun = [row for row in json.loads(told) if row["type"] == TurnBegan.__name__] if told else []
    return next((one for one in saving.load_events(json.dumps(begun[-1:])) if isinstance(one, TurnBegan)), None)


async def let_stand(db: Connection, game_id: int, line: list[Link], by: int) -> None:
    """From step `by` on, these steps stand and all other earlier ones are taken back."""
    standing = "number IN (SELECT value FROM json_each(:line))"
    await db.execute_fetchall(
        f"UPDATE steps SET undone_by = CASE WHEN {standing} THEN NULL ELSE :by END "
        f"WHERE game_id = :game AND number < :by AND ({standing}) = (undone_by NOTNULL)",
        {"game": game_id, "by": by, "line": json.dumps([link.number for link in line])},
    )
