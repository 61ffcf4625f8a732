"""/gm set and truce, and the reading of a moderator's order for a seat."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import FACTIONS, REASON, Reason, propose, propose_override, suggests
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import Suggestion, bare
from bot.games.types import Alter, Game
from rules import Faction, Order, PublicView, choices, read_order, seat_view
from rules.core.names import find_faction
from rules.core.notation.hexes import is_nothing
from rules.core.overrides.values import write_value
from rules.war.imagining import blind
from rules.war.notation import example_of, split_faction
from rules.war.overrides.kinds import KEYS, Value
from rules.war.overrides.notation import read_setting
from rules.war.state import Army
from rules.war.truces import ROUNDS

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
    """Suggest what is being typed, since a client sends the top suggestion, or else the value as it is now."""
    filled = interaction.namespace
    faction, key, typed = find_faction(filled.faction or ""), filled.what, bare(filled.value or "")
    public = (await interaction.client.services.queries.player_view(game.place, interaction.user.id)).public
    if key not in KEYS or faction not in public.armies or faction is None:
        return []
    now = [] if KEYS[key].secret else [(write_value(_now(public.armies[faction], key)), "as it is now")]
    return [(typed, "")] if typed else [*now, (KEYS[key].example, "an example")]


@app_commands.command(name="set")
@app_commands.describe(faction="Whose", what="What to set", value='Such as "20", "E5=3 D6=0" or "none"', reason=REASON)
@app_commands.choices(
    faction=FACTIONS, what=[Choice(name=_NAMES.get(key, key.replace("_", " ")), value=key) for key in KEYS]
)
@app_commands.autocomplete(value=suggests(_values))
async def set_(interaction: Interaction, faction: str, what: str, value: str, reason: Reason) -> None:
    """Set a faction's pieces, tokens, means, cards, pools, upgrades, abilities or last action"""
    await propose(interaction, reason, lambda: Alter(read_setting(Faction(faction), what, bare(value))))


@app_commands.command()
@app_commands.describe(
    faction="One party",
    other="The other",
    territories='Such as "B7 C6", or "none" to end their truce',
    reason=REASON,
    rounds="The rounds after this one; 1 by default",
)
@app_commands.choices(faction=FACTIONS, other=FACTIONS)
async def truce(
    interaction: Interaction,
    faction: str,
    other: str,
    territories: str,
    reason: Reason,
    rounds: Range[int, 0, ROUNDS[-1]] = 1,
) -> None:
    """Set or end a truce"""
    terms = "none" if is_nothing(territories) else f"{territories} rounds {rounds}"
    await propose_override(interaction, reason, f"truce {faction} {other} {terms}")


def order_for(faction: Faction, text: str) -> Order:
    named, order = split_faction(text)
    return read_order(named or faction, order)


def order_examples(public: PublicView, faction: Faction) -> dict[str, str]:
    """Give an example of each kind of order that is open to a seat. The public view alone decides which."""
    return {kind.verb: example_of(kind.verb) for kind in choices(seat_view(blind(public), faction)).options}


COMMANDS: list[Command] = [set_, truce]
