"""/war: truces and the vote for a stalemate."""

from collections.abc import Iterator

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.ordering import give, read, war, yes_or_no
from bot.chat.interactions.options import Form, Suggestion, first_factions, options, suggests
from bot.chat.war.words.position import about
from rules.core.tree import Several, follow
from rules.war import orders
from rules.war.notation.words import Words

truce = app_commands.Group(name="truce", description="Offer a truce, or answer an offer", parent=war)


def _votes(form: Form) -> list[Suggestion]:
    return [("yes", "vote for a draw") if agree else ("no", "withdraw your vote") for agree in options(form.tree)]


@war.command()
@app_commands.describe(vote="Yes, or no to withdraw your vote")
@app_commands.autocomplete(vote=suggests(orders.Vote, _votes))
async def stalemate(interaction: Interaction, vote: str) -> None:
    """Vote for a draw. It takes every faction that is still in the war"""
    await give(interaction, lambda view: orders.Vote(view.faction, read(view, vote, yes_or_no)))


def _territories(form: Form) -> Iterator[Suggestion]:
    """What has been typed, and that with one more territory: first those that the two parties control."""
    other = form.given("faction", Words.other)
    question = follow(form.tree, other)
    words = form.typed.upper().replace(",", " ").split()
    begun = words.pop() if words and len(words[-1]) < 2 else ""
    if not isinstance(question, Several) or len(set(words).intersection(question.territories)) < len(words):
        return
    if words and not begun:
        yield " ".join(words), ""
    parties, control = (form.view.faction, other), form.view.public.control
    for place in sorted(question.territories, key=lambda place: control.get(place) not in parties):
        if place not in words and place.startswith(begun):
            yield " ".join([*words, place]), about(form.view, place)


@truce.command()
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
    interaction: Interaction, faction: str, territories: str, rounds: app_commands.Range[int, 1, 10]
) -> None:
    """Offer a truce that the referee enforces"""
    await give(
        interaction,
        lambda view: orders.OfferTruce(
            view.faction, read(view, faction, Words.other), read(view, territories, Words.places), rounds
        ),
    )


def _add_answer(kind: type[orders.AcceptTruce | orders.DeclineTruce | orders.WithdrawTruce], description: str) -> None:
    @truce.command(name=kind.verb.removeprefix("truce "), description=description)
    @app_commands.describe(faction="The other party")
    @app_commands.autocomplete(faction=suggests(kind, first_factions))
    async def command(interaction: Interaction, faction: str) -> None:
        await give(interaction, lambda view: kind(view.faction, read(view, faction, Words.other)))


_add_answer(orders.AcceptTruce, "Accept a truce that was offered to you")
_add_answer(orders.DeclineTruce, "Decline a truce that was offered to you")
_add_answer(orders.WithdrawTruce, "Withdraw a truce that you offered")
