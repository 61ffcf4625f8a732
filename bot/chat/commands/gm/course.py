"""/gm order, default, skip, cancel, declare, abort and look: stepping into a war's course."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.commands.gm.proposing import FACTIONS, REASON, Reason, gm, propose, suggests
from bot.chat.commands.ordering import bare
from bot.chat.interactions.options import Suggestion
from bot.games.types import Alter, ForceDefault, Game, GameError, GiveOrder, Look
from rules import Faction, Order, choices, read_order, seat_view
from rules.core.names import find_faction
from rules.war.notation.reading import example_of
from rules.war.notation.typed import split_faction
from rules.war.overrides import read_override
from rules.war.overrides.blind import blind
from rules.war.overrides.kinds import Abort, Skip


async def _orders(interaction: Interaction, game: Game) -> list[Suggestion]:
    """The kinds of order that are open to the seat. They follow from the public view, so they give no card away."""
    faction, typed = find_faction(interaction.namespace.faction or ""), bare(interaction.namespace.text or "")
    public = (await interaction.client.desks.desk(game.place, interaction.user.id)).public
    if faction not in public.armies or faction is None:
        return []
    verbs = [kind.verb for kind in choices(seat_view(blind(public), faction)).options]
    begun: list[Suggestion] = [(verb, example_of(verb)) for verb in verbs if verb.startswith(typed.lower())]
    return [(verb, "" if verb == like else f"such as: {like}") for verb, like in begun] or [(typed, "")]


@gm.command()
@app_commands.describe(faction="The seat", text="The order, such as: corps 5 D6 E5", reason=REASON)
@app_commands.choices(faction=FACTIONS)
@app_commands.autocomplete(text=suggests(_orders))
async def order(interaction: Interaction, faction: str, text: str, reason: Reason) -> None:
    """Give any order for a seat"""
    await propose(interaction, reason, lambda: GiveOrder(_order_for(Faction(faction), bare(text))))


def _order_for(faction: Faction, text: str) -> Order:
    named, order = split_faction(text)
    if named not in (None, faction):
        raise GameError(f"The seat is {faction.label}'s, but the order begins with another faction. Leave that out.")
    return read_order(faction, order)


@gm.command()
@app_commands.describe(reason=REASON, faction="One seat, in place of all that must decide")
@app_commands.choices(faction=FACTIONS)
async def default(interaction: Interaction, reason: Reason, faction: str | None = None) -> None:
    """Force what a missed deadline brings: the computer decides the rest of this turn or battle"""
    await propose(interaction, reason, lambda: ForceDefault(Faction(faction) if faction else None))


@gm.command()
@app_commands.describe(reason=REASON)
async def skip(interaction: Interaction, reason: Reason) -> None:
    """End the turn as it stands. Its attacks are called off"""
    await propose(interaction, reason, lambda: Alter(Skip()))


@gm.command()
@app_commands.describe(reason=REASON, territory="Which attack, if no battle is open and there are several")
async def cancel(interaction: Interaction, reason: Reason, territory: str = "") -> None:
    """Cancel a battle: the attackers go back, and the losses so far stand"""
    await propose(interaction, reason, lambda: Alter(read_override(f"cancel {territory}")))


@gm.command()
@app_commands.describe(winner="A faction, or a draw", reason=REASON)
@app_commands.choices(winner=[*FACTIONS, Choice(name="Nobody: a draw", value="draw")])
async def declare(interaction: Interaction, winner: str, reason: Reason) -> None:
    """End the war with a winner or a draw, which counts in the records"""
    await propose(interaction, reason, lambda: Alter(read_override(f"declare {winner}")))


@gm.command()
@app_commands.describe(reason=REASON)
async def abort(interaction: Interaction, reason: Reason) -> None:
    """End the war with no result"""
    await propose(interaction, reason, lambda: Alter(Abort()))


@gm.command()
@app_commands.describe(faction="Whose", reason=REASON)
@app_commands.choices(faction=FACTIONS)
async def look(interaction: Interaction, faction: str, reason: Reason) -> None:
    """See a seat's hand, traps and sealed order. The players are told that you did"""
    await propose(interaction, reason, lambda: Look(Faction(faction)))
