"""Store the messages in a game's channel that may have to be edited: prompts, and posts that an undo can void."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.store.database import Connection
from bot.store.faults import read_record
from rules.core.factions import Faction

_TEXTS_KEPT = 30


@dataclass(frozen=True)
class Prompt:
    """What a message's buttons answer, and the deadlines that it shows. The field names are a stored format."""

    subjects: tuple[str, ...]
    deadlines: Mapping[Faction, int]

    @property
    def fighters(self) -> list[Faction]:
        """The seats that a battle's post still calls on. Any other post has none."""
        return [faction for faction in Faction if f"battle {faction}" in self.subjects]


@dataclass(frozen=True)
class Posted:
    """One message. `text` is as it was sent; of older messages it is not kept, and has to be fetched."""

    channel_id: int
    message_id: int
    text: str | None
    step: int | None  # the step that it shows, if taking that back voids it
    prompt: Prompt | None  # until its buttons have been removed
    voided: bool = False  # it is marked as taken back


_PROMPT = TypeAdapter(Prompt)


def read_prompt(stored: str) -> Prompt:
    return read_record(_PROMPT.validate_json, stored, "An open prompt")


async def add(db: Connection, game_id: int, message: Posted) -> None:
    row = (game_id, message.message_id, message.channel_id, message.text, message.step, _json(message.prompt))
    await db.execute_fetchall("INSERT OR REPLACE INTO posted VALUES (?, ?, ?, ?, ?, ?, 0, 0)", row)
    await db.execute_fetchall(
        "UPDATE posted SET text = NULL WHERE game_id = :game AND text NOTNULL AND prompt ISNULL AND message_id <= "
        "(SELECT message_id FROM posted WHERE game_id = :game ORDER BY message_id DESC LIMIT 1 OFFSET :kept)",
        {"game": game_id, "kept": _TEXTS_KEPT},
    )


async def to_check(db: Connection, game_id: int) -> list[tuple[Posted, bool]]:
    """List the open prompts and wrongly marked messages, newest first, each with whether its step is taken back."""
    rows = await db.execute_fetchall(
        "SELECT posted.channel_id, posted.message_id, text, step, prompt, voided, undone_by NOTNULL "
        "FROM posted LEFT JOIN steps ON steps.game_id = posted.game_id AND number = step "
        "WHERE posted.game_id = ? AND (prompt NOTNULL OR voided != (undone_by NOTNULL)) "
        "ORDER BY posted.message_id DESC",
        (game_id,),
    )
    return [
        (Posted(channel, message, text, step, prompt and read_prompt(prompt), bool(voided)), bool(undone))
        for channel, message, text, step, prompt, voided, undone in rows
    ]


async def update(db: Connection, game_id: int, message: Posted) -> None:
    """Note how the message now stands. One that can never change again is forgotten."""
    if message.step is None and message.prompt is None:
        await remove(db, game_id, message.message_id)
        return
    await db.execute_fetchall(
        "UPDATE posted SET prompt = ?, voided = ?, edit_failed = 0 WHERE game_id = ? AND message_id = ?",
        (_json(message.prompt), message.voided, game_id, message.message_id),
    )


async def remove(db: Connection, game_id: int, message_id: int) -> None:
    await db.execute_fetchall("DELETE FROM posted WHERE game_id = ? AND message_id = ?", (game_id, message_id))


async def forget_texts(db: Connection, game_id: int) -> None:
    await db.execute_fetchall("UPDATE posted SET text = NULL WHERE game_id = ? AND prompt ISNULL", (game_id,))


async def note_failed_edit(db: Connection, game_id: int, message_id: int) -> None:
    sql = "UPDATE posted SET edit_failed = 1 WHERE game_id = ? AND message_id = ?"
    await db.execute_fetchall(sql, (game_id, message_id))


async def games_owed_edits(db: Connection) -> list[int]:
    rows = await db.execute_fetchall(
        "SELECT DISTINCT game_id FROM posted JOIN games ON id = game_id "
        "WHERE edit_failed OR prompt NOTNULL AND status IN ('over', 'cancelled')"
    )
    return [row[0] for row in rows]


def _json(prompt: Prompt | None) -> str | None:
    return _PROMPT.dump_json(prompt).decode() if prompt else None
