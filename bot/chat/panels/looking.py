"""The screens that only show something."""

from dataclasses import replace

from bot.chat import lobby_buttons, pictures
from bot.chat.controls import Screen
from bot.chat.panels.tap import Handler, Tap
from bot.chat.words import private, rulebook
from bot.chat.words.lobby import lobby_post
from bot.chat.words.reports import log_reply
from bot.store.games import Status


async def _lobby(tap: Tap) -> Screen | None:
    game = await tap.game()
    return (
        Screen(lobby_post(game), lobby_buttons.for_lobby(game))
        if game.status in (Status.LOBBY, Status.CANCELLED)
        else None
    )


async def _home(tap: Tap) -> Screen:
    return await _lobby(tap) or await tap.home()


async def _map(tap: Tap) -> Screen:
    desk = await tap.desk()
    caption, board = private.caption(desk.public), private.text_board(desk.game, desk.public)
    picture = await tap.bot.painter.draw(desk.game, pictures.board(desk.game, desk.public))
    return Screen([caption], file=replace(picture, instead=board)) if picture else Screen([caption, *board])


async def _status(tap: Tap) -> Screen:
    return await _lobby(tap) or Screen(private.status_reply(await tap.desk()))


async def _log(tap: Tap) -> Screen:
    desk = tap.shown = await tap.desk()
    heading = "## Since your last turn" if desk.view else "## The last round"
    return Screen([heading, *log_reply(*await tap.bot.desks.story(desk)), *private.notices(desk)])


async def _help(tap: Tap) -> Screen:
    return Screen([rulebook.HELP])


SCREENS: dict[str, Handler] = {"home": _home, "map": _map, "status": _status, "log": _log, "help": _help}
