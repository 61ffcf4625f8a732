"""The /gm subcommands that change the course of play, take it back, or look into it."""

from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import (
    FACTIONS,
    REASON,
    Reason,
    number_in,
    presenter_for,
    propose,
    propose_for,
    propose_override,
    suggests,
    suggests_moments,
)
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import MOST_CHOICES, Suggestion, bare
from bot.chat.lobby.options import RULE_CHOICES, rule_values
from bot.chat.panels.routing import open_panel
from bot.chat.presenter import Setting
from bot.chat.words.audit import action_title
from bot.games.services import Archive
from bot.games.types import FINAL, Alter, ForceDefault, Game, GameError, GiveOrder, Look, Rewind, TakeBack, chosen
from rules.core.factions import Faction
from rules.core.names import find_faction, fold, read_name
from rules.core.overrides.kinds import Abort, SetTurn, Skip
from rules.core.position.limits import MAX_ROUND


async def _orders(interaction: Interaction, game: Game) -> list[Suggestion]:
    """Suggest the kinds of order that are open to the seat, from the public view alone."""
    faction, typed = find_faction(interaction.namespace.faction or ""), bare(interaction.namespace.text or "")
    player = await interaction.client.services.queries.player_view(game.place, interaction.user.id)
    if faction is None or faction not in player.status.seats:
        return []
    examples = interaction.client.presenter(player).order_examples(player.public, faction)
    begun: list[Suggestion] = [(verb, like) for verb, like in examples.items() if verb.startswith(typed.lower())]
    return [(verb, "" if verb == like else f"such as: {like}") for verb, like in begun] or [(typed, "")]


@app_commands.command()
@app_commands.describe(faction="The seat", text="The order, such as: choose trade, or: corps 5 D6 E5", reason=REASON)
@app_commands.choices(faction=FACTIONS)
@app_commands.autocomplete(text=suggests(_orders))
async def order(interaction: Interaction, faction: str, text: str, reason: Reason) -> None:
    """Give any order for a seat"""

    async def make(game: Game) -> GiveOrder:
        seat = Faction(faction)
        given = (await presenter_for(interaction, game)).order_for(seat, bare(text))
        if given.faction is not seat:
            raise GameError(f"The seat is {seat.label}'s, but the order begins with another faction. Leave that out.")
        return GiveOrder(given)

    await propose_for(interaction, reason, make)


@app_commands.command()
@app_commands.describe(reason=REASON, faction="Only this seat; by default all who must act now")
@app_commands.choices(faction=FACTIONS)
async def default(interaction: Interaction, reason: Reason, faction: str | None = None) -> None:
    """Let the computer decide the rest of this turn or battle, as after a missed deadline"""
    await propose(interaction, reason, lambda: ForceDefault(Faction(faction) if faction else None))


@app_commands.command()
@app_commands.describe(reason=REASON)
async def skip(interaction: Interaction, reason: Reason) -> None:
    """End the turn as it stands. Its attacks are called off"""
    await propose(interaction, reason, lambda: Alter(Skip()))


@app_commands.command()
@app_commands.describe(reason=REASON, territory="Which attack, if no battle is open and there are several")
async def cancel(interaction: Interaction, reason: Reason, territory: str = "") -> None:
    """Cancel a battle: the attackers go back, and the losses so far stand"""
    await propose_override(interaction, reason, f"cancel {territory}")


@app_commands.command()
@app_commands.describe(winner="A faction, or a draw", reason=REASON)
@app_commands.choices(winner=[*FACTIONS, Choice(name="Nobody: a draw", value="draw")])
async def declare(interaction: Interaction, winner: str, reason: Reason) -> None:
    """End the war with a winner or a draw, which counts in the records"""
    await propose_override(interaction, reason, f"declare {winner}")


@app_commands.command()
@app_commands.describe(reason=REASON)
async def abort(interaction: Interaction, reason: Reason) -> None:
    """End the game with no result"""
    await propose(interaction, reason, lambda: Alter(Abort()))


@app_commands.command()
@app_commands.describe(faction="Whose", reason=REASON)
@app_commands.choices(faction=FACTIONS)
async def look(interaction: Interaction, faction: str, reason: Reason) -> None:
    """See a seat's hand, objectives, traps and sealed order. The players are told that you did"""
    await propose(interaction, reason, lambda: Look(Faction(faction)))


@app_commands.command()
@app_commands.describe(to='A turn or an order: from the list, or such as "round 3 saxony" or "start"', reason=REASON)
@app_commands.autocomplete(to=suggests_moments(Archive.moments))
async def rewind(interaction: Interaction, to: str, reason: Reason) -> None:
    """Go back to an earlier turn or order, in either half, even in a finished game"""

    async def make(game: Game) -> Rewind:
        return Rewind(chosen(await interaction.client.services.archive.moments(game), bare(to), "a turn or an order"))

    await propose_for(interaction, reason, make)


async def _overrides(interaction: Interaction, game: Game) -> list[Suggestion]:
    records = await interaction.client.services.archive.audit(game, 4 * MOST_CHOICES)
    return [(str(one.number), action_title(one.entry)) for one in records if one.entry.act not in FINAL]


@app_commands.command()
@app_commands.describe(reason=REASON, override="Which override; by default the last")
@app_commands.autocomplete(override=suggests(_overrides))
async def undo(interaction: Interaction, reason: Reason, override: str | None = None) -> None:
    """Take back an override or a rewind"""
    await propose(interaction, reason, lambda: TakeBack(number_in(override, "an override") if override else None))


@app_commands.command()
async def log(interaction: Interaction) -> None:
    """Read this game's audit log (for everybody)"""
    await open_panel(interaction, "audit")


@app_commands.command()
@app_commands.describe(faction="Whose turn begins", reason=REASON, number="The round, if it is to change")
@app_commands.rename(number="round")
@app_commands.choices(faction=FACTIONS)
async def turn(
    interaction: Interaction, faction: str, reason: Reason, number: Range[int, 1, MAX_ROUND] | None = None
) -> None:
    """Set whose turn it is. Attacks under way are called off"""
    await propose(interaction, reason, lambda: Alter(SetTurn(Faction(faction), number)))


@app_commands.command(name="rule")
@app_commands.describe(rule="The house rule", value="Its new value", reason=REASON)
@app_commands.choices(rule=RULE_CHOICES)
@app_commands.autocomplete(value=rule_values)
async def rule_(interaction: Interaction, rule: str, value: str, reason: Reason) -> None:
    """Change a house rule of the war, in a running game"""
    await propose_override(interaction, reason, f"rule {rule} {value}")


async def _settings(interaction: Interaction, game: Game) -> Mapping[str, Setting]:
    player = await interaction.client.services.queries.player_view(game.place, interaction.user.id)
    faction = find_faction(interaction.namespace.faction or "")
    seat = faction if faction in player.status.seats else None
    return interaction.client.presenter(player).settings(player.public, seat)


async def _keys(interaction: Interaction, game: Game) -> list[Suggestion]:
    return [(key, setting.meaning) for key, setting in (await _settings(interaction, game)).items()]


async def _values(interaction: Interaction, game: Game) -> list[Suggestion]:
    """Suggest what is being typed, since a client sends the top suggestion, or else the value as it is now."""
    filled = interaction.namespace
    if (setting := (await _settings(interaction, game)).get(fold(bare(filled.what or "")))) is None:
        return []
    return [(typed, "")] if (typed := bare(filled.value or "")) else list(setting.values.items())


@app_commands.command(name="set")
@app_commands.describe(faction="Whose", what="What to set", value='Such as "20", "E5=3 D6=0" or "none"', reason=REASON)
@app_commands.choices(faction=FACTIONS)
@app_commands.autocomplete(what=suggests(_keys), value=suggests(_values))
async def set_(interaction: Interaction, faction: str, what: str, value: str, reason: Reason) -> None:
    """Set anything of a faction's: its pieces, tokens, means, cards, mat, stars or last action"""

    async def make(game: Game) -> Alter:
        key = read_name(bare(what), "a thing to set in this half", await _settings(interaction, game))
        return Alter((await presenter_for(interaction, game)).read_setting(Faction(faction), key, bare(value)))

    await propose_for(interaction, reason, make)


COMMANDS: list[Command] = [set_, order, default, skip, cancel, declare, abort, look, rewind, undo, log, turn, rule_]
