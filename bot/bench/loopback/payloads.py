"""Build the JSON that Discord sends, with the fields that discord.py reads."""

from collections.abc import Iterable

from bot.bench.loopback.world import BOT_ID, Channel, Json, Message

_THEN = "2026-01-05T12:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
EPHEMERAL = 64


def user(user_id: int) -> Json:
    return {"id": str(user_id), "username": f"user{user_id % 10}", "discriminator": "0", "avatar": None}


def application() -> Json:
    texts = dict.fromkeys(("name", "description", "verify_key"), "")
    public = {"bot_public": True, "bot_require_code_grant": False}
    return {"id": str(BOT_ID), "icon": None, "owner": user(1), **texts, **public}


def channel(one: Channel) -> Json:
    if one.guild_id is None:
        return {"id": str(one.id), "type": 1, "recipients": [user(one.id)]}
    common = {"id": str(one.id), "guild_id": str(one.guild_id), "name": "war"}
    if not one.thread:
        overwrite = {"id": str(BOT_ID), "type": 1, "allow": str(one.permissions), "deny": "0"}
        return common | {"type": 0, "position": 0, "permission_overwrites": [overwrite]}
    state = {"archived": one.archived, "locked": one.locked, "auto_archive_duration": 10080, "archive_timestamp": _THEN}
    counts = {"message_count": 0, "member_count": 0}
    kind = 12 if one.private else 11
    return common | counts | {"type": kind, "parent_id": str(one.guild_id), "owner_id": "1", "thread_metadata": state}


def guild(guild_id: int, channels: Iterable[Channel]) -> Json:
    shown = [channel(one) for one in channels if not (one.deleted or one.archived or one.hidden)]
    return {
        "id": str(guild_id),
        "name": "server",
        "owner_id": "1",
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": "0"}],
        "channels": [one for one in shown if one["type"] == 0],
        "threads": [one for one in shown if one["type"] != 0],
    }


def message(one: Message, channel_id: int) -> Json:
    return {
        "id": str(one.id),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "content": one.text,
        "type": 0,
        "timestamp": _THEN,
        "flags": one.body.get("flags", 0),
        "components": one.body.get("components", []),
    }


def interaction(number: int, kind: int, where: Channel, user_id: int, data: Json) -> Json:
    return {
        "id": str(number),
        "application_id": str(BOT_ID),
        "type": kind,
        "token": f"token{number}",
        "version": 1,
        "attachment_size_limit": 10 * 2**20,
        "guild_id": str(where.guild_id),
        "channel_id": str(where.id),
        "channel": channel(where),
        "member": {"user": user(user_id), "roles": [], "joined_at": _THEN, "flags": 0, "permissions": "0"},
        "app_permissions": str(where.permissions),
        "data": data,
    }


def command(name: str, options: dict[str, str | int | bool]) -> Json:
    """Build a slash command's data. `name` is such as "map" or "war order"."""
    top, _, below = name.partition(" ")
    given: list[Json] = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in options.items()
    ]
    return {
        "id": "1",
        "name": top,
        "type": 1,
        "options": [{"name": below, "type": 1, "options": given}] if below else given,
    }
