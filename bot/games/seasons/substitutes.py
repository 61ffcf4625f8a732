"""Keep a season's places and seats filled: from the waiting list, or else by the computer."""

import logging

from bot.games.clock.pace import HOUR
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Topic
from bot.games.seasons.standings import contenders
from bot.games.seasons.state import ABSENCE_ALLOWED, FINAL, Phase, Stage, Table, TableSeat
from bot.games.seasons.table_games import factions_in_play, is_held, knows_another_seat, reseat
from bot.store.faults import DamagedError

log = logging.getLogger(__name__)

_LONGEST_COUNTED = HOUR  # of the time between two counts: for the rest of it the bot was down


def drop_erased(change: SeasonChange) -> None:
    """Take out those who have been forgotten, or have left the server."""
    state = change.state
    for player in [*state.places, *state.waiting] if state.is_open else ():
        if player is not None and player not in change.season.people:
            change.withdraw(player, Topic.LEFT)


async def count_absences(change: SeasonChange) -> None:
    """Add the time since the last count to each absence, and drop those who have been away for too long."""
    state, now = change.state, change.transactions.now()
    absent = [(table, seat) for table in state.tables for seat in table.seats if seat.absent is not None]
    passed = max(0, min(now - state.counted_at, _LONGEST_COUNTED)) if state.counted_at else 0
    state.counted_at = now if absent else 0
    for table, seat in absent:
        if seat.absent is not None and seat.player is not None and not await is_held(change, table):
            seat.absent += passed
            if seat.absent >= ABSENCE_ALLOWED:
                change.withdraw(seat.player, Topic.DROPPED)


def fill_places(change: SeasonChange) -> None:
    """Give each empty place to the next substitute, or in a final that has not opened to the next in the standings."""
    state = change.state
    while state.stage is Stage.ROUNDS and state.waiting and None in state.places:
        player = state.waiting.pop(0)
        state.places[_place_for(change, player)] = player
        change.announce(News(topic=Topic.SUBSTITUTE, player=player))
    if state.stage is Stage.FINAL:
        _fill_final(change)


def _place_for(change: SeasonChange, player: int) -> int:
    """Choose an empty place: the one that the player had before, if they are coming back, or else the first."""
    empty = [place for place, holder in enumerate(change.state.places) if holder is None]
    seats = (seat for table in reversed(change.state.begun) for seat in table.seats)
    return next((seat.place for seat in seats if seat.player == player and seat.place in empty), empty[0])


def _fill_final(change: SeasonChange) -> None:
    state = change.state
    if state.final is None or state.final.phase is not Phase.UNOPENED or None not in state.finalists:
        return
    for player in [one for one in contenders(state) if one not in state.finalists]:
        if None in state.finalists:
            state.finalists[state.finalists.index(None)] = player
            change.announce(News(topic=Topic.SUBSTITUTE, player=player, table=state.final.key))


async def fill_seats(change: SeasonChange) -> None:
    """Give each seat that is still to be played to the holder of its place."""
    for table in change.state.tables:
        if table.ranks or table.phase is Phase.ABORTED:
            continue
        try:
            for seat in table.seats:
                await _fill_seat(change, table, seat)
            await _note_desertion(change, table)
        except DamagedError as error:
            log.warning("Season %s: the seats of table %s stay as they were. %s", change.season.id, table.key, error)


async def _fill_seat(change: SeasonChange, table: Table, seat: TableSeat) -> None:
    state = change.state
    holder = (state.finalists if table.round == FINAL else state.places)[seat.place]
    if holder == seat.player:
        return
    player = holder if holder is not None and await _may_take(change, table, seat, holder) else None
    if player == seat.player:
        return
    if table.phase is not Phase.UNOPENED:
        if seat.faction not in await factions_in_play(change, table):  # its place at the table is already earned
            return
        await reseat(change, table, seat, player)
    seat.player, seat.absent = player, None


async def _may_take(change: SeasonChange, table: Table, seat: TableSeat, player: int) -> bool:
    """Say whether a player may have a seat. Nobody scores twice in a round, or revives a game that was given up."""
    state = change.state
    if player not in change.season.people:
        return False
    if any(player in other.players for other in state.tables if other.round == table.round):
        return False
    if table.phase is Phase.UNOPENED:
        return bool(table.players) or table in state.current or table.round > state.round
    if table.phase is Phase.DESERTED and table not in state.current:
        return False
    return not await knows_another_seat(change, table, seat, player)


async def _note_desertion(change: SeasonChange, table: Table) -> None:
    if table.phase is Phase.UNOPENED or (table.phase is Phase.RUNNING and len(table.players) == len(table.seats)):
        return
    in_play = await factions_in_play(change, table)
    deserted = not any(seat.player is not None and seat.faction in in_play for seat in table.seats)
    if deserted and table.phase is Phase.RUNNING:
        change.announce(News(topic=Topic.DESERTED, table=table.key))
    table.phase = Phase.DESERTED if deserted else Phase.RUNNING
