"""The game of a season's table: begin it, read how it stands, change who sits in it, and abort it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.computer.players import Level
from bot.games.lobby.lobby import Lobby
from bot.games.lobby.setup import Setup, setup_of
from bot.games.moderation.action import Moderator
from bot.games.moderation.position import Alter
from bot.games.moderation.seats import vacate
from bot.games.play.audit import enter, signed
from bot.games.play.seats import change_holder
from bot.games.seasons.change import SeasonChange
from bot.games.seasons.news import News, Topic
from bot.games.seasons.standings import finishes
from bot.games.seasons.state import Phase, Season, Table, TableSeat
from bot.games.session.mentions import tell
from bot.games.session.session import GameSession
from bot.games.session.state import SessionState
from bot.store import games, seasons
from bot.store.faults import DamagedError
from bot.store.games import Game, GameKind, Person, Place, Status
from bot.store.outbox import Kind, OutboxEntry
from bot.store.timers import Alarm, Timer
from rules.core.factions import Faction
from rules.core.house_rules import PRESETS, HouseRules
from rules.core.overrides.kinds import Abort
from rules.standard.setup.dealing import deal_mats_led_by

log = logging.getLogger(__name__)

COMPUTER = Level.HARD
"""How the computer plays a place that nobody holds."""


def game_title(season: Season, table: Table) -> str:
    return f"{season.title} · {table.label}"


async def begin_game(change: SeasonChange, table: Table, channel_id: int) -> None:
    """Open the table's game and start it. It has no host, so that no player has a power that the others lack."""
    db, season, terms = change.db, change.season, change.state.terms
    factions = [seat.faction for seat in table.seats]
    setup = Setup(
        kind=terms.kind,
        house_rules=HouseRules() if terms.kind is GameKind.STANDARD else PRESETS[terms.preset_in_use],
        pace=terms.pace,
        bid_once=terms.bid_once,
        computers={seat.faction: COMPUTER for seat in table.seats if seat.player is None},
        first=factions[0],
    )
    if setup.is_fresh:
        setup = setup.but(mats=deal_mats_led_by(change.transactions.new_seed(), factions, factions[0]))
    place = Place(season.place.guild_id, channel_id)
    table.game_id = await games.create(db, place, game_title(season, table), setup.model_dump_json(), None)
    for seat in table.seats:
        if seat.player is not None:
            await games.seat(db, table.game_id, season.people[seat.player], seat.faction, owner=True)
    await Lobby(change.transactions, db, await _game(change, table)).launch()
    async with _session(change, table) as session:
        for faction in session.game.seats:
            _call_in_the_morning(session, faction)
    table.phase, table.channel_id, table.obstacle = Phase.RUNNING, channel_id, None


def _call_in_the_morning(session: GameSession, faction: Faction) -> None:
    """Have the game call a new player who is in their quiet hours, since the season's post does not."""
    if (morning := session.wakes(faction)) > session.now:
        session.timers[faction, Alarm.MORNING] = Timer(morning)


async def follow_games(change: SeasonChange) -> None:
    """Bring each table up to date with its game: a result, a rewind, a move, or a player's absence."""
    opened = {table.game_id: table for table in change.state.tables if table.game_id}
    for game_id, (status, step) in (await seasons.progress_of(change.db, opened)).items():
        table = opened[game_id]
        try:
            if status is Status.RUNNING:
                await _follow_running(change, table)
            elif table.step != step:
                await _follow_ended(change, table, step)
        except DamagedError as error:
            log.warning("Season %s: table %s stays as it was. %s", change.season.id, table.key, error)


async def _follow_ended(change: SeasonChange, table: Table, step: int) -> None:
    game = await _game(change, table)
    placings = (await change.transactions.log(change.db, game.id).latest()).status.placings or {}
    played = {faction: placing.rank or 0 for faction, placing in placings.items()} or None
    phase, before = Phase.FINISHED if played else Phase.ABORTED, (table.phase, table.played)
    table.phase, table.played, table.step, table.channel_id = phase, played, step, game.place.channel_id
    for seat in table.seats:
        seat.absent = None
    if before != (phase, played) and not table.ruled:
        table.waived = False
        topic = Topic.ABORTED if not played else Topic.CORRECTED if before[1] else Topic.RESULT
        change.announce(News(topic=topic, table=table.key, finishes=finishes(table)))


async def _follow_running(change: SeasonChange, table: Table) -> None:
    if table.phase in (Phase.FINISHED, Phase.ABORTED):
        table.phase, table.played, table.step, table.waived = Phase.RUNNING, None, None, False
        if not table.ruled:
            change.announce(News(topic=Topic.REOPENED, table=table.key))
    game = await _game(change, table)
    table.channel_id = game.place.channel_id
    data = await SessionState.read(change.db, game.id)
    minded = [seat for seat in table.seats if seat.player is not None and data.is_minded(seat.faction, game)]
    in_play = await factions_in_play(change, table) if minded else ()
    for seat in table.seats:
        if seat not in minded or seat.faction not in in_play or table.ruled or not change.state.is_under_way:
            seat.absent = None
        elif seat.absent is None and seat.player in change.season.people and seat.player in change.state.places:
            seat.absent = 0
            change.announce(News(topic=Topic.ABSENT, table=table.key, player=seat.player, faction=seat.faction))


async def factions_in_play(change: SeasonChange, table: Table) -> tuple[str, ...]:
    assert table.game_id is not None
    return (await change.transactions.log(change.db, table.game_id).latest()).status.in_play


async def is_held(change: SeasonChange, table: Table) -> bool:
    """Say whether the game is paused or cannot post, so that nobody is expected at it."""
    game = await _game(change, table)
    return game.stalled or (await SessionState.read(change.db, game.id)).paused


async def knows_another_seat(change: SeasonChange, table: Table, seat: TableSeat, player: int) -> bool:
    """Say whether the player has held another seat of the game, and so seen its secrets."""
    member = (await _game(change, table)).members.get(change.season.people[player].id)
    return member is not None and member.faction is not seat.faction


async def reseat(change: SeasonChange, table: Table, seat: TableSeat, player: int | None) -> None:
    """Give a seat in a running game to a player, or with None to the computer.

    Whoever began in it cannot reclaim it, but stays its owner in the records, and so cannot shed a loss by leaving.
    """
    async with _session(change, table) as session:
        faction, setup, holder = seat.faction, setup_of(session.game), session.game.seats.get(seat.faction)
        if holder and not session.is_minded(faction) and _stands_in(change, seat, holder, player):
            await tell(session, OutboxEntry(Kind.UNSEATED, faction=faction), [holder.id])
        if player is None:
            await vacate(session, faction, keep_owner=True)
            session.data.seats[faction].level = COMPUTER
            if holder:
                session.announce(Kind.VACATED, faction)
            return
        computers = {one: level for one, level in setup.computers.items() if one is not faction}
        await games.set_setup(change.db, session.game.id, setup.but(computers=computers).model_dump_json())
        await games.vacate(change.db, session.game.id, faction, keep_owner=True)
        await change_holder(session, change.season.people[player], faction, owner=False)
        session.announce(Kind.SEATED, faction)
        _call_in_the_morning(session, faction)
        session.to_prompt |= {faction} & session.status.clocks.keys()


def _stands_in(change: SeasonChange, seat: TableSeat, holder: Person, coming: int | None) -> bool:
    """Say whether a seat's holder took it over within the game, so that the season's posts pass them by."""
    if seat.player is not None and seat.player not in change.season.people:  # erased, and so not to be addressed
        return False
    number = change.season.number_of(holder.id)
    return number is None or number not in (seat.player, coming)


async def abort_game(change: SeasonChange, table: Table, moderator_id: int, reason: str) -> None:
    """End a running game with no result, as `/gm abort` does. A damaged one is left as it is."""
    try:
        async with _session(change, table) as session:
            record = await Alter(Abort()).carry_out(session, Moderator(moderator_id, moderator=True))
            await enter(session, await signed(session, record, moderator_id, reason))
    except DamagedError as error:
        log.warning("Season %s: the game of table %s could not be aborted. %s", change.season.id, table.key, error)


async def _game(change: SeasonChange, table: Table) -> Game:
    game = await games.by_id(change.db, table.game_id or 0)
    assert game is not None, "A game is deleted only with its server's seasons."
    return game


@asynccontextmanager
async def _session(change: SeasonChange, table: Table) -> AsyncIterator[GameSession]:
    async with change.transactions.within(change.db, await _game(change, table)) as session:
        yield session
    change.changed_games.add(session.game.id)
