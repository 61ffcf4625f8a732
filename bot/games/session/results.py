"""End or reopen a game, and credit each seat's placing to the right people in the server's records."""

from collections.abc import Iterator

from bot.games.session.state import SessionState
from bot.store import games, servers
from bot.store.database import Connection
from bot.store.games import Game, Person
from rules.core.engine import Placing, Status
from rules.core.factions import Faction


async def record_result(db: Connection, game: Game, status: Status, data: SessionState) -> None:
    """Mark the game as over, and replace whatever the records held of it. A solo game is not entered."""
    await games.set_status(db, game.id, games.Status.OVER)
    await servers.remove_records(db, game.id)
    for faction, placing in status.placings.items() if status.placings and not data.solo else ():
        for person, credit in _credits(game, data, faction, placing):
            await servers.add_records(db, game, data.kind, person, credit)


async def reopen_game(db: Connection, game: Game) -> None:
    """Mark the game as running, and strike its result. No rating is stored, so those built on it follow."""
    await games.set_status(db, game.id, games.Status.RUNNING)
    await servers.remove_records(db, game.id)


def _credits(game: Game, data: SessionState, faction: Faction, placing: Placing) -> Iterator[tuple[Person, Placing]]:
    """Share out a placing. An owner cannot shed a loss or be handed a win, and a substitute risks no rating."""
    holder = game.seats.get(faction)
    owners = [member.person for member in game.members.values() if member.owns is faction]
    owner = holder if holder in owners else next(iter(owners), None)
    minded = data.is_minded(faction, game)
    if owner and owner == holder and not (minded and placing.won):
        yield owner, placing
        return
    if owner and not placing.won:
        yield owner, Placing(placing.rank)
    if holder and not minded:
        yield holder, Placing(None, placing.won, placing.complete, placing.trophies)
