"""/gm set, turn, rule and truce: anything in a position."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import FACTIONS, REASON, Reason, gm, propose, suggests
from bot.chat.commands.ordering import bare
from bot.chat.interactions.options import Suggestion
from bot.chat.lobby.options import rule_values
from bot.chat.words.house_rules import MEANINGS
from bot.games.types import Alter, Game
from rules import Faction
from rules.core.limits import MAX_ROUND
from rules.core.names import find_faction
from rules.core.notation.hexes import is_nothing
from rules.core.overrides.values import write_value
from rules.war.overrides import read_override
from rules.war.overrides.armies import KEYS
from rules.war.overrides.kinds import SetTurn, Value
from rules.war.overrides.notation import read_setting
from rules.war.state import Army

_NAMES = {
    "divisions": "divisions, on the hexes that you name",
    "aboard": "divisions aboard the airship",
    "traps": "armed traps (you then know their penalty)",
    "sprung": "sprung traps",
    "cards": "number of cards (drawn or returned unseen)",
    "hand": "the very cards in the hand (you then know them)",
}


def _now(army: Army, key: str) -> Value:
    found = {"cards": army.hand_size, "hand": None, "traps": None}.get(key, getattr(army, key, None))
    return tuple(sorted(found.items())) if isinstance(found, dict) else found


async def _values(interaction: Interaction, game: Game) -> list[Suggestion]:
    """What is being typed comes first, since a client sends the top suggestion."""
    filled = interaction.namespace
    faction, key, typed = find_faction(filled.faction or ""), filled.what, bare(filled.value or "")
    public = (await interaction.client.desks.desk(game.place, interaction.user.id)).public
    if key not in KEYS or faction not in public.armies or faction is None:
        return []
    now = [] if KEYS[key].secret else [(write_value(_now(public.armies[faction], key)), "as it is now")]
    return [(typed, "")] if typed else [*now, (KEYS[key].example, "an example")]


@gm.command(name="set")
@app_commands.describe(faction="Whose", what="What to set", value='Such as "20", "E5=3 D6=0" or "none"', reason=REASON)
@app_commands.choices(
    faction=FACTIONS, what=[Choice(name=_NAMES.get(key, key.replace("_", " ")), value=key) for key in KEYS]
)
@app_commands.autocomplete(value=suggests(_values))
async def set_(interaction: Interaction, faction: str, what: str, value: str, reason: Reason) -> None:
    """Set a faction's pieces, tokens, means, cards, pools, upgrades, abilities or last action"""
    await propose(interaction, reason, lambda: Alter(read_setting(Faction(faction), what, bare(value))))


@gm.command()
@app_commands.describe(faction="Whose turn begins", reason=REASON, number="The round, if it is to change")
@app_commands.rename(number="round")
@app_commands.choices(faction=FACTIONS)
async def turn(
    interaction: Interaction, faction: str, reason: Reason, number: Range[int, 1, MAX_ROUND] | None = None
) -> None:
    """Set whose turn it is. Attacks under way are called off"""
    await propose(interaction, reason, lambda: Alter(SetTurn(Faction(faction), number)))


@gm.command(name="rule")
@app_commands.describe(rule="The house rule", value="Its new value", reason=REASON)
@app_commands.choices(rule=[Choice(name=name, value=name) for name in MEANINGS])
@app_commands.autocomplete(value=rule_values)
async def rule_(interaction: Interaction, rule: str, value: str, reason: Reason) -> None:
    """Change a house rule of a running war"""
    await propose(interaction, reason, lambda: Alter(read_override(f"rule {rule} {value}")))


@gm.command()
@app_commands.describe(
    faction="One party",
    other="The other",
    territories='Such as "B7 C6", or "none" to end their truce',
    reason=REASON,
    rounds="The rounds after this one; 1 by default",
)
@app_commands.choices(faction=FACTIONS, other=FACTIONS)
async def truce(
    interaction: Interaction, faction: str, other: str, territories: str, reason: Reason, rounds: Range[int, 0, 10] = 1
) -> None:
    """Set or end a truce"""
    terms = "none" if is_nothing(territories) else f"{territories} rounds {rounds}"
    await propose(interaction, reason, lambda: Alter(read_override(f"truce {faction} {other} {terms}")))
