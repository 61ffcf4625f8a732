"""Set a person's away days in all their games at once."""

from dataclasses import dataclass

from bot.games.desks import GameQueries
from bot.games.errors import GameError
from bot.games.play.seats import Presence
from bot.store.faults import DamagedError
from bot.store.games import Game, Status


@dataclass(frozen=True)
class Absence:
    """What came of it in one game: the `days` taken and those `left`, or else the `refusal`."""

    game: Game
    days: int = 0
    left: int = 0
    refusal: str = ""


async def go_away_everywhere(desks: GameQueries, presence: Presence, user_id: int, days: int) -> list[Absence]:
    """Take that many days in each running game that the person plays, or as many as it has left. 0 comes back."""
    absences = []
    for listing in await desks.listings(user_id):
        game = listing.game
        if game.status is not Status.RUNNING or listing.faction is None or listing.out or listing.minded:
            continue
        try:
            desk = await desks.desk(game.place, user_id)
            taken = min(days, desk.seat.away_days_left(desk.now) or days) if desk.seat else days
            absences.append(Absence(game, taken, await presence.go_away(game.place, user_id, taken)))
        except GameError as refusal:
            absences.append(Absence(game, refusal=str(refusal)))
        except DamagedError:
            absences.append(Absence(game, refusal="This game cannot be read. Please tell a moderator."))
    return absences
