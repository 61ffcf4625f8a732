"""Take the sealed answers of a draft or an auction, and close it when its time is up or the host says so."""

from bot.games.errors import GameError, StaleError
from bot.games.lobby.lobby import Lobby, changing, check_host, check_lobby
from bot.games.lobby.seating import Answer, Ballot
from bot.games.lobby.setup import awaited, setup_of
from bot.games.session.transactions import GameTransactions
from bot.store import games, outbox, timers
from bot.store.games import Game, Place, Status
from bot.store.outbox import Kind, OutboxEntry
from bot.store.timers import Alarm
from rules.core.factions import Faction


class Ballots:
    """The commands of a draft or an auction. Each method raises `GameError` if it cannot be done."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def answer(self, place: Place, user_id: int, ballot_id: int | None, answer: Answer) -> Game:
        """Seal a player's answer, in place of any earlier one. The last answer begins the game."""
        async with changing(self._transactions, place, user_id) as lobby:
            ballot = ballot_of(lobby.game, ballot_id)
            if not ballot.fits(answer):
                raise StaleError
            answers = ballot.answers | {place_in_ballot(lobby.game, user_id): answer}
            await lobby.store(lobby.setup.but(ballot=ballot.model_copy(update={"answers": answers})))
        return lobby.game

    async def close(self, place: Place, user_id: int, ballot_id: int | None, *, manager: bool) -> None:
        """Begin the game without the answers that are missing."""
        async with changing(self._transactions, place, user_id) as lobby:
            ballot_of(lobby.game, ballot_id)
            check_host(lobby.game, user_id, manager, "start without the missing answers")
            await lobby.launch()

    async def call_off(self, place: Place, user_id: int, ballot_id: int | None, *, manager: bool) -> None:
        """Drop all answers unseen, and open the lobby again."""
        async with changing(self._transactions, place, user_id) as lobby:
            ballot_of(lobby.game, ballot_id)
            check_host(lobby.game, user_id, manager, "reopen the lobby")
            await lobby.drop_ballot()

    async def attend(self, game_id: int) -> bool:
        """Act on the timers of a game that is not being played, or return False if it is or was."""
        transactions = self._transactions
        if await games.status_of(transactions.database.reader, game_id) in (Status.RUNNING, Status.OVER):
            return False
        async with transactions.database.transaction() as db:
            game = await games.by_id(db, game_id)
            if game and game.status is Status.LOBBY and setup_of(game).ballot:
                await _act_on_timers(Lobby(transactions, db, game))
            elif game and game.status in (Status.LOBBY, Status.CANCELLED):
                await timers.replace(db, game_id, {})
        transactions.on_change(game_id)
        return True


async def _act_on_timers(lobby: Lobby) -> None:
    db, game, now = lobby.db, lobby.game, lobby.transactions.now()
    left = {key: timer for key, timer in (await timers.of_game(db, game.id)).items() if not timer.is_due(now)}
    if game.stalled:  # the players may never have been asked, so their time begins anew
        await lobby.start_ballot_clock()
    elif not left:
        await outbox.add(db, game.id, [OutboxEntry(Kind.LOBBY)])
        await lobby.launch()
    elif all(alarm is Alarm.DEADLINE for _, alarm in left):
        await timers.replace(db, game.id, left)
        (deadline,), ballot = left.values(), ballot_of(game)
        if deadline.due_at != ballot.due:  # downtime has moved it
            await lobby.store(lobby.setup.but(ballot=ballot.model_copy(update={"due": deadline.due_at})))
            await outbox.add(db, game.id, [OutboxEntry(Kind.LOBBY)])
        await lobby.tell(OutboxEntry(Kind.BALLOT_REMINDER), [game.seats[one].id for one in awaited(game)])


def ballot_of(game: Game, ballot_id: int | None = None) -> Ballot:
    """Return the open draft or auction. A button that was made for an earlier one raises `StaleError`."""
    check_lobby(game)
    if (ballot := setup_of(game).ballot) is None or ballot_id not in (None, ballot.id):
        raise StaleError
    return ballot


def place_in_ballot(game: Game, user_id: int) -> Faction:
    if (place := game.seat_of(user_id)) is None:
        raise GameError(f"Only its players take part in this {setup_of(game).ballot_name}.")
    return place
