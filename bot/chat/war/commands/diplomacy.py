"""/war: truces and the vote for a stalemate."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command, group
from bot.chat.interactions.options import Suggestion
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
from bot.chat.war.words.position import about
from rules.core.tree import Several, follow
from rules.war import orders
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
    """Suggest what is typed with one more territory, first those that the two parties control."""
    other = filling.given("faction", Words.other)
    question = follow(filling.tree, other)
    words = filling.typed.upper().replace(",", " ").split()
    begun = words.pop() if words and len(words[-1]) < 2 else ""
    if not isinstance(question, Several) or len(set(words).intersection(question.territories)) < len(words):
        return
    if words and not begun:
        yield " ".join(words), ""
    parties, control = (filling.view.faction, other), filling.view.public.control
    for place in sorted(question.territories, key=lambda place: control.get(place) not in parties):
        if place not in words and place.startswith(begun):
            yield " ".join([*words, place]), about(filling.view, place)


@app_commands.command()
@app_commands.describe(
    faction="The other party",
    territories="Those that it covers, such as B7 C6",
    rounds="How many rounds it runs after the one in which it is accepted",
)
@app_commands.autocomplete(
    faction=suggests(orders.OfferTruce, first_factions),
    territories=suggests(orders.OfferTruce, _territories, sifted=True),
)
async def offer(
    interaction: Interaction, faction: str, territories: str, rounds: app_commands.Range[int, ROUNDS[0], ROUNDS[-1]]
) -> None:
    """Offer a truce that the referee enforces"""
    await give(
        interaction,
        lambda view: orders.OfferTruce(
            view.faction, read(view, faction, Words.other), read(view, territories, Words.places), rounds
        ),
    )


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
