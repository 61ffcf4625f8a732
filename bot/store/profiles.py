"""Store each person's own settings."""

from collections.abc import Collection
from dataclasses import astuple, dataclass

from bot.store.database import Connection


@dataclass(frozen=True)
class Profile:
    """A person's settings. The quiet hours, none by default, begin at `quiet_from` o'clock in the time zone."""

    zone: str = "UTC"
    quiet_from: int = 23
    quiet_hours: int = 0
    dms: bool = False


async def of_users(db: Connection, user_ids: Collection[int]) -> dict[int, Profile]:
    marks = ", ".join("?" * len(user_ids))
    rows = await db.execute_fetchall(f"SELECT * FROM profiles WHERE user_id IN ({marks})", tuple(user_ids))
    stored = {user: Profile(zone, quiet_from, hours, bool(dms)) for user, zone, quiet_from, hours, dms in rows}
    return {user: stored.get(user, Profile()) for user in user_ids}


async def save(db: Connection, user_id: int, profile: Profile) -> None:
    await db.execute_fetchall("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?, ?)", (user_id, *astuple(profile)))
