"""Open a game or its rematch, take seats, choose the settings, and start."""

import secrets
from collections.abc import Callable, Mapping

from bot.computer.players import Level
from bot.games.errors import GameError, StaleError
from bot.games.lobby.entry.sheets import named_hands
from bot.games.lobby.lobby import Lobby, changing, check_host, check_lobby, hosts
from bot.games.lobby.setup import (
    Setup,
    free_factions,
    hindrance,
    labels,
    overdrawn,
    setup_of,
    taken_factions,
    unconfirmed,
)
from bot.games.servers.settings import check_room
from bot.games.session.state import SessionState
from bot.games.session.transactions import GameTransactions, find
from bot.store import games, outbox, timers
from bot.store.database import Connection
from bot.store.games import Game, GameKind, Person, Place, Status
from bot.store.log import Source
from bot.store.outbox import Kind, OutboxEntry
from rules import Faction, PositionError
from rules.core.phrases import either
from rules.standard.terms import MatName


class Lobbies:
    """The lobby's commands. Each method raises `GameError` if it cannot be done.

    `manager` says that the user may stand in for the host. `agreed` is the revision of an `UnconfirmedError` whose
    consequences they have accepted.
    """

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    async def open(
        self,
        place: Place,
        host: Person,
        title: str,
        setup: Setup,
        seats: Mapping[Faction, Person] | None = None,
        after: Game | None = None,
    ) -> None:
        """Open a lobby, or begin a solo game at once. `after` is the game of which this is the rematch."""
        async with self._transactions.database.transaction() as db:
            if (last := await games.at(db, place)) and last.is_open:
                raise GameError(
                    "This channel already has a game. Give the command in a text channel and leave out its option "
                    '"here": the new game then gets a thread of its own.'
                )
            await check_room(db, place.guild_id)
            lobby = await self._create(db, place, host, title, setup, seats or {})
            game_id = lobby.game.id
            if after:
                await games.set_setup(db, after.id, setup_of(after).but(rematch=game_id).model_dump_json())
            if setup.solo:
                await lobby.launch()
            else:
                await lobby.note_use()
                await outbox.add(db, game_id, [OutboxEntry(Kind.LOBBY)])
                await lobby.summon([one for one, person in lobby.game.seats.items() if person.id != host.id])
        self._transactions.on_change(game_id)

    async def _create(
        self, db: Connection, place: Place, host: Person, title: str, setup: Setup, seats: Mapping[Faction, Person]
    ) -> Lobby:
        game_id = await games.create(db, place, title, setup.model_dump_json(), host)
        for faction, person in seats.items():
            await games.seat(db, game_id, person, faction, owner=True)
        return Lobby(self._transactions, db, await find(db, place, host.id), host.id)

    async def swap_solo(self, guild_id: int, game_id: int, person: Person, kind: GameKind) -> Game:
        """Call off a solo game in which the person has given no order, and begin one of another kind in its place."""
        async with self._transactions.database.transaction() as db:
            old = await games.by_id(db, game_id)
            if old is None or old.place.guild_id != guild_id or not setup_of(old).solo:
                raise StaleError
            if [holder.id for holder in old.seats.values()] != [person.id]:
                raise GameError("Only its one player can change a solo game. /game solo begins one of your own.")
            line = await self._transactions.log(db, game_id).line_to() if old.status is Status.RUNNING else None
            if line is None or any(link.source is Source.PLAYER for link in line):
                raise GameError("It is too late to change that game. /game solo begins another, of any halves.")
            await games.set_status(db, game_id, Status.CANCELLED)
            await timers.replace(db, game_id, {})
            await outbox.drop_all(db, game_id)
            setup = (await _next_setup(db, old, person.id)).with_kind(kind)
            lobby = await self._create(db, old.place, person, old.title, setup, old.seats)
            await lobby.launch()
        self._transactions.on_change(game_id)
        self._transactions.on_change(lobby.game.id)
        return lobby.game

    async def join(self, place: Place, person: Person, wanted: Faction | None, agreed: int | None = None) -> Faction:
        """Take a seat, or change to another. With no wish, the faction is drawn by lot."""
        async with changing(self._transactions, place, person.id, agreed) as lobby:
            held, wanted = lobby.game.seat_of(person.id), None if lobby.setup.factions_later else wanted
            faction = held if held and wanted in (None, held) else _choose_seat(lobby.game, wanted)
            await games.seat(lobby.db, lobby.game.id, person, faction, owner=True)
        return faction

    async def pick_mat(self, place: Place, user_id: int, mat: MatName | None) -> None:
        """Take a free mat, or with None leave it to the deal."""
        async with changing(self._transactions, place, user_id) as lobby:
            if (faction := lobby.game.seat_of(user_id)) is None:
                raise GameError("Join as your faction first.")
            await lobby.store(lobby.setup.with_mat(faction, mat, taken_factions(lobby.game)))

    async def leave(self, place: Place, user_id: int, agreed: int | None = None) -> Person | None:
        """Give up a seat. A host who has none gives up the lobby, and the player who gets it is returned."""
        async with changing(self._transactions, place, user_id, agreed) as lobby:
            if lobby.game.seat_of(user_id):
                await games.unseat(lobby.db, lobby.game.id, user_id)
                if hosts(lobby.game, user_id) and lobby.heir():
                    await lobby.store(lobby.setup.but(host_left=True))
                return None
            if not hosts(lobby.game, user_id) or (heir := lobby.heir()) is None:
                raise GameError("You hold no seat in this game.")
            await lobby.pass_on()
        return heir

    async def add_computer(
        self, place: Place, user_id: int, wanted: Faction | None, level: Level, *, manager: bool
    ) -> None:
        async with changing(self._transactions, place, user_id) as lobby:
            check_host(lobby.game, user_id, manager, "add a computer")
            await lobby.store(
                lobby.setup.but(computers=lobby.setup.computers | {_choose_seat(lobby.game, wanted): level})
            )

    async def free_seat(
        self, place: Place, user_id: int, faction: Faction, *, manager: bool, agreed: int | None = None
    ) -> None:
        """Free a seat of its computer, or of a person who is not coming."""
        async with changing(self._transactions, place, user_id, agreed) as lobby:
            check_host(lobby.game, user_id, manager, "free a seat")
            await lobby.vacate([faction])

    async def set_up(self, place: Place, user_id: int, change: Callable[[Setup], Setup], *, manager: bool) -> Setup:
        async with changing(self._transactions, place, user_id) as lobby:
            check_host(lobby.game, user_id, manager, "change the settings")
            _check_no_ballot(lobby.setup)
            await lobby.store(change(lobby.setup))
        return lobby.setup

    async def cancel(self, place: Place, user_id: int, *, manager: bool, agreed: int | None = None) -> None:
        async with changing(self._transactions, place, user_id, agreed) as lobby:
            check_host(lobby.game, user_id, manager, "cancel the game")
            await lobby.cancel(Kind.CANCELLED)

    async def keep_open(self, place: Place, user_id: int, *, manager: bool) -> None:
        """Put off the lobby's expiry without changing it."""
        async with changing(self._transactions, place, user_id) as lobby:
            if not (manager or user_id in lobby.game.members):
                raise GameError("Only somebody in this lobby, or a moderator, can keep it open.")

    def check_ready(self, game: Game, user_id: int, *, manager: bool) -> None:
        """Raise `GameError` unless this person could start the game now."""
        check_lobby(game)
        check_host(game, user_id, manager, f"start the {setup_of(game).noun}")
        _check_no_ballot(setup_of(game))
        if lacking := hindrance(game):
            raise GameError(lacking)
        if waiting := unconfirmed(game):
            raise GameError(f"The war begins when all have confirmed the position, and waits for {labels(waiting)}.")

    async def start(self, place: Place, user_id: int, *, manager: bool) -> None:
        """Begin the game, or the draft or the auction that comes before it."""
        async with changing(self._transactions, place, user_id) as lobby:
            self.check_ready(lobby.game, user_id, manager=manager)
            try:
                await (lobby.open_ballot() if lobby.setup.ballot_name else lobby.launch())
            except PositionError:
                raise GameError(overdrawn(named_hands(lobby.setup.sheets))) from None

    async def rematch_of(self, game: Game) -> Game | None:
        """Find the rematch that has already been opened, unless it was cancelled."""
        game_id = setup_of(game).rematch
        found = await games.by_id(self._transactions.database.reader, game_id) if game_id else None
        return found if found and found.status is not Status.CANCELLED else None

    async def rematch_setup(self, game: Game, user_id: int, *, manager: bool) -> Setup:
        """Return the same computers and settings on a new deal, if this person may call for a rematch."""
        if game.is_open:
            raise GameError(f"A rematch can be opened once this {setup_of(game).noun} is over.")
        member = game.members.get(user_id)
        if not (manager or (member and not member.removed)):
            raise GameError("Only those who were in this game, or a moderator, can open its rematch.")
        return await _next_setup(self._transactions.database.reader, game, user_id)


async def _next_setup(db: Connection, game: Game, user_id: int) -> Setup:
    old, data = setup_of(game), await SessionState.read(db, game.id)
    levels = old.computers | {one: Level(seat.level) for one, seat in data.seats.items() if seat.computer}
    return Setup(
        kind=old.kind,
        house_rules=old.house_rules,
        pace=old.pace,
        bid_once=old.bid_once,
        deal=old.deal,
        seating=old.seating,
        mats={one: mat for one, mat in old.mats.items() if one in game.seats},
        computers={one: level for one, level in levels.items() if one not in game.seats},
        solo=old.solo and [person.id for person in game.seats.values()] == [user_id],
        is_rematch=True,
    )


def _check_no_ballot(setup: Setup) -> None:
    if setup.ballot:
        raise GameError(
            f"The {setup.ballot_name} has begun, so seats and settings are fixed. "
            'The host can reopen the lobby under "Stop waiting".'
        )


def _choose_seat(game: Game, wanted: Faction | None) -> Faction:
    _check_no_ballot(setup_of(game))
    if not (free := free_factions(game)):
        raise GameError("Every seat in this game is taken.")
    if wanted is None:
        return secrets.choice(free)
    if wanted not in free:
        why = "is taken" if wanted in setup_of(game).factions else "is not in this game"
        raise GameError(f"{wanted.label} {why}. You can play {either(one.label for one in free)}.")
    return wanted
