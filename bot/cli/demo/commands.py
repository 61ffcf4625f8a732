"""Slash commands from the page: list them, suggest values, and send them."""

from collections.abc import Mapping
from typing import Any

import simcord
from pydantic import Base64Bytes, BaseModel
from simcord.enums import OptionType
from simcord.interactions import command_leaves

from bot.cli.demo.feed import Json
from bot.cli.demo.simulation import DemoError, Simulation, Visit


class Upload(BaseModel):
    """A file that was chosen for an option."""

    name: str
    data: Base64Bytes


Typed = Mapping[str, str | Upload]


def catalog(simulation: Simulation, visit: Visit) -> list[Json]:
    """List the commands that the player has here. An option for a yes or no, a person, role or channel gets choices."""
    return [
        {
            "name": " ".join(path),
            "description": leaf["description"],
            "options": [_with_choices(simulation, visit, option) for option in leaf.get("options") or []],
        }
        for root in simulation.backend.visible_commands(user_id=visit.player.id, channel_id=visit.channel.id)
        for path, leaf in command_leaves(root)
    ]


async def send_command(simulation: Simulation, visit: Visit, name: str, typed: Typed) -> simcord.InteractionResult:
    values = _values(simulation, visit, name, typed)
    if visit.channel.guild:
        return await visit.player.slash(visit.channel, name, **values)
    result: simcord.InteractionResult = await visit.player.user.slash(name, **values)
    return result


async def suggest(simulation: Simulation, visit: Visit, name: str, option: str, typed: Typed) -> list[Json]:
    """Ask the bot to complete one option, given the others."""
    text = str(typed.get(option, ""))
    others = _values(simulation, visit, name, {key: typed[key] for key in typed if key != option})
    if visit.channel.guild:
        return await visit.player.autocomplete(visit.channel, name, option, text, **others)
    return await visit.player.user.autocomplete(name, option, text, **others)


def _named(simulation: Simulation, visit: Visit, option: Json) -> dict[str, tuple[str, object]]:
    """Map what the page sends for an option that is picked from a list to its label and its value."""
    handles: list[simcord.MemberActor | simcord.RoleHandle | simcord.ChannelHandle] = []
    if option["type"] == OptionType.BOOLEAN:
        return {"true": ("Yes", True), "false": ("No", False)}
    if option["type"] in (OptionType.USER, OptionType.MENTIONABLE):
        handles += simulation.players
    if option["type"] in (OptionType.ROLE, OptionType.MENTIONABLE):
        handles += simulation.guild.roles.values()
    if option["type"] == OptionType.CHANNEL:
        kinds, channels = option.get("channel_types"), simulation.backend.channels
        handles += [one for one in simulation.places(visit.player) if not kinds or channels[one.id].type in kinds]
    return {str(handle.id): (handle.name or "", handle) for handle in handles}


def _with_choices(simulation: Simulation, visit: Visit, option: Json) -> Json:
    named = _named(simulation, visit, option)
    return option | {"choices": [{"name": named[key][0], "value": key} for key in named]} if named else option


def _values(simulation: Simulation, visit: Visit, name: str, typed: Typed) -> dict[str, Any]:
    """Give each option its type. SimCord then refuses what Discord's own form would."""
    command = next((one for one in catalog(simulation, visit) if one["name"] == name), None)
    if command is None:
        raise DemoError(f"There is no command /{name} here.")
    options = {option["name"]: option for option in command["options"]}
    if unknown := sorted(typed.keys() - options.keys()):
        raise DemoError(f"/{name} has no option {unknown[0]}.")
    return {key: _value(simulation, visit, options[key], given) for key, given in typed.items()}


def _value(simulation: Simulation, visit: Visit, option: Json, given: str | Upload) -> object:
    if isinstance(given, Upload):
        return given.name, given.data
    try:
        if named := _named(simulation, visit, option):
            return named[given][1]
        return {OptionType.INTEGER: int, OptionType.NUMBER: float}.get(option["type"], str)(given)
    except (KeyError, ValueError):
        raise DemoError(f'"{given}" is not a value for {option["name"]}.') from None
