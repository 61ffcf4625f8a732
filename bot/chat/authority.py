"""Who moderates a server. It is asked anew for each command and each tap."""

from bot.chat.client import Interaction


async def moderates(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild
