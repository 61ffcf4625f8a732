"""Withdraw what a seat's last holder agreed to or asked for, so that it does not bind the next."""

from bot.games.sitting import Sitting
from bot.store.log import Source
from bot.store.outbox import Kind
from rules import Faction
from rules.war import orders


async def withdraw_consent(sitting: Sitting, faction: Faction) -> None:
    """Drop the seat's votes, its part in a request to undo, and its open offers. A truce that is in force stays."""
    books = sitting.books
    books.pause_votes = [one for one in books.pause_votes if one is not faction]
    if books.undo and books.undo.faction is faction:
        books.undo = None
    elif books.undo:
        books.undo.agreed = [one for one in books.undo.agreed if one is not faction]
    await _withdraw_diplomacy(sitting, faction)


async def _withdraw_diplomacy(sitting: Sitting, faction: Faction) -> None:
    """These are part of the war, so it takes orders. The computer's votes get no post unless one is asked for."""
    for offer in sitting.public.offers:
        if offer.by is faction:
            await sitting.play(orders.WithdrawTruce(faction, offer.to), Source.COMPUTER)
    if faction in sitting.public.votes:
        await sitting.play(orders.Vote(faction, agree=False), Source.COMPUTER)
        sitting.announce(Kind.DIPLOMACY)
