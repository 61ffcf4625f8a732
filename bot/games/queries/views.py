"""Show a person their games. No state leaves here: only the public view, and that of their own seat."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.games.clock.holds import due_from, is_standing
from bot.games.play.complaints import Dispute, read_dispute
from bot.games.play.seats import seats_open_to
from bot.games.play.undo import Undoable, in_time, undoable
from bot.games.queries.moments import in_public
from bot.games.session.state import Seat, SessionState, UndoRequest
from bot.games.session.transactions import GameTransactions, check_begun, find, seat_held
from bot.store import games, log, timers
from bot.store.database import Connection
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Place, Status
from bot.store.log import Source
from bot.store.timers import Alarm, Timers
from rules import Faction, PublicView, SeatView, public_view, seat_view
from rules.core import engine as engine_types
from rules.war.engine import WAR

_MOST_ROUNDS_RECAPPED = 4


@dataclass(frozen=True)
class PlayerView:
    """A game as one person sees it. `view`, `seat` and `undo` are None for an onlooker."""

    game: Game
    public: PublicView
    step: int
    now: int
    pace: int | None
    deadlines: dict[Faction, int | None]  # None while a fault keeps the seat's clock from running
    minded: set[Faction]
    away: dict[Faction, int]
    paused: bool
    pause_votes: list[Faction]
    asleep: bool
    request: UndoRequest | None
    open_seats: list[Faction]
    view: SeatView | None
    seat: Seat | None
    undo: Undoable | None
    solo: bool = False
    dispute: Dispute | None = None
    complained: bool = False  # the dispute holds a complaint of theirs
    step_id: int = 0  # for a button that is made for this very step
    undo_id: int = 0  # for a button that takes back the seat's last order
    requested: Undoable | None = None  # what `request` would take back
    engine: str = "war"

    @property
    def status(self) -> engine_types.Status:
        return WAR.status(self.public)

    @property
    def playing(self) -> Faction | None:
        """The person's faction, unless it is out."""
        return self.view.faction if self.view and self.view.faction in self.public.survivors() else None


@dataclass(frozen=True)
class Listing:
    """One line in the list of a person's games."""

    game: Game
    faction: Faction | None
    waiting: bool  # for them
    deadline: int | None
    minded: bool
    paused: bool
    out: bool


@dataclass(frozen=True)
class TakenBack:
    """One undo or rewind. `orders` are those that it took back, oldest first and without their secrets."""

    by_moderator: bool
    orders: tuple[tuple[Faction, str], ...]


@dataclass(frozen=True)
class Recap:
    """The steps that stand and the undos between them, in order. `cut` says that older ones were left out."""

    items: list[log.Entry | TakenBack]  # an entry has no notation, and only the reader's own whispers
    cut: bool


class GameQueries:
    """Read games as one person may see them. Each method raises `GameError` if there is no such game or seat."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def game(self, place: Place, user_id: int) -> Game:
        return await find(self._transactions.database.reader, place, user_id)

    async def game_id(self, guild_id: int, channel_id: int) -> int | None:
        game = await games.at(self._transactions.database.reader, Place(guild_id, channel_id))
        return game.id if game else None

    async def seat_view(self, place: Place, user_id: int) -> SeatView:
        check_begun(game := await self.game(place, user_id))
        return seat_view((await log.latest(self._transactions.database.reader, game.id))[1], seat_held(game, user_id))

    async def player_view(self, place: Place, user_id: int) -> PlayerView:
        """Read the game at one moment, so that the decision's id is the one for this very position."""
        async with self._transactions.database.reading() as db:
            check_begun(game := await find(db, place, user_id))
            step, state = await log.latest(db, game.id)
            books, due = (
                SessionState.model_validate_json(await games.books(db, game.id)),
                await timers.of_game(db, game.id),
            )
            faction = game.seat_of(user_id)
            last = await undoable(db, game.id, step, faction) if faction and game.is_open else None
            requested = await undoable(db, game.id, step, books.undo.faction) if books.undo else None
            dispute = await read_dispute(db, game.id, books.complaints)
        public, now = public_view(state), self._transactions.now()
        minded = {one for one in books.seats if books.is_minded(one, game)}
        return PlayerView(
            game=game,
            public=public,
            step=step,
            now=now,
            pace=books.pace,
            deadlines=self._deadlines(due),
            minded=minded,
            away={one: seat.away_until for one, seat in books.seats.items() if seat.away_until > now},
            paused=books.paused,
            pause_votes=books.pause_votes,
            asleep=books.asleep,
            request=books.undo,
            open_seats=seats_open_to(game, public, books, user_id) if game.is_open else [],
            view=seat_view(state, faction) if faction else None,
            seat=books.seats[faction] if faction else None,
            undo=in_time(last, books, faction) if last and faction else None,
            solo=books.solo and len(game.seats) == 1,
            step_id=books.id_of_step(step),
            undo_id=books.undo_ids.get(faction, 0) if faction else 0,
            requested=requested,
            dispute=dispute,
            complained=bool(dispute and dispute.made_by(user_id)),
        )

    view, desk = seat_view, player_view

    def _deadlines(self, due: Timers) -> dict[Faction, int | None]:
        now, unwritable = self._transactions.now(), self._transactions.downtime.unwritable
        return {
            faction: None if unwritable or is_standing(timer, now) else due_from(timer, now)
            for (faction, alarm), timer in due.items()
            if alarm is Alarm.DEADLINE
        }

    async def mark_read(self, seen: PlayerView) -> None:
        """Delete the notices that this view has shown. If that cannot be stored, they are shown again."""
        if seen.view and seen.seat and seen.seat.notices:
            with suppress(UnavailableError):
                async with self._transactions.database.transaction() as db:
                    books = SessionState.model_validate_json(await games.books(db, seen.game.id))
                    del books.seats[seen.view.faction].notices[: len(seen.seat.notices)]
                    await games.set_books(db, seen.game.id, books.model_dump_json())

    async def recap(self, seen: PlayerView) -> Recap:
        """Read what has happened since the person's last turn, or for one who does not play, the last round."""
        turns = len(seen.public.survivors()) * (_MOST_ROUNDS_RECAPPED if seen.playing else 1)
        async with self._transactions.database.reading() as db:
            return await _read_recap(db, seen.game.id, seen.step, seen.playing, turns)

    async def listings(self, user_id: int) -> list[Listing]:
        """List a person's open games: those that wait for them first, the nearest deadline at the top."""
        found = [
            await self._listing(one, user_id)
            for one in await games.open_for(self._transactions.database.reader, user_id)
        ]
        return sorted(found, key=lambda one: (not one.waiting, one.deadline is None, one.deadline or 0))

    async def _listing(self, game_id: int, user_id: int) -> Listing:
        db = self._transactions.database.reader
        game, books = await games.by_id(db, game_id), SessionState.model_validate_json(await games.books(db, game_id))
        assert game is not None
        faction = game.seat_of(user_id)
        seat = books.seats.get(faction, Seat()) if faction else Seat()
        public = None
        with suppress(DamagedError):  # one such game must not hide the others
            public = public_view((await log.latest(db, game_id))[1]) if game.status is Status.RUNNING else None
        owes = bool(seat.decision) and not (seat.plan and public and public.battle)
        asked = public is not None and any(offer.to is faction for offer in public.offers)
        deadline = self._deadlines(await timers.of_game(db, game_id)).get(faction) if faction and owes else None
        return Listing(
            game,
            faction,
            waiting=(owes or asked) and not seat.minded,
            deadline=deadline,
            minded=seat.minded,
            paused=books.paused,
            out=public is not None and faction is not None and faction not in public.survivors(),
        )


async def _read_recap(db: Connection, game_id: int, step: int, reader: Faction | None, most_turns: int) -> Recap:
    """Read all since the last turn that the reader ended in person, but no more than `most_turns` turns.

    A turn that was queued, planned or left to the computer does not count, since its player saw nothing of it.
    """
    oldest = await log.end_of_earlier_turn(db, game_id, step, most_turns)
    seen = await log.end_of_own_turn(db, game_id, step, reader) if reader else oldest
    after = max(oldest, seen)
    items: dict[int, log.Entry | TakenBack] = {
        entry.number: replace(
            entry, notation=None, whispers=tuple(one for one in entry.whispers if one.faction is reader)
        )
        for entry in await log.after(db, game_id, step, after)
    }
    for number, source in await log.undos_after(db, game_id, step, after):
        gone = await log.taken_back_by(db, game_id, number)
        given = [one for one in gone if one.source is not Source.FORCED]
        orders = tuple((one.faction, in_public(one.notation)) for one in given if one.faction and one.notation)
        items[number] = TakenBack(source is Source.MODERATOR, orders)
    return Recap([items[number] for number in sorted(items)], cut=seen < oldest)
