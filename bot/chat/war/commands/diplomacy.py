"""/war: truces and the vote for a stalemate."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command, group
from bot.chat.interactions.options import Suggestion
from bot.chat.interactions.replies import place_of, privately
from bot.chat.panels.routing import show_route
from bot.chat.presenter import presenter_of
from bot.chat.war.commands.options import (
    Filling,
    first_factions,
    give,
    options,
    plain_command,
    read,
    suggests,
    yes_or_no,
)
from bot.chat.war.screens.truces import draft_route
from bot.chat.war.words.position import about
from bot.chat.war.words.truces import groups
from bot.games.types import GameError
from rules import SeatView, apply
from rules.core.board import FACTORY
from rules.core.tree import Several, follow
from rules.war import orders
from rules.war.lookahead.imagining import blind
from rules.war.notation import Words
from rules.war.truces import ROUNDS


def _votes(filling: Filling) -> list[Suggestion]:
    return [("yes", "vote for a draw") if agree else ("no", "withdraw your vote") for agree in options(filling.tree)]


@app_commands.command()
@app_commands.describe(vote="Yes, or no to withdraw your vote")
@app_commands.autocomplete(vote=suggests(orders.Vote, _votes))
async def stalemate(interaction: Interaction, vote: str) -> None:
    """Vote for a draw. It takes every faction that is still in the war"""
    await give(interaction, lambda view: orders.Vote(view.faction, read(view, vote, yes_or_no)))


def _territories(filling: Filling) -> Iterator[Suggestion]:
    """Suggest what is typed with one more territory, first the two parties' own. Before any, suggest groups."""
    other = filling.given("faction", Words.other)
    question = follow(filling.tree, other)
    words = filling.typed.upper().replace(",", " ").split()
    begun = words.pop() if words and len(words[-1]) < 2 else ""
    if not isinstance(question, Several) or len(set(words).intersection(question.territories)) < len(words):
        return
    if not words and not begun:
        named = groups(filling.view.public, filling.view.faction, other).items()
        yield from ((" ".join(sorted(some)), name.lower()) for name, some in named if len(some) > 1)
    if words and not begun:
        yield " ".join(words), ""
    parties, control = (filling.view.faction, other), filling.view.public.control
    for place in sorted(question.territories, key=lambda place: control.get(place) not in parties):
        if place not in words and place.startswith(begun):
            yield " ".join([*words, place]), about(filling.view, place)


@app_commands.command()
@app_commands.describe(
    faction="The other party",
    territories="Those that it covers, such as B7 C6. Leave it out to choose on a map",
    rounds="How many rounds it runs after the one in which it is accepted",
)
@app_commands.autocomplete(
    faction=suggests(orders.OfferTruce, first_factions),
    territories=suggests(orders.OfferTruce, _territories, sifted=True),
)
async def offer(
    interaction: Interaction,
    faction: str,
    territories: str = "",
    rounds: app_commands.Range[int, ROUNDS[0], ROUNDS[-1]] | None = None,
) -> None:
    """Offer a truce that the referee enforces"""
    if rounds is None or not territories.strip():
        await _open_draft(interaction, faction, territories.strip())
        return
    await give(
        interaction,
        lambda view: orders.OfferTruce(
            view.faction, read(view, faction, Words.other), read(view, territories, Words.places), rounds
        ),
    )


async def _open_draft(interaction: Interaction, faction: str, territories: str) -> None:
    """Show a draft with the terms that were typed, unless the rules would refuse them whatever else is chosen."""
    async with privately(interaction):
        view = await interaction.client.services.queries.seat_view(place_of(interaction), interaction.user.id)
        if not isinstance(view, SeatView):
            raise GameError(presenter_of(interaction.client.frontend.presenters, view).instead_of("truce offer"))
        other, places = read(view, faction, Words.other), read(view, territories, Words.places) if territories else ()
        apply(blind(view.public), orders.OfferTruce(view.faction, other, places or (FACTORY,), ROUNDS[0]))
        await show_route(interaction, draft_route(other, places))


def _answer(kind: type[orders.AcceptTruce | orders.DeclineTruce | orders.WithdrawTruce], description: str) -> Command:
    @app_commands.command(name=kind.verb.removeprefix("truce "), description=description)
    @app_commands.describe(faction="The other party")
    @app_commands.autocomplete(faction=suggests(kind, first_factions))
    async def command(interaction: Interaction, faction: str) -> None:
        await give(interaction, lambda view: kind(view.faction, read(view, faction, Words.other)))

    return command


COMMANDS: list[Command] = [
    stalemate,
    plain_command(orders.Veto, "Say no to a draw, which closes the vote"),
    group(
        "truce",
        "Offer a truce, or answer an offer",
        [
            offer,
            _answer(orders.AcceptTruce, "Accept a truce that was offered to you"),
            _answer(orders.DeclineTruce, "Decline a truce that was offered to you"),
            _answer(orders.WithdrawTruce, "Withdraw a truce that you offered"),
        ],
    ),
]
