"""A lobby, open for change within one transaction."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.games import seeds
from bot.games.books import Books, Seat
from bot.games.clock.schedule import Schedule
from bot.games.readiness import clashes, hindrance, taken_factions
from bot.games.setup import Setup, setup_of
from bot.games.tables import Tables
from bot.store import games, outbox, profiles
from bot.store.database import Connection
from bot.store.games import Game, Status
from bot.store.log import Source, Step
from bot.store.outbox import Call, Kind, Post
from rules import Faction, begin
from rules.files.model import write_war_file


@dataclass
class Lobby:
    """`game` is as it was last stored."""

    tables: Tables
    db: Connection
    game: Game

    @property
    def setup(self) -> Setup:
        return setup_of(self.game)

    async def reload(self) -> None:
        self.game = await games.by_id(self.db, self.game.id) or self.game

    async def store(self, setup: Setup) -> None:
        await games.set_setup(self.db, self.game.id, setup.model_dump_json())
        await self.reload()

    async def settle(self, before: Game) -> None:
        """After any change all confirm anew, and a seat that has changed hands loses its holder's secrets."""
        await self.reload()
        old, new = setup_of(before), self.setup
        held, holds = ({one: person.id for one, person in game.seats.items()} for game in (before, self.game))
        if self.game.status is Status.LOBBY and (held != holds or _terms(old) != _terms(new)):
            passed = {one: sheet.passed_on() for one, sheet in new.sheets.items() if held.get(one) != holds.get(one)}
            await self.store(new.but(sheets=new.sheets | passed, revision=seeds.new_id(), confirmed=(), overdrawn=()))
        if self.game.status is Status.LOBBY and new.guide:
            await self.summon(_newly_needed(before, self.game))

    async def summon(self, factions: Collection[Faction]) -> None:
        """Call on those seats in a post of its own, since an edit of the lobby's post notifies nobody."""
        holders = {one: person.id for one, person in self.game.seats.items() if one in factions}
        people, now = await profiles.of_users(self.db, holders.values()), self.tables.now()
        hours = {one: Schedule.model_validate(people[user], from_attributes=True) for one, user in holders.items()}
        if calls := tuple(Call(one, silent=hours[one].wakes(now) > now) for one in holders):
            await outbox.add(self.db, self.game.id, [Post(Kind.LOBBY, calls=calls)])

    async def vacate(self, factions: Collection[Faction]) -> None:
        for faction, person in self.game.seats.items():
            if faction in factions:
                await games.unseat(self.db, self.game.id, person.id)
        computers = {one: level for one, level in self.setup.computers.items() if one not in factions}
        await self.store(self.setup.but(computers=computers))

    async def close(self, status: Status) -> None:
        await games.set_status(self.db, self.game.id, status)
        await self.store(self.setup.closed())

    async def launch(self) -> None:
        """Begin the war. Raises `PositionError`, before anything is changed, if the hands do not fit in the deck."""
        setup, factions = self.setup, taken_factions(self.game)
        opening = begin(war := setup.war_file(factions, self.tables.new_seed()))
        seats = {faction: Seat() for faction in opening.state.public.armies}
        seats |= {faction: Seat(level=level, computer=True) for faction, level in setup.computers.items()}
        await self.close(Status.RUNNING)
        async with self.tables.sit(self.db, self.game, 0, opening.state) as sitting:
            sitting.books = Books(pace=setup.pace, solo=setup.solo, seats=seats)
            await sitting.record(Step(0, Source.START, None, opening, notation=write_war_file(war)))


def _terms(setup: Setup) -> Setup:
    return setup.but(confirmed=(), overdrawn=())


def _newly_needed(before: Game, after: Game) -> Collection[Faction]:
    """Both sides of a new clash, or everybody when there is something new to confirm."""
    known = {clash.factions for clash in clashes(before)}
    if fresh := {one for clash in clashes(after) if clash.factions not in known for one in clash.factions}:
        return fresh
    withdrawn = setup_of(before).confirmed and not setup_of(after).confirmed
    return after.seats if hindrance(after) is None and (withdrawn or hindrance(before)) else ()
