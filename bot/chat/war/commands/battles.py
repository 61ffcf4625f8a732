"""/war: battles and ship combat."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import NO_CARDS, Suggestion, bare, card_play, salvo
from bot.chat.war.commands.options import (
    Filling,
    first_factions,
    first_hexes,
    give,
    options,
    plain_command,
    read,
    suggests,
)
from rules import read_order
from rules.core.tree import follow
from rules.war import orders
from rules.war.notation import Words


@app_commands.command()
@app_commands.describe(territory="The contested territory")
@app_commands.autocomplete(territory=suggests(orders.Fight, first_hexes))
async def fight(interaction: Interaction, territory: str) -> None:
    """Open a battle. Ends your movement"""
    await give(interaction, lambda view: orders.Fight(view.faction, read(view, territory, Words.place)))


@app_commands.command()
@app_commands.describe(faction="Whose airship")
@app_commands.autocomplete(faction=suggests(orders.Engage, first_factions))
async def engage(interaction: Interaction, faction: str) -> None:
    """Attack an airship over the same territory as yours. Ends your movement"""
    await give(interaction, lambda view: orders.Engage(view.faction, read(view, faction, Words.other)))


def _salvos(filling: Filling) -> list[Suggestion]:
    return list(map(salvo, options(filling.tree)))


@app_commands.command()
@app_commands.describe(answer="Fire or hold")
@app_commands.autocomplete(answer=suggests(orders.Artillery, _salvos))
async def artillery(interaction: Interaction, answer: str) -> None:
    """As a battle opens: fire Nordic's artillery, or hold it"""
    await give(interaction, lambda view: read_order(view.faction, f"artillery {bare(answer)}"))


def _powers(filling: Filling) -> list[Suggestion]:
    return [(power, f"leaves you {filling.view.army.power - power}") for power in options(filling.tree)]


def _plays(filling: Filling) -> list[Suggestion]:
    return list(map(card_play, options(follow(filling.tree, 0))))


def _cards(words: Words) -> tuple[int, ...]:
    cards = []
    words.skip(NO_CARDS, "0")
    while words.more():
        cards.append(words.number("a card's value"))
        words.skip("+")
    return tuple(sorted(cards))


@app_commands.command()
@app_commands.describe(power="The power to spend", cards="The values of the cards to add, such as 2 5")
@app_commands.autocomplete(power=suggests(orders.Bid, _powers), cards=suggests(orders.Bid, _plays))
async def bid(interaction: Interaction, power: int, cards: str = NO_CARDS) -> None:
    """Seal your bid for this round of a battle. It cannot be changed"""
    await give(interaction, lambda view: orders.Bid(view.faction, power, read(view, cards, _cards)))


COMMANDS: list[Command] = [
    fight,
    engage,
    artillery,
    bid,
    plain_command(orders.Press, "As the attacker: fight another round"),
    plain_command(orders.Retreat, "As the attacker: take your units back where they came from"),
]
