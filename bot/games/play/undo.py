"""Taking orders back: freely while nobody has learned or done anything since, and otherwise by consent."""

from dataclasses import dataclass, replace

from bot.games.errors import GameError, StaleError
from bot.games.play.rewinding import go_back, play_forced
from bot.games.session.deadlines import schedule_of
from bot.games.session.session import GameSession
from bot.games.session.state import SessionState, UndoRequest
from bot.games.session.transactions import GameTransactions
from bot.games.session.upkeep import charge_undo, drop_queued, has_time_to_undo
from bot.store import log
from bot.store.database import Connection
from bot.store.games import Place
from bot.store.log import Source
from bot.store.outbox import Kind, Mention, OutboxEntry
from rules import Faction
from rules.war import events
from rules.war.decisions import MOVES
from rules.war.events import Event
from rules.war.orders import Raze

_FINAL = (events.Sealed, events.BattleOpened, events.ShipsEngaged)
_UNPOSTED = {Raze.verb, *(kind.verb for kind in MOVES)}


@dataclass(frozen=True)
class Undoable:
    """A seat's last order. Taking it back also takes back the `later` orders."""

    first: int
    notation: str
    later: int
    obstacle: str | None  # why it needs consent
    happened: tuple[Event, ...]  # the public events of it and of all since


async def undoable(db: Connection, game_id: int, step: int, faction: Faction) -> Undoable | None:
    entries = await log.from_last_order_of(db, game_id, step, faction)
    if not entries or any(entry.source is Source.MODERATOR for entry in entries):
        return None
    own, later = entries[0], [entry for entry in entries[1:] if entry.source not in (Source.FORCED, Source.UNDO)]
    happened = [event for entry in entries for event in entry.events]
    return Undoable(own.number, own.notation or "", len(later), _obstacle(bool(later), happened), tuple(happened))


def in_time(last: Undoable, books: SessionState, faction: Faction) -> Undoable:
    """Add the clock's obstacle: an undo is free only while the seat's own time would not have run out."""
    if last.obstacle or has_time_to_undo(books, faction, last.first):
        return last
    return replace(last, obstacle="the time that you had left has run out since")


def _was_posted(books: SessionState, last: Undoable) -> bool:
    """Whether the channel has heard of the order: by a post of its own, or on a map that was posted since."""
    mapped = books.mapped_step is None or books.mapped_step >= last.first
    return mapped or last.notation.split()[0] not in _UNPOSTED


def _obstacle(followed: bool, happened: list[Event]) -> str | None:
    if followed:
        return "other orders have followed it"
    if any(event.reveals for event in happened):
        return "something hidden was revealed or drawn"
    return "a sealed order or an opened battle is final" if any(isinstance(one, _FINAL) for one in happened) else None


class Undoing:
    """Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def take_back(
        self, place: Place, user_id: int, step_id: int | None, *, ask: bool, order_id: int | None = None
    ) -> tuple[Undoable, bool]:
        """Undo the seat's last order if it is free, or else `ask` for consent. Also says whether it is undone.

        A button names the step or the order that it was made for. The order's id outlasts the computer's turns.
        """
        async with self._transactions.at(place, user_id) as session:
            faction = session.actor
            assert faction is not None
            if step_id not in (None, session.books.id_of_step(session.step)):
                raise StaleError
            if order_id not in (None, session.books.undo_ids.get(faction, 0)):
                raise StaleError
            if (last := await undoable(session.db, session.game.id, session.step, faction)) is None:
                raise GameError(
                    "You have given no order that could be taken back. An override stands, and so does all before it."
                )
            if (last := in_time(last, session.books, faction)).obstacle is None:
                charge_undo(session.books, faction, last.first, schedule_of(session, faction))
                await _rewind(session, faction, last.first, told=_was_posted(session.books, last), agreed=False)
            elif ask or _alone(session):
                await _ask(session, faction, last)
        return last, bool(session.steps)

    async def answer(self, place: Place, user_id: int, request_id: int, *, agree: bool) -> None:
        async with self._transactions.at(place, user_id) as session:
            request, faction = session.books.undo, session.actor
            if request is None or request.id != request_id:
                raise StaleError
            if faction is None or faction not in (*session.people(), request.faction):
                raise GameError("Only the people who are playing are asked.")
            if agree:
                request.agreed.append(faction)
                await settle_request(session)
            else:
                session.books.undo = None
                session.announce(Kind.UNDO_REFUSED, faction, 0, *{request.faction} - {faction})


async def _ask(session: GameSession, faction: Faction, last: Undoable) -> None:
    if (standing := session.books.undo) is not None:
        if standing.faction is faction:
            return
        raise GameError(f"{standing.faction.label} has already asked for an undo. Answer that first.")
    request = session.books.undo = UndoRequest(id=session.books.new_id(), faction=faction, first=last.first)
    if others := [other for other in session.people() if other is not faction]:
        session.posts.append(
            OutboxEntry(Kind.UNDO_ASKED, session.step, tuple(map(Mention, others)), faction, request=request.id)
        )
    await settle_request(session)


async def settle_request(session: GameSession) -> None:
    """Go back once every other person who is playing has agreed."""
    request, people = session.books.undo, set(session.people())
    if request is not None and people and people <= {request.faction, *request.agreed}:
        await _rewind(session, request.faction, request.first, told=True, agreed=True)


async def _rewind(session: GameSession, faction: Faction, first: int, *, told: bool, agreed: bool) -> None:
    """Every button of before is dead."""
    since = await log.from_last_order_of(session.db, session.game.id, session.step, faction)
    seen = any(entry.source is Source.UNDO and entry.notation for entry in since)  # the old deck, before that shuffle
    await go_back(session, first - 1, Source.UNDO, reshuffle=agreed or seen)
    for owner, seat in session.books.seats.items():
        if told or owner is faction:
            seat.decision, seat.ending = 0, False
        if agreed or owner is faction:
            drop_queued(seat, "an order was taken back")
        if agreed:
            seat.budgets, seat.stops, seat.plan = {}, [], None
    if told:
        session.announce(Kind.REWOUND if agreed and not _alone(session) else Kind.UNDONE, faction)
        if session.public.battle is not None:
            session.announce(Kind.BATTLE)
    await play_forced(session)


def _alone(session: GameSession) -> bool:
    return session.books.solo and len(session.game.seats) == 1
