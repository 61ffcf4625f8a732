"""The words for a server's settings."""

from bot.chat.words.clock import pace
from bot.chat.words.house_rules import house_rules
from bot.games.types import ServerSettings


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
