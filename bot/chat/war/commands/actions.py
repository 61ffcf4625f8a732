"""/war: mobilization, and the actions that are a whole turn."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import Suggestion, bare
from bot.chat.war.commands.options import Filling, first_hexes, give, hexes, options, plain_command, read, suggests
from bot.chat.war.words.position import about
from rules import read_order
from rules.core.phrases import count
from rules.core.tree import Spread, follow
from rules.war import orders
from rules.war.actions import BOLSTER_COST, PRODUCE_COST, PRODUCE_DIVISIONS, bolster_gain
from rules.war.notation import Words, write_placement
from rules.war.orders import Placement
from rules.war.placement import evenly

_PLACEMENT = "Territories and counts, such as D7=3 E4=2"


def _gifts(filling: Filling) -> list[Suggestion]:
    return hexes(filling.view, options(follow(filling.tree, filling.given("gate", Words.place))))


@app_commands.command()
@app_commands.describe(gate="Your gate", territory="Your territory to give for it, if you have any")
@app_commands.rename(territory="give")
@app_commands.autocomplete(gate=suggests(orders.Exchange, first_hexes), territory=suggests(orders.Exchange, _gifts))
async def exchange(interaction: Interaction, gate: str, territory: str | None = None) -> None:
    """Before the war: take back a gate that another faction holds"""
    await give(
        interaction,
        lambda view: orders.Exchange(
            view.faction, read(view, gate, Words.place), read(view, territory, Words.place) if territory else None
        ),
    )


def _placements(filling: Filling) -> Iterator[Suggestion]:
    """Suggest whole placements that go on from what is typed, with all the rest on one more territory."""
    assert isinstance(filling.tree, Spread)
    land, total = filling.tree.territories, filling.tree.total
    placed, begun = _typed_so_far(filling)
    named, rest = [place for place, _ in placed], total - sum(divisions for _, divisions in placed)
    if rest < 0 or len(set(named)) < len(named) or not set(named) <= set(land):
        return
    if not rest:
        yield write_placement(placed), f"all {total}"
        return
    gates = [gate for gate in filling.view.public.gates(filling.view.faction) if gate in land]
    if not placed and not begun and 1 < len(gates) <= total:
        yield write_placement(evenly(gates, total)), "evenly over your gates"
    for place in land:
        if place not in named and place.startswith(begun):
            yield write_placement((*placed, (place, rest))), about(filling.view, place)


def _typed_so_far(filling: Filling) -> tuple[Placement, str]:
    """Split what is typed into the parts that have their count, and the beginning of one more territory."""
    *parts, last = filling.typed.upper().replace(",", " ").replace(":", "=").split() or [""]
    if last.rstrip("=") != last or (len(last) <= 2 and not last.isdigit()):
        return (read(filling.view, " ".join(parts), Words.placement) if parts else ()), last.rstrip("=")
    return read(filling.view, filling.typed, Words.placement), ""


@app_commands.command()
@app_commands.describe(placement=_PLACEMENT)
@app_commands.autocomplete(placement=suggests(orders.Deploy, _placements, sifted=True))
async def deploy(interaction: Interaction, placement: str) -> None:
    """Before the war: place your whole deployment pool, in secret and for good"""
    await give(interaction, lambda view: orders.Deploy(view.faction, read(view, placement, Words.placement)))


@app_commands.command(
    description=f"Pay {PRODUCE_COST} coins and place {PRODUCE_DIVISIONS} new divisions. Ends your turn"
)
@app_commands.describe(placement=_PLACEMENT)
@app_commands.autocomplete(placement=suggests(orders.Produce, _placements, sifted=True))
async def produce(interaction: Interaction, placement: str) -> None:
    await give(interaction, lambda view: orders.Produce(view.faction, read(view, placement, Words.placement)))


def _gains(filling: Filling) -> Iterator[Suggestion]:
    for gain in options(filling.tree):
        amount = bolster_gain(filling.view.army, gain)
        yield gain, f"gain up to {amount}" if gain == "power" else f"draw {count(amount, 'card')}"


@app_commands.command(description=f"Pay {BOLSTER_COST} coin for power or combat cards. Ends your turn")
@app_commands.describe(gain="Power or cards")
@app_commands.autocomplete(gain=suggests(orders.Bolster, _gains))
async def bolster(interaction: Interaction, gain: str) -> None:
    await give(interaction, lambda view: read_order(view.faction, f"bolster {bare(gain)}"))


@app_commands.command()
async def resign(interaction: Interaction) -> None:
    """Leave the war for good, in place of your action. You are asked to confirm"""
    await give(interaction, lambda view: orders.Resign(view.faction))


COMMANDS: list[Command] = [
    exchange,
    deploy,
    produce,
    bolster,
    plain_command(orders.Pass, "Do nothing this turn. Any action is open to you on your next"),
    plain_command(orders.Gain, "Take coins in place of moving, if that house rule is on. Ends your turn"),
    resign,
]
