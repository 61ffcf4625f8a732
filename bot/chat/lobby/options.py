"""The options for a game's settings, which several commands share."""

from typing import get_args

from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.interactions.options import NOTE, matching
from bot.chat.lobby.pairings import SEATINGS
from bot.chat.lobby.wording import KIND_MEANINGS, KINDS, MEANINGS, PRESET_MEANINGS, STARTS
from bot.games.types import PACES, GameError, duration, read_pace
from rules.core.house_rules import HouseRules, bounds
from rules.standard.terms import MatName

PRESET_CHOICES = [Choice(name=f"{name}: {meaning}", value=name) for name, meaning in PRESET_MEANINGS.items()]
START_CHOICES = [Choice(name=f"{name}: {meaning}", value=name) for name, meaning in STARTS.items()]
KIND_CHOICES = [Choice(name=f"{name}: {KIND_MEANINGS[kind]}", value=kind.value) for kind, name in KINDS.items()]
SEATING_CHOICES = [Choice(name=f"{name}: {meaning}", value=name) for name, meaning in SEATINGS.items()]
MAT_CHOICES = [Choice(name=mat.label, value=mat.value) for mat in MatName]
RULE_CHOICES = [Choice(name=name, value=name) for name in MEANINGS]
HALVES = "Both halves, the war alone (the default), or Scythe alone"
PRESET = "A set of house rules"
PACE = 'The time for a turn: live, daily, relaxed, none, or such as "12 hours"'
HERE = "Play in this channel, not in a new thread"


async def paces(interaction: Interaction, typed: str) -> list[Choice[str]]:
    offered = [
        Choice(name=f"{name}{NOTE}{duration(time) if time else 'no clock'}", value=name) for name, time in PACES.items()
    ]
    try:
        own = None if typed.strip().lower() in PACES else read_pace(typed)
    except GameError:
        own = None
    return [Choice(name=duration(own), value=duration(own))] if own else matching(offered, typed)


async def rule_values(interaction: Interaction, typed: str) -> list[Choice[str]]:
    field = HouseRules.model_fields.get(interaction.namespace.rule)
    if field is None:
        return []
    if field.annotation is int:
        least, most = bounds(interaction.namespace.rule)
        values = [str(number) for number in range(least, most + 1)]
    else:
        values = list(get_args(field.annotation) or ("true", "false"))
    return matching([Choice(name=value, value=value) for value in values], typed)


def rule_choices(name: str) -> list[Choice[str]]:
    """List the values of a house rule that is one of several words."""
    return [Choice(name=value, value=value) for value in get_args(HouseRules.model_fields[name].annotation)]
