"""Handle truce offers and stalemate votes for the computer's seats, and those whose holder is absent or new."""

from collections.abc import Sequence

from bot.computer.war.diplomacy.talks import Talks
from bot.games.session.session import GameSession
from bot.store.log import Source, Step
from bot.store.outbox import Kind
from rules import Faction, Order, PublicView
from rules.war import orders
from rules.war.events import Event, Moved, Overridden, TruceOffered, TurnBegan, Voted
from rules.war.state import Offer, Phase

_VOTE = "draw vote"
_INVITATIONS = (TruceOffered, Voted, TurnBegan, Overridden)


def is_open(public: PublicView) -> bool:
    """Say whether there is an offer or a vote to answer."""
    return public.phase is Phase.WAR and bool(public.offers or public.votes)


def talks_of(session: GameSession) -> Talks:
    return Talks(frozenset(session.people()), session.data.talks)


def note_negotiation(session: GameSession, order: Order) -> None:
    session.data.talks = dict(talks_of(session).after(order, session.public).rounds)


def negotiators(session: GameSession) -> list[Faction]:
    """List the seats of the computer's own that have something to answer, or may open talks."""
    own = [one for one in session.status.in_play if session.data.seats[one].computer]
    if not own or is_open(session.public):
        return own
    return [one for one in own if one is talks_of(session).proposer(session.public)]


def invites_negotiation(session: GameSession) -> bool:
    """Say whether such a seat has cause to think again. While its own offer stands, any move may spoil that."""
    if not (seats := negotiators(session)):
        return False
    causes = (*_INVITATIONS, Moved) if any(offer.by in seats for offer in session.public.offers) else _INVITATIONS
    return any(isinstance(event, causes) for step in session.steps for event in step.outcome.events)


async def answer_for_absent(session: GameSession) -> bool:
    """Give one answer for a minded seat, and say whether one was due."""
    before = session.step
    if is_open(session.public) and (order := _answer_for_absent(session)):
        await session.play(order, Source.COMPUTER)
    return session.step > before


def _answer_for_absent(session: GameSession) -> Order | None:
    """Bind no absent owner to a truce, and for them never block a draw that all the people want."""
    public, people = session.public, session.people()
    minded = [one for one in session.status.in_play if one not in people and not session.data.seats[one].computer]
    for offer in public.offers:
        if offer.to in minded:
            return orders.DeclineTruce(offer.to, offer.by)
    if people and set(people) <= set(public.votes):
        return next((orders.Vote(one, agree=True) for one in minded if one not in public.votes), None)
    return None


async def withdraw_consent(session: GameSession, faction: Faction) -> None:
    """Withdraw the seat's open offers and its vote. A truce that is in force stays."""
    for offer in session.public.offers:
        if offer.by is faction:
            await session.play(orders.WithdrawTruce(faction, offer.to), Source.COMPUTER)
    if faction in session.public.votes:
        await session.play(orders.Vote(faction, agree=False), Source.COMPUTER)
        session.announce(Kind.DIPLOMACY)


def is_announced(step: Step) -> bool:
    """Say whether a diplomatic order gets a post. Of the computer's votes, only one that proposes a draw does."""
    return bool(step.effects.addressed) or not (isinstance(step.order, orders.Vote) and step.source is Source.COMPUTER)


def subjects_asked(events: Sequence[Event]) -> tuple[str, ...]:
    """Name the offer or the vote that a step's post asks about, so that its buttons can go once that is answered."""
    match events:
        case [TruceOffered(offer)]:
            return (_subject(offer),)
        case [Voted()]:
            return (_VOTE,)
    return ()


def subjects_open(public: PublicView) -> set[str]:
    return {*map(_subject, public.offers), *([_VOTE] if public.votes else [])}


def _subject(offer: Offer) -> str:
    return f"truce {offer.by} {offer.to}"
