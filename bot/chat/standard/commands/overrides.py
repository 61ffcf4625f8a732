"""/gm table and finish, and what /gm set can set in the first half."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import REASON, Reason, propose_override, suggests
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import Suggestion, bare
from bot.chat.presenter import Setting
from bot.chat.words.changes import SETTING_MEANINGS
from bot.games.types import Game, GameError
from rules.core.factions import Faction
from rules.core.orders import Override
from rules.core.overrides.keys import written_fact
from rules.core.overrides.values import write_value
from rules.standard.components import phrases
from rules.standard.overrides import notation
from rules.standard.overrides.applying import PAIRS
from rules.standard.overrides.keys import KEYS, TABLE_KEYS
from rules.standard.state import Player, PublicView
from rules.standard.terms import Column, MatName

_PARTNERS = {one: other for pair in PAIRS if not KEYS[pair[1]].secret for one, other in (pair, pair[::-1])}
_ONE_OF_EACH = {
    "mechs": "E4",
    "abilities": "speed",
    "upgrades": "move",
    "discounts": "enlist=1",
    "recruits": "deploy",
    "bonuses": "coins",
}
_MEANINGS = SETTING_MEANINGS | {
    "auction_price": "the points that come off its score",
    "workers": "every worker's hex",
    "upgrades": "upgraded slots",
    "discounts": "how far each bottom action's cost is lowered",
    "bonuses": "one-time bonuses taken",
    "objectives": 'the cards that it holds; "secret" draws one unseen',
    "forgo": "the gains that it forgoes (you then know them)",
}
_FEW_VALUES = {"mat": tuple(MatName), "last_column": (*Column, "none")}
_TABLE_NAMES = {
    "resources": "the resources on one territory",
    "encounters": "the encounter tokens",
    "structure_bonus": "the structure bonus tile",
    "first": "who begins each round",
    "factory_offer": "the Factory's offer (you then know the cards that you name)",
    "encounter_deck": "the next encounter cards (you then know them)",
    "deck": "the next combat cards (you then know them)",
    "discards": "the discarded combat cards",
}
_OF_THE_WAR = {
    "declare": "The first half is won on points. /gm finish scores it as it stands, and /gm abort ends the game.",
    "truce": "This game is still in its first half, which has no truces.",
    "remove": "No faction leaves the first half. Hand its seat to the computer, or remove its player.",
}


def read_override(text: str) -> Override:
    if refusal := _OF_THE_WAR.get(text.split()[0]):
        raise GameError(refusal)
    return notation.read_override(text)


def settings(public: PublicView, faction: Faction | None) -> dict[str, Setting]:
    player = public.factions[faction] if faction else None
    return {key: Setting(_MEANINGS.get(key, ""), _values(player, key)) for key in sorted(KEYS)}


def _values(player: Player | None, key: str) -> dict[str, str]:
    """Suggest the value as it is now, with the one that must agree with it, and then other values."""
    found, example = {}, KEYS[key].example
    if player and not KEYS[key].secret:
        agreeing = f" with {_PARTNERS[key]} {written_fact(player, _PARTNERS[key])}" if key in _PARTNERS else ""
        found[written_fact(player, key) + agreeing] = "as it is now"
    if key in _PARTNERS:
        example = f"{_ONE_OF_EACH[key]} with {_PARTNERS[key]} {_ONE_OF_EACH[_PARTNERS[key]]}"
    others = dict.fromkeys(map(str, _FEW_VALUES.get(key, ())), "") or {example: "an example"}
    return found | others | found


async def _table_values(interaction: Interaction, game: Game) -> list[Suggestion]:
    """Suggest what is being typed, since a client sends the top suggestion, or else the values as they are now."""
    key, typed = interaction.namespace.what, bare(interaction.namespace.value or "")
    public = (await interaction.client.services.queries.player_view(game.place, interaction.user.id)).public
    if key not in TABLE_KEYS or not isinstance(public, PublicView):
        return []
    if key == "structure_bonus":
        return [(str(tile), counted) for tile, counted in phrases.BONUS_TILES.items()]
    if key == "first":
        return [(str(faction), "") for faction in public.turn_order]
    if typed:
        return [(typed, "")]
    if key == "resources":
        piles = sorted(public.resources.items())
        now = [" ".join([place, *(f"{number} {kind}" for kind, number in pile.items())]) for place, pile in piles]
    else:
        now = [] if TABLE_KEYS[key].secret else [write_value(getattr(public, key))]
    return [*((value, "as it is now") for value in now), (TABLE_KEYS[key].example, "an example")]


@app_commands.command()
@app_commands.describe(what="What to set", value='Such as "D7 2 oil 1 food", "C7 E6" or "none"', reason=REASON)
@app_commands.choices(what=[Choice(name=_TABLE_NAMES[key], value=key) for key in TABLE_KEYS])
@app_commands.autocomplete(value=suggests(_table_values))
async def table(interaction: Interaction, what: str, value: str, reason: Reason) -> None:
    """In the first half: set resources, encounter tokens, the bonus tile, the Factory's offer or a deck"""
    await propose_override(interaction, reason, f"table {what} {bare(value)}")


@app_commands.command()
@app_commands.describe(reason=REASON)
async def finish(interaction: Interaction, reason: Reason) -> None:
    """End the first half, and score it as it stands. The war follows, if the game has one"""
    await propose_override(interaction, reason, "finish")


COMMANDS: list[Command] = [table, finish]
