"""Move a season on, from its first round to its champion.

`settle` looks only at how things stand, never at what has just happened, so it can be run at any time, any number of
times: whatever a crash has left undone, the next run does.
"""

from collections.abc import Sequence
from random import Random

from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Topic
from bot.games.seasons.schedule import Lineup, draw_final
from bot.games.seasons.standings import champion, qualifiers
from bot.games.seasons.state import FINAL, Stage, Table, TableSeat
from bot.games.seasons.substitutes import drop_erased, fill_places, fill_seats
from bot.games.seasons.table_games import follow_games


async def settle(change: SeasonChange) -> None:
    """Take in the games' results, fill what is empty, and begin whatever is due."""
    state = change.state
    if state.stage is Stage.CANCELLED:
        return
    await follow_games(change)
    if state.stage is Stage.OVER and state.players and state.final and state.final.is_awaited:
        reopen_final(change)
    drop_erased(change)
    while True:
        fill_places(change)
        await fill_seats(change)
        if not state.is_under_way or (state.players and awaited(change)):
            break
        go_on(change)
    if state.stage is Stage.OVER and (best := champion(state)) != state.champion:
        change.announce(News(topic=Topic.CHAMPION, player=best, other=state.champion))
        state.champion = best


def awaited(change: SeasonChange) -> list[Table]:
    """List the tables that the season waits for: those of its round, and before the final those of every round."""
    state = change.state
    is_last = state.stage is Stage.ROUNDS and state.round == state.terms.rounds
    return [table for table in (state.tables if is_last else state.current) if table.is_awaited]


def begin(change: SeasonChange, schedule: Sequence[Sequence[Lineup]]) -> None:
    """Close the sign-up, draw lots for the places of the schedule, and begin the first round."""
    state = change.state
    players, state.waiting = state.players, state.substitutes
    state.places = list(Random(f"places {state.seed}").sample(players, len(players)))
    state.tables = [
        _table(round_, number, lineup, state.places)
        for round_, lineups in enumerate(schedule, 1)
        for number, lineup in enumerate(lineups, 1)
    ]
    state.stage = Stage.ROUNDS
    change.show_sign_up()
    go_on(change)


def go_on(change: SeasonChange) -> None:
    """Begin the next round or the final, or end the season."""
    state = change.state
    if state.stage is Stage.ROUNDS and state.players and state.round < state.terms.rounds:
        state.round += 1
        change.announce(News(topic=Topic.ROUND, amount=state.round))
    elif state.stage is Stage.ROUNDS and len(state.players) > 1:
        begin_final(change)
    else:
        state.stage, state.champion = Stage.OVER, champion(state)
        change.announce(News(topic=Topic.CHAMPION, player=state.champion))
        change.show_sign_up()


def begin_final(change: SeasonChange) -> None:
    """Seat the best of the standings at a new final, in place of any earlier one."""
    state = change.state
    finalists = qualifiers(state)
    earlier = [
        [
            (seat.faction, seat is table.seats[0])
            for table in state.begun
            for seat in table.seats
            if seat.player == player
        ]
        for player in finalists
    ]
    state.stage, state.finalists = Stage.FINAL, list(finalists)
    final = _table(FINAL, 1, draw_final(earlier, state.seed), state.finalists)
    state.tables = [*(table for table in state.tables if table.round != FINAL), final]
    change.announce(News(topic=Topic.FINAL, players=tuple(finalists)))


def reopen_final(change: SeasonChange) -> None:
    state = change.state
    change.announce(News(topic=Topic.UNCROWNED, player=state.champion))
    change.show_sign_up()
    state.stage, state.champion = Stage.FINAL, None


def _table(round_: int, number: int, lineup: Lineup, holders: Sequence[int | None]) -> Table:
    seats = [TableSeat(place=place, faction=faction, player=holders[place]) for place, faction in lineup]
    return Table(round=round_, number=number, seats=seats)
