"""Withdraw what a seat's last holder agreed to or asked for, so that it does not bind the next."""

from bot.games.sitting import GameSession
from bot.store.log import Source
from bot.store.outbox import Kind
from rules import Faction
from rules.war import orders


async def withdraw_consent(session: GameSession, faction: Faction) -> None:
    """Drop the seat's votes, its part in a request to undo, and its open offers. A truce that is in force stays."""
    books = session.books
    books.pause_votes = [one for one in books.pause_votes if one is not faction]
    if books.undo and books.undo.faction is faction:
        books.undo = None
    elif books.undo:
        books.undo.agreed = [one for one in books.undo.agreed if one is not faction]
    await _withdraw_diplomacy(session, faction)


async def _withdraw_diplomacy(session: GameSession, faction: Faction) -> None:
    """These are part of the war, so it takes orders. The computer's votes get no post unless one is asked for."""
    for offer in session.public.offers:
        if offer.by is faction:
            await session.play(orders.WithdrawTruce(faction, offer.to), Source.COMPUTER)
    if faction in session.public.votes:
        await session.play(orders.Vote(faction, agree=False), Source.COMPUTER)
        session.announce(Kind.DIPLOMACY)
