"""The same people, computers and settings once more, on a new deal."""

from bot.computer.players import Level
from bot.games.errors import GameError
from bot.games.session.state import SessionState
from bot.games.setup import Setup, setup_of
from bot.store import games
from bot.store.database import Connection
from bot.store.games import Game, Status


async def rematch_of(db: Connection, game: Game) -> Game | None:
    """The one that has been opened already, unless it was called off."""
    game_id = setup_of(game).rematch
    found = await games.by_id(db, game_id) if game_id else None
    return found if found and found.status is not Status.CANCELLED else None


async def setup_again(db: Connection, game: Game, user_id: int, *, manager: bool) -> Setup:
    """Raises `GameError` unless this person may call for a rematch."""
    if game.is_open:
        raise GameError("A rematch can be opened once this war is over.")
    member = game.members.get(user_id)
    if not (manager or (member and not member.removed)):
        raise GameError("Only those who were in this game, or a moderator, can open its rematch.")
    old, books = setup_of(game), SessionState.model_validate_json(await games.books(db, game.id))
    levels = old.computers | {one: Level(seat.level) for one, seat in books.seats.items() if seat.computer}
    return Setup(
        house_rules=old.house_rules,
        pace=old.pace,
        deal=old.deal,
        computers={one: level for one, level in levels.items() if one not in game.seats},
        solo=old.solo and [person.id for person in game.seats.values()] == [user_id],
        is_rematch=True,
    )
