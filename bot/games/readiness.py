"""Who is in a lobby, and what its war is waiting for."""

from functools import lru_cache

from bot.games.entering.survey import Clash, Survey
from bot.games.setup import Setup, setup_of
from bot.store.games import Game
from rules import Faction
from rules.core.phrases import series


def labels(factions: list[Faction] | tuple[Faction, ...]) -> str:
    return series(faction.label for faction in factions)


def taken_factions(game: Game) -> list[Faction]:
    computers = setup_of(game).computers
    return [faction for faction in Faction if faction in game.seats or faction in computers]


def free_factions(game: Game) -> list[Faction]:
    taken = taken_factions(game)
    return [faction for faction in setup_of(game).factions if faction not in taken]


@lru_cache(maxsize=8)
def _survey(stored: str) -> Survey:
    """One tap asks for it many times, and finding a clash takes a trial for each two factions."""
    return Setup.model_validate_json(stored).survey()


def clashes(game: Game) -> list[Clash]:
    setup = setup_of(game)
    if setup.overdrawn:
        return [Clash(setup.overdrawn, overdrawn(setup.overdrawn))]
    return _survey(game.setup).clashes if setup.guide else []


def overdrawn(factions: tuple[Faction, ...]) -> str:
    return f"The cards of {labels(factions)} do not all fit in one deck (rule 1.6). Please check those hands."


def hindrance(game: Game) -> str | None:
    """What is lacking, other than the host's word or the players' confirmations."""
    setup = setup_of(game)
    if setup.guide:
        if not setup.guide.factions:
            return "First say which factions played, and whether with airships."
        if found := clashes(game):
            return f"The entries of {labels(found[0].factions)} clash."
        if unfinished := [one for one, reading in _survey(game.setup).readings.items() if not reading.complete]:
            return f"The war waits for the final position of {labels(unfinished)}."
    if setup.fixed_factions and (free := free_factions(game)):
        return f"The war still needs a player for {labels(free)}."
    if len(taken_factions(game)) < 2:
        return "A war needs at least two players. The host can add a computer."
    return None if game.seats else "A war needs at least one person in it."


def unconfirmed(game: Game) -> list[Faction]:
    setup = setup_of(game)
    return [one for one in Faction if setup.guide and one in game.seats and one not in setup.confirmed]
