"""Change who plays a seat: hand it to the computer, take it over or back, go away, and vote on the clock."""

from bot.games.clock.pace import DAY
from bot.games.errors import GameError, StaleError
from bot.games.play.audit import enter, signed
from bot.games.play.complaints import end_dispute, pass_pause_on
from bot.games.play.undo import settle_request
from bot.games.session.deadlines import votes_needed
from bot.games.session.mentions import tell
from bot.games.session.pace_changes import answer_vote, open_vote
from bot.games.session.session import GameSession
from bot.games.session.state import AWAY_DAYS, Seat, SessionState
from bot.games.session.transactions import GameTransactions
from bot.store import games
from bot.store.audit import TAKEN_OVER, Act, Entry, Record
from bot.store.games import Game, Person, Place
from bot.store.outbox import Kind, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.engine import Status
from rules.core.factions import Faction
from rules.core.phrases import count, either


def seats_open_to(game: Game, status: Status, data: SessionState, user_id: int) -> list[Faction]:
    """List the seats that a person may take: their own, or else a minded one if they know no other's secrets."""
    member, in_play = game.members.get(user_id), status.in_play
    if member and member.removed:
        return []
    if member and member.owns in in_play and member.owns is not game.seat_of(user_id):
        return [member.owns]
    known = [member.faction] if member and member.faction in in_play else in_play
    return [faction for faction in known if data.is_minded(faction, game) and not data.seats[faction].computer]


class Presence:
    """Lets players leave, return, pause and change the pace. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def hand_over(self, place: Place, user_id: int) -> None:
        async with self._transactions.for_player(place, user_id) as session:
            if (faction := _actor_in_play(session)) and not session.is_minded(faction):
                await mind(session, faction, Kind.HANDED_OVER)

    async def take_seat(
        self, place: Place, person: Person, wanted: Faction | None, *, moderator: bool = False
    ) -> Faction:
        """Reclaim one's own seat, or take over one that the computer minds."""
        async with self._transactions.for_player(place, person.id, seated=False) as session:
            faction = _choose(session, person, wanted)
            if session.game.seat_of(person.id) is not faction:
                before, newcomer = session.data.seats[faction], _is_newcomer(session, person, faction, owner=False)
                if last := session.game.seats.get(faction):
                    await tell(session, OutboxEntry(Kind.UNSEATED, faction=faction), [last.id])
                await change_holder(session, person, faction, owner=False)
                session.data.seats[faction].inherit_time(
                    before, session.schedule_of(faction), least=(session.data.pace or 0) // 4 if newcomer else 0
                )
                await _audit_takeover(session, person.id, faction, moderator=moderator)
            session.actor, session.data.seats[faction].minded = faction, True
            come_back(session, faction)
        return faction

    async def go_away(self, place: Place, user_id: int, days: int, unspent: int | None = None) -> int:
        """Stop the seat's clock for some days from now; 0 comes back. Returns the away days that are left.

        A button says how many were `unspent` when it was made, so that a double tap spends them once.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction = _actor_in_play(session)
            seat = session.data.seats[faction]
            if unspent not in (None, seat.away_days):
                raise StaleError
            away, left = seat.away_until > session.now, seat.away_days_left(session.now)
            if session.data.pace is None and (days or not away):
                raise GameError("This game has no clock, so it waits for you in any case.")
            if not 0 <= days <= left:
                raise GameError(f"You have {count(left, 'away day')} left in this game.")
            if days or away:
                seat.away_days, seat.away_until = left - days, days and session.now + days * DAY
                session.announce(Kind.AWAY, faction, seat.away_until)
                if days and faction in session.status.clocks:
                    session.timers[faction, Alarm.MORNING] = Timer(session.wakes(faction))
        return seat.away_days

    async def vote_pause(self, place: Place, user_id: int, *, pause: bool | None) -> None:
        """Vote to pause or to resume. None withdraws the vote, and so does asking for what already is.

        No vote closes a dispute: it only ends the pause that the dispute caused.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction, data = _actor_in_play(session), session.data
            come_back(session, faction)
            if pause is False and data.paused_by is faction:
                await pass_pause_on(session)
            if pause is False and data.paused_by == "moderator":
                raise GameError("A moderator paused this game, and only a moderator resumes it.")
            if pause in (None, data.paused):
                if faction not in data.pause_votes:
                    raise GameError(f"The game is {'already' if data.paused else 'not'} paused.")
                data.pause_votes.remove(faction)
            elif faction not in data.pause_votes:
                data.pause_votes.append(faction)
                if (needed := votes_needed(session)) > 0:
                    others = [one for one in session.people() if one is not faction and len(data.pause_votes) == 1]
                    session.announce(Kind.PAUSE_VOTE if pause else Kind.RESUME_VOTE, faction, needed, *others)
                await end_dispute(session)

    async def propose_pace(self, place: Place, user_id: int, pace: int | None) -> None:
        async with self._transactions.for_player(place, user_id) as session:
            come_back(session, faction := _actor_in_play(session))
            open_vote(session, faction, pace)

    async def vote_on_pace(self, place: Place, user_id: int, vote_id: int, *, agree: bool) -> None:
        async with self._transactions.for_player(place, user_id) as session:
            come_back(session, faction := _actor_in_play(session))
            answer_vote(session, faction, vote_id, agree=agree)


async def mind(session: GameSession, faction: Faction, why: Kind | None) -> None:
    """Give the seat to the computer. Whatever was waiting only for its say now goes ahead."""
    seat = session.data.seats[faction]
    seat.minded = True
    session.drop_battle_plans(faction)
    session.timers.pop((faction, Alarm.MORNING), None)
    if why:
        session.announce(why, faction, 0, *([faction] if why is Kind.MINDED else []))
    await settle_request(session)


def come_back(session: GameSession, faction: Faction) -> None:
    seat = session.data.seats[faction]
    seat.misses = 0
    if seat.minded:
        seat.minded = False
        session.announce(Kind.SEATED, faction)


async def _audit_takeover(session: GameSession, user_id: int, faction: Faction, *, moderator: bool) -> None:
    """Log a takeover by whoever can hand a seat to the computer, since it shows them the seat's secrets."""
    member = session.game.members[user_id]
    if (moderator or member.is_host) and member.owns is not faction:
        look = Entry(Act.LOOK, as_host=not moderator, faction=faction, what=TAKEN_OVER, secret=True)
        await enter(session, await signed(session, Record(look), user_id, "The computer was minding the seat."))


def _actor_in_play(session: GameSession) -> Faction:
    if session.actor is None or session.actor not in session.status.in_play:
        raise GameError("Your faction has left the war.")
    return session.actor


def _choose(session: GameSession, person: Person, wanted: Faction | None) -> Faction:
    free = seats_open_to(session.game, session.status, session.data, person.id)
    if not free:
        raise GameError("This game has already begun, and no seat in it is open to you.")
    if wanted is None and len(free) == 1:
        return free[0]
    if wanted is None or wanted not in free:
        raise GameError(f"You can take {either(faction.label for faction in free)}. Say which.")
    return wanted


def _is_newcomer(session: GameSession, person: Person, faction: Faction, *, owner: bool) -> bool:
    """Say whether the person surely never held the seat. Whoever takes a vacant one may be its erased holder."""
    member = session.game.members.get(person.id)
    return not (member and faction in (member.faction, member.owns)) and (owner or faction in session.game.seats)


async def change_holder(session: GameSession, person: Person, faction: Faction, *, owner: bool) -> None:
    """Seat a person. The last holder's plans, notices and consent go with them."""
    same_holder = session.game.seat_of(person.id) is faction
    newcomer = _is_newcomer(session, person, faction, owner=owner)
    await games.seat(session.db, session.game.id, person, faction, owner=owner)
    await session.reload_members()
    seat = session.data.seats[faction]
    fresh = session.data.seats[faction] = Seat(away_days=seat.away_days, level=seat.level, held_since=seat.held_since)
    kept = seat.away_days if seat.kept_away_days is None else seat.kept_away_days
    if same_holder:
        fresh.kept_away_days = seat.kept_away_days
        return
    fresh.away_days, fresh.kept_away_days = (AWAY_DAYS, None if owner else kept) if newcomer else (kept, None)
    await withdraw_consent(session, faction)


async def withdraw_consent(session: GameSession, faction: Faction) -> None:
    """Drop the seat's votes, its part in a request to undo, and its open offers. A truce that is in force stays."""
    data = session.data
    data.seats[faction].held_since = session.step
    data.pause_votes = [one for one in data.pause_votes if one is not faction]
    if data.pace_voting.vote:
        data.pace_voting.vote.answers.pop(faction, None)
    if data.undo and data.undo.faction is faction:
        data.undo = None
    elif data.undo:
        data.undo.agreed = [one for one in data.undo.agreed if one is not faction]
    await session.half.withdraw_consent(session, faction)
