"""The screens that only show something."""

from dataclasses import replace
from functools import partial

from bot.chat import lobby_buttons
from bot.chat.commands import rulebook
from bot.chat.lobby.guided import reviewing
from bot.chat.lobby.posts import lobby_post
from bot.chat.messages.controls import Control, Route, Row, Screen
from bot.chat.panels.tap import Handler, Tap
from bot.chat.war import pictures
from bot.chat.war.screens.odds import ASSUMED, full, survey_reply
from bot.chat.war.words import private
from bot.chat.words import atlas
from bot.chat.words.recap import log_reply
from bot.computer.war import odds
from bot.games.types import GameError, Status
from rules.core.board import TERRAIN
from rules.core.names import read_hex
from rules.war.state import Phase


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
    if (game := await tap.game()).status is Status.LOBBY and (entered := await reviewing.picture(tap, game)):
        return Screen(["The position, as far as it has been entered."], file=entered)
    desk = await tap.desk()
    caption, board = private.caption(desk.public), private.text_board(desk.game, desk.public)
    picture = await tap.bot.painter.draw(desk.game, pictures.board(desk.game, desk.public))
    rows: list[Row] = [[Control("As text", Route("atlas"))]]
    return Screen([caption], rows, replace(picture, instead=board)) if picture else Screen([caption, *board])


async def _atlas(tap: Tap) -> Screen:
    desk = await tap.desk()
    if tap.route.arg:
        return Screen(atlas.land(), [[Control("The armies", Route("atlas"))]])
    blocks = [private.caption(desk.public), *atlas.armies(desk.game, desk.public)]
    return Screen(blocks, [[Control("Terrain and rivers", Route("atlas", "land"))]])


async def _odds(tap: Tap) -> Screen:
    _, view, _ = await tap.seated()
    if view.public.phase is not Phase.WAR or not view.army.in_war:
        raise GameError("There are odds only while your faction is at war.")
    run, place = tap.bot.transactions.workers.run_short, read_hex(tap.route.arg) if tap.route.arg else None
    if place is None:
        return Screen(survey_reply(await run(partial(odds.survey, view)), view.faction))
    holder = view.public.control.get(place)
    own = holder is view.faction or (holder is None and place in view.public.gates(view.faction))
    found = await run(partial(odds.holding if own else odds.attacking, view, place)) if place in TERRAIN else None
    if found is None:
        why = "no enemy can reach it in one move" if own else "you can reach no enemy there in one move"
        return Screen([f"There is no battle to reckon at {place}: {why}."])
    return Screen([full(found, view.faction), ASSUMED])


async def _status(tap: Tap) -> Screen:
    return await _lobby(tap) or Screen(private.status_reply(await tap.desk()))


async def _log(tap: Tap) -> Screen:
    desk = tap.shown = await tap.desk()
    heading = "## Since your last turn" if desk.playing else "## The last round"
    return Screen([heading, *log_reply(await tap.bot.desks.recap(desk)), *private.notices(desk)])


async def _help(tap: Tap) -> Screen:
    return Screen([rulebook.HELP])


SCREENS: dict[str, Handler] = {
    "home": _home,
    "map": _map,
    "atlas": _atlas,
    "odds": _odds,
    "status": _status,
    "log": _log,
    "help": _help,
}
