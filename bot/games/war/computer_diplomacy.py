"""The computer's answers to truces and votes, and the end of a war in which only it is left."""

import asyncio
import logging

from bot.computer.players import Level, PlayerError, negotiate
from bot.computer.war import diplomacy
from bot.games.session.session import GameSession
from bot.store.log import Source
from rules import Order, seat_view
from rules.war import events, orders
from rules.war.ending.victory import leader
from rules.war.overrides.kinds import Declare
from rules.war.state import Phase

log = logging.getLogger(__name__)

_PROMPTS = (events.TruceOffered, events.Voted, events.TurnBegan, events.Overridden)


async def answer_for_computers(session: GameSession) -> bool:
    """Gives one answer, if any is due."""
    if session.public.phase is not Phase.WAR or not (session.public.offers or session.public.votes):
        return False
    before = session.step
    if order := _minders_answer(session) or await _computers_answer(session):
        await session.play(order, Source.COMPUTER)
    return session.step > before


def _minders_answer(session: GameSession) -> Order | None:
    """The computer binds no absent owner to a truce, and for them never blocks a draw that all the people want."""
    public, people = session.public, session.people()
    minded = [one for one in public.survivors() if one not in people and not session.books.seats[one].computer]
    for offer in public.offers:
        if offer.to in minded:
            return orders.DeclineTruce(offer.to, offer.by)
    if people and set(people) <= set(public.votes):
        return next((orders.Vote(one, agree=True) for one in minded if one not in public.votes), None)
    return None


async def _computers_answer(session: GameSession) -> Order | None:
    """In a seat of its own it answers as suits it."""
    if not any(isinstance(event, _PROMPTS) for step in session.steps for event in step.outcome.events):
        return None
    for faction in session.public.survivors():
        if (seat := session.books.seats[faction]).computer:
            view = seat_view(session.state, faction)
            try:
                order = await asyncio.to_thread(negotiate, Level(seat.level), view, session.new_seed())
            except PlayerError as error:
                log.error("Game %s: %s", session.game.id, error)
                order = diplomacy.refusal(view)
            if order:
                return order
    return None


async def end_without_people(session: GameSession) -> None:
    """Once the last person's faction is out nobody could come back, so the computer that leads on points wins."""
    public, seats = session.public, session.books.seats
    if session.steps and public.result is None and all(seats[one].computer for one in public.survivors()):
        await session.overrule(Declare(leader(public)), Source.COMPUTER)
