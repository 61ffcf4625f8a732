"""/gm truce, what /gm set can set in the war, and the reading of a moderator's order for a seat."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import FACTIONS, REASON, Reason, propose_override
from bot.chat.connection.registration import Command
from bot.chat.presenter import Setting
from bot.chat.words.changes import SETTING_MEANINGS
from bot.games.types import GameError
from rules import Faction, Order, PublicView, choices, read_order, seat_view
from rules.core.notation.hexes import is_nothing
from rules.core.orders import Override
from rules.core.overrides.keys import written_fact
from rules.war.lookahead.imagining import blind
from rules.war.notation import example_of, split_faction
from rules.war.overrides import notation
from rules.war.overrides.kinds import KEYS
from rules.war.state import Army
from rules.war.truces import ROUNDS

_MEANINGS = SETTING_MEANINGS | {"divisions": "on the hexes that you name", "aboard": "divisions aboard the airship"}
_OF_THE_FIRST_HALF = {
    "table": "That is for the first half, and this game has come to its war. /gm set changes a faction's pieces.",
    "finish": "That ends the first half, and this game has come to its war. /gm declare or /gm abort ends that.",
}


def read_override(text: str) -> Override:
    if refusal := _OF_THE_FIRST_HALF.get(text.split()[0]):
        raise GameError(refusal)
    return notation.read_override(text)


def settings(public: PublicView, faction: Faction | None) -> dict[str, Setting]:
    army = public.armies[faction] if faction else None
    return {key: Setting(_MEANINGS.get(key, ""), _values(army, key)) for key in KEYS}


def _values(army: Army | None, key: str) -> dict[str, str]:
    now = {written_fact(army, key): "as it is now"} if army and not KEYS[key].secret else {}
    return now | ({} if KEYS[key].example in now else {KEYS[key].example: "an example"})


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


COMMANDS: list[Command] = [truce]
