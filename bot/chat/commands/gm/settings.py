"""/gm settings: a server's own choices. Anybody may read them."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.authority import can_ping, moderates, server_settings
from bot.chat.interactions.options import Home, bare
from bot.chat.interactions.replies import place_of, privately, show
from bot.chat.lobby.options import RULE_CHOICES, paces, rule_values
from bot.chat.lobby.wording import PRESET_MEANINGS, house_rules
from bot.chat.messages.controls import Screen
from bot.chat.words.audit import UNPINGABLE
from bot.chat.words.clock import pace
from bot.games.types import GameError, ServerSettings, Setup

_MOST_CHANNELS = 25


@app_commands.command()
@app_commands.describe(
    moderator_role="A role that moderates, beside those with Manage Server",
    host_role="The role that may open games, beside moderators",
    add_channel="Allow games in this channel or category. With none added, they are allowed anywhere",
    remove_channel="Take a channel or category off that list",
    max_games="The most games that may be open at once. 0 is no cap",
    pace="The pace that new games begin with",
    preset="The house rules that new games begin with",
    rule="One of those house rules",
    value="Its new value",
    reset="Put a setting back to its default",
)
@app_commands.choices(
    preset=[Choice(name=name, value=name) for name in PRESET_MEANINGS],
    rule=RULE_CHOICES,
)
@app_commands.autocomplete(value=rule_values, pace=paces)
async def settings(
    interaction: Interaction,
    moderator_role: discord.Role | None = None,
    host_role: discord.Role | None = None,
    add_channel: Home | None = None,
    remove_channel: Home | None = None,
    max_games: Range[int, 0, 10_000] | None = None,
    pace: str | None = None,
    preset: str | None = None,
    rule: str | None = None,
    value: str | None = None,
    reset: Literal["moderator_role", "host_role", "channels", "max_games", "pace", "house_rules"] | None = None,
) -> None:
    """See or change this server's settings"""

    def change(old: ServerSettings) -> ServerSettings:
        old = old.model_copy(update={reset: getattr(ServerSettings(), reset)} if reset else {})
        setup = Setup(house_rules=old.house_rules, pace=old.pace)
        setup = setup.with_rules(preset, {rule: value} if rule else {}).with_pace(pace and bare(pace))
        return ServerSettings(
            moderator_role=moderator_role.id if moderator_role else old.moderator_role,
            host_role=old.host_role if host_role is None else None if host_role.is_default() else host_role.id,
            channels=_channels(old.channels, add_channel, remove_channel),
            max_games=old.max_games if max_games is None else max_games,
            pace=setup.pace,
            house_rules=setup.house_rules,
        )

    async with privately(interaction):
        if not any(True for _ in interaction.namespace):
            await show(interaction, Screen(_described(interaction, await server_settings(interaction))))
            return
        await _check_allowed(interaction, moderator_role, reset)
        if (rule is None) != (value is None):
            raise GameError("Give a rule together with its value.")
        changed = await interaction.client.services.servers.change_settings(place_of(interaction).guild_id, change)
        await show(
            interaction, Screen(["✅ Saved. Games that are open stay as they are.", *_described(interaction, changed)])
        )


def _described(interaction: Interaction, settings: ServerSettings) -> list[str]:
    role = settings.moderator_role
    return [*settings_text(settings), *([f"\n{UNPINGABLE}"] if role and not can_ping(interaction, role) else [])]


async def _check_allowed(interaction: Interaction, moderator_role: discord.Role | None, reset: str | None) -> None:
    if not await moderates(interaction):
        raise GameError("Only a moderator can change this server's settings.")
    if (moderator_role or reset == "moderator_role") and not interaction.permissions.manage_guild:
        raise GameError("Only somebody with Manage Server can change the moderator role.")
    if moderator_role and moderator_role.is_default():
        raise GameError("That would let everybody see every hand. Name another role, or use reset to have none.")


def _channels(old: tuple[int, ...], add: Home | None, remove: Home | None) -> tuple[int, ...]:
    """Update the list of allowed channels. Deleted ones cannot be picked, so they go whenever one is added."""
    if remove and remove.id not in old:
        raise GameError(f"#{remove.name} is not on the list. Games are allowed in the channels that you add.")
    kept = [one for one in old if not (remove and one == remove.id)]
    if add:
        kept = [*(one for one in kept if one != add.id and (add.guild is None or add.guild.get_channel(one))), add.id]
    if len(kept) > _MOST_CHANNELS:
        raise GameError(f"The list holds {_MOST_CHANNELS} channels at most. Add their category instead.")
    return tuple(kept)


def settings_text(settings: ServerSettings) -> list[str]:
    named = f", or with <@&{settings.moderator_role}>" if settings.moderator_role else ""
    hosts = f"moderators and <@&{settings.host_role}>" if settings.host_role else "everybody"
    return [
        "### This server",
        f"**Moderators:** anybody with Manage Server{named}",
        f"**Who may open games:** {hosts}",
        f"**Where:** {', '.join(f'<#{channel}>' for channel in settings.channels) or 'in any channel'}",
        f"**Open games at once:** {f'{settings.max_games} at most' if settings.max_games else 'no cap'}",
        "### New games begin with",
        pace(settings.pace),
        house_rules(settings.house_rules),
        "-# A host may choose otherwise for their own game.",
    ]


COMMANDS: list[Command] = [settings]
