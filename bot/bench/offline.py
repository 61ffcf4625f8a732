"""Play games without Discord, to set up the benchmarks and to work out what an undisturbed bot would post."""

import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from bot.app import build_services
from bot.bench.loopback import payloads
from bot.bench.loopback.world import Message, new_id
from bot.bench.sql import copy_game
from bot.chat.messages.mentions import with_names
from bot.chat.registry import FRONTEND
from bot.chat.words.seats import calling_only, with_deadlines
from bot.chat.words.text import pages
from bot.games.lobby.setup import Setup
from bot.games.play.orders import Receipt
from bot.store import games
from bot.store.database import Database
from bot.store.games import Game, Person, Place
from bot.store.outbox import Kind
from rules import Faction, Order
from rules.files.verdict import AnyState

_GAMES_A_SERVER = 20
_FACTIONS = list(Faction)
_TIMESTAMP = re.compile(r"<t:\d+")
_BATTLE = re.compile(r"^(### ⚔️|\*\*Round )", re.MULTILINE)


def place_of(number: int) -> Place:
    return Place(10**15 + number // _GAMES_A_SERVER, 2 * 10**15 + number)


def player(place: Place, faction: Faction) -> int:
    return place.channel_id * 10 + _FACTIONS.index(faction)


@dataclass(frozen=True)
class Page:
    """The parts of a message on which two runs must agree. A battle's picture, which may come late, is not one."""

    text: str
    has_picture: bool
    in_words: tuple["Page", ...] = field(default=(), compare=False)  # what follows it if the picture is late

    @classmethod
    def of(cls, text: str, has_picture: bool) -> "Page":
        told = calling_only(text, ()) if _BATTLE.search(text) else text  # these calls go as the sides answer
        return cls(_TIMESTAMP.sub("<t:", with_deadlines(told, {})), has_picture)

    @classmethod
    def seen(cls, message: Message) -> "Page":
        return cls.of(message.text, any(not name.startswith("battle") for name in message.files))


class OfflineGames:
    """Calls the game services directly. The player of each seat is the one that `player` names."""

    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.services = build_services(database, clock, new_seed=count(1).__next__)
        self._pages: dict[Place, dict[tuple[str, int], Page]] = defaultdict(dict)

    async def open_lobby(self, place: Place, factions: Sequence[Faction], setup: Setup) -> None:
        users = {faction: player(place, faction) for faction in factions}
        people = {faction: Person(user, payloads.user(user)["username"]) for faction, user in users.items()}
        lobbies = self.services.lobbies
        await lobbies.open(place, people[factions[0]], f"War {place.channel_id % 10**6}", setup)
        for faction, person in people.items():
            await lobbies.join(place, person, faction)

    async def begin(self, place: Place, factions: Sequence[Faction], setup: Setup) -> None:
        await self.open_lobby(place, factions, setup)
        await self.services.lobbies.start(place, player(place, factions[0]), manager=False)

    async def game(self, place: Place) -> Game:
        game = await games.at(self.database.reader, place)
        assert game is not None
        return game

    async def state(self, place: Place) -> AnyState:
        state: AnyState = (await self.services.log(self.database.reader, (await self.game(place)).id).latest()).state
        return state

    async def play(self, place: Place, order: Order) -> Receipt:
        return await self.services.orders.submit(place, player(place, order.faction), new_id(), lambda _: order)

    async def deliver(self, place: Place) -> list[Page]:
        """Word all that is owed, and return the channel as it would then be."""
        mail, game_id = self.services.outbox, (await self.game(place)).id
        while letter := await mail.next_post(game_id):
            wording = FRONTEND.word(letter)
            names = {user: member.person.name for user, member in letter.game.members.items()}
            texts = replace(wording, blocks=with_names(wording.blocks, names, wording.pings)).pages()
            for page, text in enumerate(texts):
                illustrated = (
                    wording.drawing is not None and letter.post.kind is not Kind.BATTLE and page == len(texts) - 1
                )
                in_words = tuple(Page.of(one, False) for one in pages(wording.instead if illustrated else ()))
                self._pages[place][wording.key, page] = replace(Page.of(text, illustrated), in_words=in_words)
            await mail.delivered(letter)
        return list(self._pages[place].values())

    async def copy(self, copies: Sequence[tuple[Place, Place]]) -> None:
        """Copy the game at the first place of each pair to the second."""
        async with self.database.transaction() as db:
            for original, place in copies:
                shift = player(place, _FACTIONS[0]) - player(original, _FACTIONS[0])
                await copy_game(db, await self.game(original), place, f"War {place.channel_id % 10**6}", shift)


@asynccontextmanager
async def offline_games(path: Path) -> AsyncIterator[OfflineGames]:
    database = Database(path)
    await database.open()
    try:
        yield OfflineGames(database)
    finally:
        await database.close()
