"""Take orders back, and return a game to an earlier step."""

from dataclasses import dataclass, replace

from bot.games.errors import GameError, StaleError
from bot.games.session.session import GameSession
from bot.games.session.state import SessionState, UndoRequest
from bot.games.session.transactions import GameTransactions
from bot.store.faults import DamagedError
from bot.store.games import Place
from bot.store.log import GameLog, Link, Snapshot, Source
from bot.store.outbox import Kind, Mention, OutboxEntry
from rules.core.errors import OrderError
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.overrides.notation import MODERATOR

# Go back to an earlier step. The log is never cut: the old position is appended as a new step.


def written(link: Link) -> str | None:
    """Write the step as a line of a file's orders. An opening has none, nor has an undo that left the deck alone."""
    return (
        f"{link.faction or MODERATOR}: {link.notation}" if link.source is not Source.START and link.notation else None
    )


async def snapshot_after(log: GameLog, line: list[Link]) -> Snapshot:
    """Load the position at the end of a line. One that was thinned out or damaged is replayed from an earlier one."""
    for index in reversed(range(len(line))):
        try:
            return _replayed(await log.snapshot(line[index].number), line[index + 1 :])
        except DamagedError:
            if line[index].source is Source.START:
                break
        except OrderError:
            break
    raise GameError("That position is no longer stored, and cannot be rebuilt. Choose the start of a turn.")


def _replayed(snapshot: Snapshot, links: list[Link]) -> Snapshot:
    engine, state = snapshot.engine, snapshot.state
    for link in links:
        if link.notation and link.faction:
            state = engine.apply(state, engine.read_order(link.faction, link.notation)).state
        elif link.notation:
            state = engine.overrule(state, engine.read_override(link.notation)).state
    return Snapshot(links[-1].number, engine, state) if links else snapshot


async def go_back(session: GameSession, target: int, source: Source, *, reshuffle: bool) -> None:
    """Restore the position after a step. `reshuffle` renews the luck and the sealed orders, so no foresight is left."""
    line = await session.log.line_to(target)
    earlier, notation = await snapshot_after(session.log, line), None
    if reshuffle and not earlier.status.over:
        engine = earlier.engine
        shuffle = engine.reshuffle(session.new_seed())
        earlier = replace(earlier, state=engine.overrule(earlier.state, shuffle).state)
        notation = engine.write_override(shuffle)
    await session.log.let_stand(line, by=session.step + 1)
    await session.restore(earlier, source, notation)


async def resume(session: GameSession, *, announced: bool = True) -> None:
    """Go on from a restored position: drop earlier holders' consent, show its battle, and play what it forces."""
    restored = session.steps[-1].follows or 0
    for faction in () if session.status.over else session.status.in_play:
        if restored <= session.data.seats[faction].held_since:
            await session.half.withdraw_consent(session, faction)
    if announced:
        session.show_battle()
    if order := session.engine.forced(session.state):
        await session.play(order, Source.FORCED)


# Take orders back: freely while nobody has learned or done anything since, and otherwise by consent.

_NO_OBSTACLE = (Source.FORCED, Source.UNDO, Source.PRIVATE)


@dataclass(frozen=True)
class Undoable:
    """A seat's last order. Taking it back also takes back the `later` orders."""

    first: int
    notation: str
    later: int
    obstacle: str | None  # why it needs consent
    happened: tuple[Event, ...]  # the public events of it and of all since


async def undoable(log: GameLog, step: int, data: SessionState, faction: Faction) -> Undoable | None:
    """Find the seat's last order, unless an override or the opening of a half has come since."""
    entries = await log.from_last_order_of(step, faction)
    if not entries or any(entry.source in (Source.MODERATOR, Source.START) for entry in entries):
        return None
    own, later = entries[0], [entry for entry in entries[1:] if entry.source not in _NO_OBSTACLE]
    happened = tuple(event for entry in entries for event in entry.events)
    obstacles = {
        "other orders have followed it": bool(later),
        "something hidden was revealed or drawn": any(event.reveals for event in happened),
        "a sealed order or an opened battle is final": any(event.final for event in happened),
        "the time that you had left has run out since": not data.seats[faction].has_time_to_undo(
            own.number, data.clock_time
        ),
    }
    obstacle = next((reason for reason, holds in obstacles.items() if holds), None)
    return Undoable(own.number, own.notation or "", len(later), obstacle, happened)


class Undoing:
    """Takes orders back, and collects the consent for it. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def take_back(
        self, place: Place, user_id: int, step_id: int | None, *, ask: bool, order_id: int | None = None
    ) -> tuple[Undoable, bool]:
        """Undo the seat's last order if it is free, or else `ask` for consent. Also says whether it is undone.

        A button names the step or the order that it was made for. The order's id outlasts the computer's turns.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction, data = session.actor, session.data
            assert faction is not None
            if step_id not in (None, data.id_of_step(session.step)):
                raise StaleError
            if order_id not in (None, data.undo_ids.get(faction, 0)):
                raise StaleError
            if (last := await undoable(session.log, session.step, data, faction)) is None:
                raise GameError(await _why_nothing_to_undo(session, faction))
            if last.obstacle is None:
                data.seats[faction].charge_undo(last.first, data.clock_time, session.schedule_of(faction))
                known = data.known_step is None or data.known_step >= last.first
                await _rewind(session, faction, last.first, announced=known, agreed=False)
            elif ask or _is_solo(session):
                await _ask(session, faction, last)
        return last, bool(session.steps)

    async def answer(self, place: Place, user_id: int, request_id: int, *, agree: bool) -> None:
        """Agree to the open request, or refuse it."""
        async with self._transactions.for_player(place, user_id) as session:
            request, faction = session.data.undo, session.actor
            if request is None or request.id != request_id:
                raise StaleError
            if faction is None or faction not in (*session.people(), request.faction):
                raise GameError("Only the people who are playing are asked.")
            if agree:
                request.agreed.append(faction)
                await settle_request(session)
            else:
                session.data.undo = None
                session.announce(Kind.UNDO_REFUSED, faction, 0, *{request.faction} - {faction})


async def _why_nothing_to_undo(session: GameSession, faction: Faction) -> str:
    if any(entry.source is Source.START for entry in await session.log.from_last_order_of(session.step, faction)):
        return "The first half is over and scored, so no order of it can be taken back. Only a moderator can rewind it."
    return "You have given no order that could be taken back. An override stands, and so does all before it."


async def _ask(session: GameSession, faction: Faction, last: Undoable) -> None:
    if (standing := session.data.undo) is not None:
        if standing.faction is faction:
            return
        raise GameError(f"{standing.faction.label} has already asked for an undo. Answer that first.")
    request = session.data.undo = UndoRequest(id=session.data.new_id(), faction=faction, first=last.first)
    if others := [other for other in session.people() if other is not faction]:
        session.posts.append(
            OutboxEntry(Kind.UNDO_ASKED, session.step, tuple(map(Mention, others)), faction, request=request.id)
        )
    await settle_request(session)


async def settle_request(session: GameSession) -> None:
    """Go back once every other person who is playing has agreed."""
    request, people = session.data.undo, set(session.people())
    if request is not None and people and people <= {request.faction, *request.agreed}:
        await _rewind(session, request.faction, request.first, announced=True, agreed=True)


async def _rewind(session: GameSession, faction: Faction, first: int, *, announced: bool, agreed: bool) -> None:
    """Restore the position before step `first`, and invalidate the buttons of all who knew of it."""
    since = await session.log.from_last_order_of(session.step, faction)
    seen = any(entry.source is Source.UNDO and entry.notation for entry in since)  # the old deck, before that shuffle
    await go_back(session, first - 1, Source.UNDO, reshuffle=agreed or seen)
    for owner, seat in session.data.seats.items():
        if announced or owner is faction:
            session.close_decision(owner)
        if agreed:
            seat.budgets, seat.stops = {}, []
            session.drop_battle_plans(owner)
    if announced:
        session.announce(Kind.REWOUND if agreed and not _is_solo(session) else Kind.UNDONE, faction)
    await resume(session, announced=announced)
    for entry in since:
        if entry.source is Source.PRIVATE and entry.faction and entry.notation:
            await session.play(session.engine.read_order(entry.faction, entry.notation), Source.PRIVATE)


def _is_solo(session: GameSession) -> bool:
    return session.data.solo and len(session.game.seats) == 1
