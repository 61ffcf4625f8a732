"""/game solo: a war against the computer, in one command."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.game import game
from bot.chat.interactions.replies import person_of, privately, reply
from bot.chat.lobby.opening import first_setup, in_turn, open_game, thread_home
from bot.chat.lobby.options import HERE, PRESET, PRESET_CHOICES, START_CHOICES
from bot.chat.lobby.wording import LEVELS
from bot.computer.players import Level
from bot.games.types import GUIDED, draw_factions
from rules import Faction


@game.command()
@app_commands.describe(
    faction="The faction to play. Without it, one is drawn by lot",
    opponents="How many computers you face. One by default",
    level="How well they play. Easy by default",
    start="The kind of deal",
    preset=PRESET,
    here=HERE,
)
@app_commands.choices(
    faction=[Choice(name=faction.label, value=faction.value) for faction in Faction],
    level=[Choice(name=level, value=level) for level in LEVELS],
    start=[choice for choice in START_CHOICES if choice.value != GUIDED],
    preset=PRESET_CHOICES,
)
async def solo(
    interaction: Interaction,
    faction: str | None = None,
    opponents: Range[int, 1, 6] = 1,
    level: str = "easy",
    start: str | None = None,
    preset: str | None = None,
    here: bool = False,
) -> None:
    """Begin a war against the computer now, with no clock, free undo and no rating"""
    async with privately(interaction), in_turn(interaction):
        person, seed = person_of(interaction), interaction.client.transactions.new_seed()
        own, *others = draw_factions(Faction(faction) if faction else None, opponents, seed)
        setup = (await first_setup(interaction)).with_start(start).with_rules(preset, {})
        setup = setup.but(solo=True, pace=None, computers=dict.fromkeys(others, Level(level)))
        under = None if here else thread_home(interaction.channel)
        place = await open_game(interaction, "Against the computer", setup, under, {own: person})
        await reply(interaction, [f"Your war has begun in <#{place.channel_id}>. You play **{own.label}**."])
