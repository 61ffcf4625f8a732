"""Entering a finished war in its server's records: who is credited with each seat, and in which place."""

from collections.abc import Iterator

from bot.games.session.state import SessionState
from bot.store import records
from bot.store.database import Connection
from bot.store.games import Game, Person
from bot.store.records import Placing
from rules import Faction, PublicView
from rules.war.state import Ending, Result


async def keep(db: Connection, game: Game, public: PublicView, books: SessionState) -> None:
    """In the transaction that ends the war. It replaces whatever was kept of that war before."""
    await strike(db, game.id)
    if public.result is None or public.result.ending is Ending.ABORTED or books.solo:
        return
    for faction, placing in _placings(public, public.result).items():
        for person, credit in _credits(game, books, faction, placing):
            await records.add(db, game, person, credit)


async def strike(db: Connection, game_id: int) -> None:
    """As if the war had not ended. No rating is stored, so those that later wars built on it follow."""
    await records.remove(db, game_id)


def _placings(public: PublicView, result: Result) -> dict[Faction, Placing]:
    """The winners, then the others who are left by their points, then those who are out. A draw ignores points."""
    winners = (result.winner, result.co_winner)
    by_points = result.winner is not None or result.ending is Ending.ROUND_LIMIT
    merits = {
        faction: (2, 0) if faction in winners else (1, public.points(faction) * by_points) if army.in_war else (0, 0)
        for faction, army in public.armies.items()
    }
    return {
        faction: Placing(
            rank=sum(other > merit for other in merits.values()),
            won=faction in winners,
            complete=result.complete_victory and faction is result.winner,
            trophies=public.armies[faction].trophies,
        )
        for faction, merit in merits.items()
    }


def _credits(game: Game, books: SessionState, faction: Faction, placing: Placing) -> Iterator[tuple[Person, Placing]]:
    """An owner cannot leave a loss behind or be handed a win, and a substitute risks no rating by helping out."""
    holder = game.seats.get(faction)
    owners = [member.person for member in game.members.values() if member.owns is faction]
    owner = holder if holder in owners else next(iter(owners), None)
    minded = books.is_minded(faction, game)
    if owner and owner == holder and not (minded and placing.won):
        yield owner, placing
        return
    if owner and not placing.won:
        yield owner, Placing(placing.rank)
    if holder and not minded:
        yield holder, Placing(None, placing.won, placing.complete, placing.trophies)
