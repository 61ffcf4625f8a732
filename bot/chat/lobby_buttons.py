"""The buttons under a lobby's post."""

from bot.chat.controls import PRIMARY, Control, Route, Row
from bot.chat.enclosures import Drawing
from bot.store.games import Game, Status


def for_lobby(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    return [
        [
            Control("Join", Route("seats"), PRIMARY),
            Control("Leave", Route("stand", "lobby")),
            Control("Start", Route("ready")),
        ]
    ]


def drawing(game: Game) -> Drawing | None:
    return None
