"""A moderator's overrides of a season. Each returns its announcement, or raises `GameError`."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Topic
from bot.games.seasons.progress import awaited, begin_final, go_on, reopen_final
from bot.games.seasons.service import check_open
from bot.games.seasons.standings import finishes, season_standings
from bot.games.seasons.state import FINAL, Phase, Season, SeasonState, Stage, Table
from bot.games.seasons.table_games import abort_game
from bot.store.games import Person
from rules.core.factions import Faction
from rules.core.names import find_faction, fold
from rules.core.phrases import quote, series

LEVEL, AS_PLAYED = "level", "as played"


class SeasonOverride(ABC):
    """An override that has not been made yet."""

    @abstractmethod
    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        """Make the override. Whatever it announces itself comes after what it returns."""


@dataclass(frozen=True)
class SetResult(SeasonOverride):
    """Give a table a result that counts in place of its game's, or let the game's count again."""

    table: str
    order: str

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        table = find_table(change.state, self.table)
        ranks, earlier = read_order(change.season, table, self.order), finishes(table)
        if ranks == table.ruled:
            raise GameError("That is how things already stand.")
        table.ruled = ranks
        return News(topic=Topic.RULED, table=table.key, finishes=finishes(table), earlier=earlier)


@dataclass(frozen=True)
class AdjustPoints(SeasonOverride):
    """Give a player points, or take some away."""

    user_id: int
    points: int

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        state, player = change.state, change.season.number_of(self.user_id)
        _check_begun(state)
        if player is None or all(line.player != player for line in season_standings(state)):
            raise GameError("They are not in this season's standings.")
        if not self.points:
            raise GameError("Give a number of points other than 0, such as 3 or -3.")
        state.adjustments[player] = state.adjustments.get(player, 0) + self.points
        return News(topic=Topic.ADJUSTED, player=player, amount=self.points)


@dataclass(frozen=True)
class SeatPlayer(SeasonOverride):
    """Give a person an empty place or another's, or in the final give a player of the season a finalist's seat."""

    person: Person
    instead_of: int | None = None  # a user's id

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        state, player = change.state, await change.number_for(self.person)
        check_open(state)
        in_final = state.stage is Stage.FINAL
        holders = state.finalists if in_final else state.places
        other = None if self.instead_of is None else change.season.number_of(self.instead_of)
        if player in (holders if in_final else state.players):
            raise GameError(f"They already play in {'the final' if in_final else 'this season'}.")
        if in_final and player not in state.places:
            raise GameError("Only a player of this season can sit in its final.")
        if self.instead_of is not None and (other is None or other not in holders):
            raise GameError(f"The one to be replaced does not play in {'the final' if in_final else 'this season'}.")
        if not in_final:
            change.withdraw(player, None)
            holders = state.places
        if other is None and state.stage is Stage.SIGN_UP and len(holders) < state.terms.most_players:
            holders.append(None)
        if other not in holders:
            raise GameError("No place is empty. Say whose they take, with the option instead_of.")
        holders[holders.index(other)] = player
        state.barred = [one for one in state.barred if one != player]
        return News(topic=Topic.SEATED, player=player, other=other, table="final" * in_final)


@dataclass(frozen=True)
class RemovePlayer(SeasonOverride):
    """Take a person out of the season, so that they cannot come back by themselves."""

    user_id: int

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        state, player = change.state, change.season.number_of(self.user_id)
        check_open(state)
        if player is None or player not in (*state.places, *state.waiting):
            raise GameError("They are not in this season.")
        change.withdraw(player, None)
        state.barred.append(player)
        return News(topic=Topic.REMOVED, player=player)


@dataclass(frozen=True)
class Replay(SeasonOverride):
    """Strike a table's result and play it anew. A final is drawn again, from the standings as they are now."""

    table: str

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        state = change.state
        table = find_table(state, self.table)
        if table.round != FINAL and state.stage is Stage.OVER:
            raise GameError("The season is over, so only its final can be played again.")
        if table.round == FINAL and len(state.players) < 2:
            raise GameError("Fewer than two players are left, so there can be no other final.")
        if table.phase in (Phase.RUNNING, Phase.DESERTED):
            await abort_game(change, table, moderator.id, reason)
        if table.round != FINAL:
            seats = [seat.model_copy(update={"absent": None}) for seat in table.seats]
            state.tables[state.tables.index(table)] = Table(round=table.round, number=table.number, seats=seats)
        else:
            if state.stage is Stage.OVER:
                reopen_final(change)
            begin_final(change)
        return News(topic=Topic.REPLAYED, table=table.key, earlier=finishes(table))


@dataclass(frozen=True)
class Advance(SeasonOverride):
    """Begin the next round or the final now. Games that are still running count when they end."""

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        state = change.state
        check_open(state)
        _check_begun(state)
        if state.stage is Stage.FINAL:
            raise GameError("Nothing follows the final. To end the season now, give it a result: /season gm result.")
        for table in (passed := awaited(change)):
            table.waived = table.phase is Phase.ABORTED
        go_on(change)
        return News(topic=Topic.ADVANCED, tables=tuple(table.key for table in passed))


@dataclass(frozen=True)
class MoveSeason(SeasonOverride):
    """Have the season's news and new threads go to another channel. Its games stay where they are."""

    channel_id: int

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        season, state = change.season, change.state
        if season.place.channel_id == self.channel_id:
            raise GameError("The season is already here. Use this command in the channel that it is to move to.")
        season.place = replace(season.place, channel_id=self.channel_id)
        state.sign_up_message, state.last_message, state.shut_out = None, None, False
        for table in state.unopened:
            table.discard_post()
            table.obstacle = None
        change.show_sign_up()
        return News(topic=Topic.MOVED, amount=self.channel_id)


@dataclass(frozen=True)
class CancelSeason(SeasonOverride):
    """End the season with no champion. Its running games go on as ordinary ones."""

    async def carry_out(self, change: SeasonChange, moderator: Person, reason: str) -> News:
        check_open(change.state)
        change.state.stage = Stage.CANCELLED
        change.show_sign_up()
        return News(topic=Topic.CANCELLED, players=tuple(change.state.players))


def _check_begun(state: SeasonState) -> None:
    if state.stage is Stage.CANCELLED:
        check_open(state)
    if state.stage is Stage.SIGN_UP:
        raise GameError("This season has not begun.")


# Read a table and its result as a moderator types them.


def find_table(state: SeasonState, typed: str) -> Table:
    """Find a table whose round has begun, by a name such as "2.1", "round 2 table 1" or "final"."""
    _check_begun(state)
    key = "final" if "final" in typed.casefold() else ".".join(one.lstrip("0") for one in re.findall("[0-9]+", typed))
    if found := next((table for table in state.begun if table.key == key), None):
        return found
    raise GameError(f'No table called {quote(typed)} has begun. Choose one from the list, such as "1.1".')


def read_order(season: Season, table: Table, typed: str) -> dict[Faction, int] | None:
    """Read a result, such as "Ann, Saxony = Cy", as ranks. Those who are not named are last. None is as played."""
    if fold(typed) == fold(AS_PLAYED):
        return None
    ranks: dict[Faction, int] = {}
    for equals in () if fold(typed) in (LEVEL, "draw") else re.split("[,;>]", typed):
        named = [_read_seat(season, table, name) for name in equals.split("=") if name.strip()]
        if twice := [faction for faction in named if faction in ranks or named.count(faction) > 1]:
            raise GameError(f"{twice[0].label} is named twice.")
        ranks |= dict.fromkeys(named, len(ranks))
    if not ranks and fold(typed) not in (LEVEL, "draw"):
        raise GameError(f'Name the players or factions from first to last, or write "{LEVEL}" or "{AS_PLAYED}".')
    return {seat.faction: ranks.get(seat.faction, len(ranks)) for seat in table.seats}


def _read_seat(season: Season, table: Table, name: str) -> Faction:
    factions = [seat.faction for seat in table.seats]
    if (faction := find_faction(name)) and faction in factions:
        return faction
    found = [
        seat.faction
        for seat in table.seats
        if (person := season.people.get(seat.player or 0))
        and (fold(name.strip().removeprefix("@")) == fold(person.name) or name.strip(" <@!>") == str(person.id))
    ]
    if len(found) == 1:
        return found[0]
    who = "More than one player" if found else "Nobody"
    labels = series(one.label for one in factions)
    raise GameError(
        f"{who} at that table is called {quote(name.strip())}. Its factions are {labels}. "
        "Put commas between them, and = between those who are level."
    )
