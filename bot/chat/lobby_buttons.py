"""The buttons and the picture under a lobby's post."""

from functools import partial

import renderer
from bot.chat import drawings
from bot.chat.messages.controls import COMMIT, PLAIN, PRIMARY, Control, Route, Row
from bot.chat.messages.pictures import Drawing
from bot.games.types import GUIDED, Game, Kind, Status, Values, hindrance, setup_of
from rules import Faction
from rules.core.board import BASE, Hex
from rules.core.factions import Structure
from rules.core.names import HOME

CHECKLIST = Control("Before you pack up", Route("checklist"))
_JOIN = Control("Join", Route("seats"), PRIMARY)
_LEAVE = Control("Leave", Route("stand", "lobby"))
_FOR_THE_HOST = (Control("Computers", Route("lineup")), Control("Settings", Route("options")))


def for_lobby(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    setup = setup_of(game)
    if setup.guide:
        return [[_JOIN, *entering(game), *confirming(game)], [CHECKLIST, _LEAVE], _FOR_THE_HOST]
    guided = [] if setup.upload else [Control("Enter a real game", Route("options", f"start.{GUIDED}"))]
    return [[_JOIN, _LEAVE, Control("Start", Route("ready"))], _FOR_THE_HOST, [*entering(game), *guided]]


def for_summons(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    return [confirming(game) or entering(game) or [_LEAVE]]


def for_news(game: Game, kind: Kind) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    start = confirming(game) if setup_of(game).guide else [Control("Start", Route("ready"), PRIMARY)]
    match kind:
        case Kind.LOBBY_FULL | Kind.NEW_HOST:
            return [start]
        case Kind.HOST_NEEDED | Kind.EXPIRING:
            return [[Control("Keep it open", Route("keep"), PRIMARY)]]
    return []


def entering(game: Game) -> list[Control]:
    """The way to a player's own forms, if this start has any."""
    setup = setup_of(game)
    if setup.guide and not setup.guide.factions:
        return [Control("Who played?", Route("played"), PRIMARY)]
    if setup.guide:
        return [Control("Enter position", Route("sheet"), PRIMARY if hindrance(game) else PLAIN)]
    return [Control("Enter my cards", Route("cards"))] if setup.upload and setup.upload.counted_hands else []


def confirming(game: Game) -> list[Control]:
    return (
        [Control("Check and confirm", Route("review"), COMMIT)] if setup_of(game).guide and not hindrance(game) else []
    )


def drawing(game: Game) -> Drawing | None:
    """The labelled map of a guided start, with all that has been entered."""
    setup = setup_of(game)
    if setup.guide is None or game.status is not Status.LOBBY:
        return None
    entries = {one: _entry(one, reading.values) for one, reading in setup.survey().readings.items()}
    return partial(
        drawings.position, renderer.Setup(entries, game.title, {one: holder.name for one, holder in game.seats.items()})
    )


def _entry(faction: Faction, values: Values) -> renderer.Entry:
    """Of a trap only its place goes in."""

    def at(place: Hex) -> Hex:
        return BASE[faction] if place == HOME else place

    def all_at(key: str) -> list[Hex]:
        return [at(place) for place in values.get(key, ())]

    return renderer.Entry(
        workers=all_at("workers"),
        mechs=all_at("mechs"),
        character=at(values["character"]) if "character" in values else None,
        airship=at(values["airship"]) if "airship" in values else None,
        structures={Structure(name): place for name, place in values.get("structures", {}).items()},
        flags=all_at("flags"),
        traps=all_at("traps"),
        sprung=all_at("sprung"),
    )
