"""Erase a person's rows, and the bytes that deleted rows leave behind in the file."""

from bot.store.database import Connection, Database

_QUICK_BYTES = 20_000_000
_REASON = "coalesce(json_extract(entry, '$.reason'), '')"
_SEASON_REASON = "json_extract(news, '$.signature.reason')"


async def games_of(db: Connection, user_id: int) -> list[int]:
    """List all games in which the person has ever had a part."""
    return [row[0] for row in await db.execute_fetchall("SELECT game_id FROM members WHERE user_id = ?", (user_id,))]


async def erase(db: Connection, user_id: int) -> None:
    """Erase a person's id and name from every table, with the mentions of them that others have typed."""
    before = db.total_changes
    for sql in (
        "UPDATE posted SET text = NULL WHERE text NOTNULL AND (instr(text, :digits) OR game_id IN ("
        "SELECT game_id FROM members WHERE user_id = :user "
        "UNION SELECT game_id FROM audit WHERE :user IN (actor_id, before_id, after_id)))",
        "DELETE FROM members WHERE user_id = :user",
        "DELETE FROM addressees WHERE user_id = :user",
        "DELETE FROM profiles WHERE user_id = :user",
        "DELETE FROM tutorials WHERE user_id = :user",
        "UPDATE players SET user_id = NULL, name = NULL WHERE user_id = :user",
        "UPDATE audit SET actor_id = nullif(actor_id, :user), after_id = nullif(after_id, :user) "
        "WHERE :user IN (actor_id, after_id)",
        "UPDATE audit SET before_id = 0 WHERE before_id = :user",  # NULL would say that the computer held the seat
        f"UPDATE audit SET entry = json_set(entry, '$.reason', {_unmentioned(_REASON)}) WHERE instr(entry, :digits)",
        f"UPDATE games SET title = {_unmentioned('title')} WHERE instr(title, :digits)",
        "UPDATE season_people SET user_id = NULL, name = NULL WHERE user_id = :user",
        f"UPDATE seasons SET title = {_unmentioned('title')} WHERE instr(title, :digits)",
        *(
            f"UPDATE {table} SET news = json_set(news, '$.signature.reason', {_unmentioned(_SEASON_REASON)}) "
            f"WHERE instr({_SEASON_REASON}, :digits)"
            for table in ("season_outbox", "season_audit")
        ),
    ):
        await db.execute_fetchall(sql, {"user": user_id, "digits": str(user_id)})
    if db.total_changes > before:
        await note_residue(db)


def _unmentioned(text: str) -> str:
    """Build SQL for the text without a mention of the person, in either form, and without their bare id."""
    for form in ("'<@' || :digits || '>'", "'<@!' || :digits || '>'", ":digits"):
        text = f"replace({text}, {form}, 'somebody')"
    return text


async def note_residue(db: Connection) -> None:
    await db.execute_fetchall("INSERT OR IGNORE INTO residue VALUES (1)")


async def scrub(database: Database, *, if_quick: bool = False) -> None:
    """After an erasure, rebuild the file and empty its write-ahead log, which both keep old copies of rows.

    Orders wait meanwhile, so `if_quick` leaves a large file for the daily call.
    """
    async with database.exclusive() as db:
        ((size,),) = await db.execute_fetchall("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        if not await db.execute_fetchall("SELECT 1 FROM residue") or (if_quick and size > _QUICK_BYTES):
            return
        await db.execute_fetchall("VACUUM")
        async with database.reading():  # a read that is under way would hold the old pages, so wait for its end
            ((busy, _, _),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        if not busy:  # a backup is still reading the old pages
            await db.execute_fetchall("DELETE FROM residue")
