"""Group the slash commands, and register them with Discord when they have changed."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from discord import app_commands

Command: TypeAlias = app_commands.Command[Any, ..., Any] | app_commands.Group
log = logging.getLogger(__name__)
_ADDED_BY_DISCORD = {"id", "application_id", "guild_id", "version", "default_permission", "dm_permission"}


def group(name: str, description: str, commands: Iterable[Command]) -> app_commands.Group:
    made = app_commands.Group(name=name, description=description)
    for command in commands:
        made.add_command(command)
    return made


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Register the commands if Discord's list differs. A stored note would be wrong after a restore or a downgrade."""
    client = tree.client
    assert client.application_id is not None
    theirs = await client.http.get_global_commands(client.application_id)
    if differ([command.to_dict(tree) for command in tree.get_commands()], theirs):
        await tree.sync()
        log.debug("The commands had changed, and are registered anew")


def differ(ours: Iterable[Mapping[str, Any]], theirs: Iterable[Mapping[str, Any]]) -> bool:
    return _by_name(ours) != _by_name(theirs)


def _by_name(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    ignored = {*_ADDED_BY_DISCORD, "integration_types"}  # the last is filled in from the application's settings
    return {one["name"]: _bare({key: one[key] for key in one.keys() - ignored}) for one in commands}


def _bare(value: object) -> object:
    """Drop the fields that are null, false or empty, some of which Discord leaves out."""
    if isinstance(value, dict):
        return {key: _bare(one) for key, one in value.items() if one is not False and one not in (None, [], {})}
    return [_bare(one) for one in value] if isinstance(value, list) else value
