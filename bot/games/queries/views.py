"""Show a person their games. No state leaves here: only the public view, and that of their own seat."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bot.games.clock.holds import due_from, is_standing
from bot.games.clock.pace_votes import PaceVote
from bot.games.play.complaints import Dispute, read_dispute
from bot.games.play.seats import seats_open_to
from bot.games.play.undo import Undoable, undoable
from bot.games.queries.unseen import Unseen, read_unseen
from bot.games.session.sketching import Sketch, sketch
from bot.games.session.state import Seat, SessionState, UndoRequest
from bot.games.session.transactions import GameTransactions, check_begun, find, seat_held
from bot.store import games, timers
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Place, Status
from bot.store.log import Entry, GameLog, Source
from bot.store.timers import Alarm, Timers
from rules.core.engine import Opaque
from rules.core.engine import Status as EngineStatus
from rules.core.factions import Faction

_MOST_ROUNDS_RECAPPED = 4


@dataclass(frozen=True)
class PlayerView:
    """A game as one person sees it. `view`, `seat` and `undo` are None for an onlooker.

    `public` and `view` have the types of the engine that `engine` names.
    """

    game: Game
    engine: str
    status: EngineStatus
    public: Opaque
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
    view: Opaque | None
    seat: Seat | None
    undo: Undoable | None
    solo: bool = False
    bid_once: bool = False
    pace_vote: PaceVote | None = None
    pace_vote_ends: int | None = None
    dispute: Dispute | None = None
    paused_by_dispute: bool = False
    complained: bool = False  # the dispute holds a complaint of theirs
    step_id: int = 0  # for a button that is made for this very step
    undo_id: int = 0  # for a button that takes back the seat's last order
    requested: Undoable | None = None  # what `request` would take back
    sketch: Sketch | None = None  # set if this is the private copy on which the seat plans, and not the real game

    @property
    def playing(self) -> Faction | None:
        """The person's faction, unless it is out."""
        return self.view.faction if self.view and self.view.faction in self.status.in_play else None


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
    """One undo or rewind. `orders` are those that it took back, oldest first, with their public events alone."""

    by_moderator: bool
    orders: tuple[Entry, ...]


@dataclass(frozen=True)
class Recap:
    """The steps that stand and the undos between them, in order. `cut` says that older ones were left out."""

    items: list[Entry | TakenBack]  # an entry has no notation, and only the reader's own whispers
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

    async def seat_view(self, place: Place, user_id: int) -> Opaque:
        check_begun(game := await self.game(place, user_id))
        latest = await self._transactions.log(self._transactions.database.reader, game.id).latest()
        return latest.engine.seat_view(latest.state, seat_held(game, user_id))

    async def view_to_plan_on(self, place: Place, user_id: int) -> Opaque:
        """Return the view of the private copy that a typed order would go into now, or None."""
        player = await self.player_view(place, user_id)
        plans = None if player.playing in player.status.clocks else self.sketch(player)
        return plans.view if plans else None

    async def player_view(self, place: Place, user_id: int) -> PlayerView:
        """Read the game at one moment, so that the decision's id is the one for this very position."""
        async with self._transactions.database.reading() as db:
            check_begun(game := await find(db, place, user_id))
            log = self._transactions.log(db, game.id)
            latest = await log.latest()
            step = latest.step
            data, due = await SessionState.read(db, game.id), await timers.of_game(db, game.id)
            faction = game.seat_of(user_id)
            last = await undoable(log, step, data, faction) if faction and game.is_open else None
            requested = await undoable(log, step, data, data.undo.faction) if data.undo else None
            dispute = await read_dispute(db, game.id, data.complaints)
        public, now = latest.public, self._transactions.now()
        minded = {one for one in data.seats if data.is_minded(one, game)}
        return PlayerView(
            game=game,
            engine=latest.engine.name,
            status=latest.status,
            public=public,
            step=step,
            now=now,
            pace=data.pace,
            deadlines=self._deadlines(due),
            minded=minded,
            away={one: seat.away_until for one, seat in data.seats.items() if seat.away_until > now},
            paused=data.paused,
            pause_votes=data.pause_votes,
            asleep=data.asleep,
            request=data.undo,
            open_seats=seats_open_to(game, latest.status, data, user_id) if game.is_open else [],
            view=latest.engine.seat_view(latest.state, faction) if faction else None,
            seat=data.seats[faction] if faction else None,
            undo=last,
            solo=data.solo and len(game.seats) == 1,
            bid_once=data.bid_once,
            step_id=data.id_of_step(step),
            undo_id=data.undo_ids.get(faction, 0) if faction else 0,
            requested=requested,
            pace_vote=data.pace_voting.vote,
            pace_vote_ends=next((due_from(due[key], now) for key in due if key[1] is Alarm.PACE_VOTE), None),
            dispute=dispute,
            paused_by_dispute=isinstance(data.paused_by, Faction),
            complained=bool(dispute and dispute.made_by(user_id)),
        )

    def sketch(self, player: PlayerView, *, weigh: bool = False) -> Sketch | None:
        """Play a person's plans on their private copy. None unless they play a seat in a game that goes on.

        `weigh` also finds the hazards that would stop each plan as things stand, which takes a few milliseconds.
        """
        if player.seat is None or not player.playing or player.status.over:
            return None
        return sketch(self._transactions.halves[player.engine], player.view, player.seat, weigh=weigh)

    def on_copy(self, player: PlayerView, plans: Sketch) -> PlayerView:
        """Show the game as the seat's private copy has it, at the point where its next planned order goes."""
        assert player.seat is not None
        view = plans.view or (plans.rehearsals[-1].view if plans.rehearsals else player.view)
        assert view is not None
        return replace(
            player,
            game=replace(player.game, title=f"My plan · {player.game.title}"),
            status=self._transactions.halves[player.engine].engine.status(view.public),
            public=view.public,
            view=view,
            seat=player.seat.model_copy(update={"decision": 0, "budgets": {}, "running": None, "notices": []}),
            deadlines={},
            request=None,
            requested=None,
            undo=None,
            sketch=plans,
        )

    def _deadlines(self, due: Timers) -> dict[Faction, int | None]:
        now, unwritable = self._transactions.now(), self._transactions.downtime.unwritable
        return {
            faction: None if unwritable or is_standing(timer, now) else due_from(timer, now)
            for (faction, alarm), timer in due.items()
            if alarm is Alarm.DEADLINE
        }

    async def mark_read(self, seen: PlayerView, *, news: bool = False) -> None:
        """Delete the notices that this view has shown, and note if it has told the `news` up to its step.

        If that cannot be stored, they are shown again.
        """
        if seen.view and seen.seat and (seen.seat.notices or news):
            with suppress(UnavailableError):
                async with self._transactions.database.transaction() as db:
                    data = await SessionState.read(db, seen.game.id)
                    seat = data.seats[seen.view.faction]
                    del seat.notices[: len(seen.seat.notices)]
                    if news and seat.held_since == seen.seat.held_since:
                        seat.seen = max(seat.seen, seen.step)
                    await games.set_session_json(db, seen.game.id, data.model_dump_json())

    async def unseen(self, player: PlayerView, before_step: int | None = None) -> Unseen:
        """Read what has happened since a seat's holder last had its news, or ended a turn before the given step."""
        assert player.view is not None
        assert player.seat is not None
        turns = len(player.status.seats) * _MOST_ROUNDS_RECAPPED
        async with self._transactions.database.reading() as db:
            log = self._transactions.log(db, player.game.id)
            ended_by = player.step if before_step is None else before_step - 1
            caught_up = await log.caught_up_at(player.step, player.view.faction, turns, ended_by)
            return await read_unseen(log, player.step, player.public, player.seat.seen, caught_up)

    async def recap(self, seen: PlayerView) -> Recap:
        """Read what has happened since the person's last turn, or for one who does not play, the last round."""
        turns = len(seen.status.in_play) * (_MOST_ROUNDS_RECAPPED if seen.playing else 1)
        async with self._transactions.database.reading() as db:
            return await _read_recap(self._transactions.log(db, seen.game.id), seen.step, seen.playing, turns)

    async def listings(self, user_id: int) -> list[Listing]:
        """List a person's open games: those that wait for them first, the nearest deadline at the top."""
        found = [
            await self._listing(one, user_id)
            for one in await games.open_for(self._transactions.database.reader, user_id)
        ]
        return sorted(found, key=lambda one: (not one.waiting, one.deadline is None, one.deadline or 0))

    async def _listing(self, game_id: int, user_id: int) -> Listing:
        db = self._transactions.database.reader
        game, data = await games.by_id(db, game_id), await SessionState.read(db, game_id)
        assert game is not None
        faction = game.seat_of(user_id)
        seat = data.seats.get(faction, Seat()) if faction else Seat()
        latest = None
        with suppress(DamagedError):  # one such game must not hide the others
            latest = await self._transactions.log(db, game_id).latest() if game.status is Status.RUNNING else None
        owes, asked = bool(seat.decision), False
        if latest and faction:
            half = self._transactions.halves[latest.engine.name]
            owes = owes and not half.plan_is_fighting(latest.public, seat)
            asked = half.has_offer(latest.public, faction)
        deadline = self._deadlines(await timers.of_game(db, game_id)).get(faction) if faction and owes else None
        return Listing(
            game,
            faction,
            waiting=(owes or asked) and not seat.minded,
            deadline=deadline,
            minded=seat.minded,
            paused=data.paused,
            out=latest is not None and faction is not None and faction not in latest.status.in_play,
        )


async def _read_recap(log: GameLog, step: int, reader: Faction | None, most_turns: int) -> Recap:
    """Read all since the last turn that the reader ended in person, but no more than `most_turns` turns.

    A turn that was planned or left to the computer does not count, since its player saw nothing of it.
    """
    oldest = await log.end_of_earlier_turn(step, most_turns)
    seen = await log.end_of_own_turn(step, reader) if reader else oldest
    after = max(oldest, seen)
    items: dict[int, Entry | TakenBack] = {
        entry.number: replace(
            entry, notation=None, whispers=tuple(one for one in entry.whispers if one.faction is reader)
        )
        for entry in await log.after(step, after)
        if entry.source is not Source.PRIVATE or entry.faction is reader
    }
    for number, source in await log.undos_after(step, after):
        gone = await log.taken_back_by(number)
        given = [one for one in gone if one.source not in (Source.FORCED, Source.PRIVATE)]
        orders = tuple(replace(one, notation=None, whispers=()) for one in given if one.faction and one.notation)
        items[number] = TakenBack(source is Source.MODERATOR, orders)
    return Recap([items[number] for number in sorted(items)], cut=seen < oldest)
