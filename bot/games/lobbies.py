"""A game before its war: opening it, taking seats, choosing house rules and starting."""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.games import seeds
from bot.games.books import Books, Seat
from bot.games.errors import GameError
from bot.games.setup import Setup
from bot.games.tables import Tables, check_begun, find
from bot.store import games, outbox
from bot.store.database import Connection
from bot.store.games import Game, Person, Place, Status
from bot.store.log import Source, Step
from bot.store.outbox import Kind, Post
from rules import Faction, begin
from rules.phrases import either, series


def setup_of(game: Game) -> Setup:
    return Setup.model_validate_json(game.setup)


def free_factions(game: Game) -> list[Faction]:
    return [faction for faction in setup_of(game).factions if faction not in game.seats]


class Lobbies:
    """Each method raises `GameError` if it cannot be done. `manager` says that the user may stand in for the host."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def open(self, place: Place, host: Person, title: str, setup: Setup) -> None:
        async with self._tables.database.transaction() as db:
            if (last := await games.at(db, place)) and last.is_open:
                raise GameError("This channel already has a game. Open the new one in a thread or another channel.")
            game_id = await games.create(db, place, title, setup.model_dump_json(), host)
            await outbox.add(db, game_id, [Post(Kind.LOBBY)])
        self._tables.on_change(game_id)

    async def join(self, place: Place, person: Person, wanted: Faction | None) -> Faction:
        """Take a seat, or change to another. With no wish, the faction is drawn by lot."""
        async with self._changing(place, person.id) as (db, game):
            faction = _choose_seat(game, person, wanted)
            await games.seat(db, game.id, person, faction, owner=True)
        return faction

    async def leave(self, place: Place, user_id: int) -> None:
        async with self._changing(place, user_id) as (db, game):
            if game.seat_of(user_id) is None:
                raise GameError("You hold no seat in this game.")
            await games.unseat(db, game.id, user_id)

    async def set_up(self, place: Place, user_id: int, change: Callable[[Setup], Setup], *, manager: bool) -> Setup:
        async with self._changing(place, user_id) as (db, game):
            _check_host(game, user_id, manager, "change the house rules or the pace")
            setup = change(setup_of(game))
            await games.set_setup(db, game.id, setup.model_dump_json())
        return setup

    async def cancel(self, place: Place, user_id: int, *, manager: bool) -> None:
        async with self._changing(place, user_id) as (db, game):
            _check_host(game, user_id, manager, "cancel the game")
            await _close(db, game, Status.CANCELLED)

    def check_ready(self, game: Game, user_id: int, *, manager: bool) -> None:
        """Whether this person could start the war now."""
        _check_lobby(game)
        _check_host(game, user_id, manager, "start the war")
        if setup_of(game).upload and (free := free_factions(game)):
            raise GameError(f"The war file still needs a player for {series(one.label for one in free)}.")
        if len(game.seats) < 2:
            raise GameError("A war needs at least two players.")

    async def start(self, place: Place, user_id: int, *, manager: bool) -> None:
        async with self._changing(place, user_id) as (db, game):
            self.check_ready(game, user_id, manager=manager)
            setup = setup_of(game)
            await _close(db, game, Status.RUNNING)
            opening = begin(setup.war_file(game.seats, seeds.new_seed()))
            async with self._tables.sit(db, game, 0, opening.state) as sitting:
                sitting.books = Books(pace=setup.pace, seats={faction: Seat() for faction in game.seats})
                await sitting.record(Step(0, Source.START, None, opening))

    @asynccontextmanager
    async def _changing(self, place: Place, user_id: int) -> AsyncIterator[tuple[Connection, Game]]:
        """One transaction on a lobby, which brings the lobby's post up to date."""
        async with self._tables.database.transaction() as db:
            game = await find(db, place, user_id)
            _check_lobby(game)
            await outbox.add(db, game.id, [Post(Kind.LOBBY)])
            yield db, game
        self._tables.on_change(game.id)


async def _close(db: Connection, game: Game, status: Status) -> None:
    await games.set_status(db, game.id, status)
    await games.set_setup(db, game.id, setup_of(game).model_copy(update={"position": None}).model_dump_json())


def _check_lobby(game: Game) -> None:
    match game.status:
        case Status.CANCELLED:
            check_begun(game)
        case Status.RUNNING:
            raise GameError("This war has already begun. Open another game with /game new.")
        case Status.OVER:
            raise GameError("This war is over. Open another game with /game new.")


def _check_host(game: Game, user_id: int, manager: bool, deed: str) -> None:
    if not manager and (game.host is None or game.host.id != user_id):
        raise GameError(f"Only the host, or somebody who may manage the server, can {deed}.")


def _choose_seat(game: Game, person: Person, wanted: Faction | None) -> Faction:
    held, free = game.seat_of(person.id), free_factions(game)
    if held is not None and wanted in (None, held):
        return held
    if not free:
        raise GameError("Every seat in this game is taken.")
    if wanted is None:
        return secrets.choice(free)
    if wanted not in free:
        why = "is taken" if wanted in game.seats else "is not in this game's war file"
        raise GameError(f"{wanted.label} {why}. You can play {either(one.label for one in free)}.")
    return wanted
