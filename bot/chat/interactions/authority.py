"""Check who moderates a server, and who may open a game there, anew for each command and tap."""

import discord

from bot.chat.client import Interaction
from bot.games.types import GameError, ServerSettings
from rules.core.phrases import either


async def server_settings(interaction: Interaction) -> ServerSettings:
    """Read the settings of the server where the interaction took place."""
    if interaction.guild_id is None:
        return ServerSettings()
    return await interaction.client.services.servers.settings(interaction.guild_id)


async def moderator_role(interaction: Interaction) -> int | None:
    """Find the id of the role that the server has named, unless that role has been deleted."""
    role = _role(interaction, (await server_settings(interaction)).moderator_role)
    return role.id if role else None


def can_ping(interaction: Interaction, role_id: int) -> bool:
    """Tell whether Discord would deliver a ping of the role."""
    role = _role(interaction, role_id)
    return role is not None and (role.mentionable or interaction.app_permissions.mention_everyone)


async def moderates(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or _holds(interaction, await moderator_role(interaction))


async def check_may_open(interaction: Interaction) -> ServerSettings:
    """Return the server's settings, or raise `GameError` if this person may not open a game here and now."""
    settings = await check_may_host(interaction)
    await interaction.client.services.servers.check_room(interaction.guild_id or 0)
    return settings


async def check_may_host(interaction: Interaction) -> ServerSettings:
    """Do as `check_may_open`, whether or not the server has room for a game just now."""
    settings = await server_settings(interaction)
    if settings.host_role and not (_holds(interaction, settings.host_role) or await moderates(interaction)):
        role = _role(interaction, settings.host_role)
        others = f' and those with the role "{role.name}"' if role else ""
        raise GameError(f"On this server only moderators{others} may open games.")
    if settings.channels and _surroundings(interaction).isdisjoint(settings.channels):
        raise GameError(f"This server does not allow games here. {_elsewhere(interaction, settings)}")
    return settings


def _role(interaction: Interaction, role_id: int | None) -> discord.Role | None:
    return interaction.guild.get_role(role_id) if interaction.guild and role_id else None


def _holds(interaction: Interaction, role_id: int | None) -> bool:
    user = interaction.user
    return role_id is not None and isinstance(user, discord.Member) and user.get_role(role_id) is not None


def _surroundings(interaction: Interaction) -> set[int | None]:
    """List the channel, its parent if it is a thread, and its category."""
    channel = interaction.channel
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    return {interaction.channel_id, getattr(channel, "parent_id", None), getattr(home, "category_id", None)}


def _elsewhere(interaction: Interaction, settings: ServerSettings) -> str:
    """Say where games may be opened, without naming a channel that is hidden from the person."""
    guild, user = interaction.guild, interaction.user
    channels = filter(None, map(guild.get_channel, settings.channels)) if guild else ()
    names = [
        f"a channel under {one.name}" if isinstance(one, discord.CategoryChannel) else f"#{one.name}"
        for one in channels
        if isinstance(user, discord.Member) and one.permissions_for(user).view_channel
    ]
    return f"Open yours in {either(names)}." if names else "Ask a moderator where to play."
