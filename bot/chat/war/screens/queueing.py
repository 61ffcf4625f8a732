"""Answer the buttons with which release 0.1.0 queued a bolster, a produce or a pass. They now make a planned turn."""

import asyncio
from dataclasses import replace

from bot.chat.messages.controls import BACK, COMMIT, PRIMARY, Control, Route, Screen
from bot.chat.panels.ordering import question_screen, step_back, trail_of
from bot.chat.panels.routing import Handler, Tap
from bot.chat.presenter import Question
from bot.chat.war.screens.confirming import warnings
from bot.chat.war.screens.questions import ask
from bot.chat.war.screens.wording import own_means
from bot.games.types import GameError, PlannedTurn
from rules import SeatView, read_order, write_order
from rules.war import orders
from rules.war.engine import WAR
from rules.war.referee import bar, decision_choices

_WHOLE_TURNS = (orders.Bolster, orders.Produce, orders.Pass)


async def _queue(tap: Tap) -> Screen:
    """Ask the same questions as on the seat's own turn, for its next one."""
    player, _, seat = await tap.seated(WAR.name)
    unplanned = tap.services.queries.sketch(replace(player, seat=seat.model_copy(update={"turns": []})))
    if unplanned is None or (view := unplanned.view) is None:
        raise GameError("A turn is planned during another faction's.")
    if not tap.route.arg:
        return _menu(view, seat.turns)
    (trail, _), menu, start = trail_of(tap), decision_choices(view), Route("queue")
    found = ask(view, replace(menu, options=[kind for kind in menu.options if kind in _WHOLE_TURNS]), trail)
    if isinstance(found, Question):
        return question_screen(tap, found, start)
    commit = Control("Queue it", Route("queued", write_order(found)), COMMIT)
    weak = await asyncio.to_thread(warnings, view, found)
    text = f'**Queue "{write_order(found)}"** for your next turn?' + " It replaces your plans." * bool(seat.turns)
    return Screen([own_means(view), text, *weak], [[commit, step_back(tap, trail, start)]])


def _menu(view: SeatView, planned: list[PlannedTurn]) -> Screen:
    blocks, controls = ["**Queue your next turn.** `/ahead` plans moves and further turns too."], []
    for kind in _WHOLE_TURNS:
        if refusal := bar(view.public, view.faction, kind):
            blocks.append(f"-# {kind.verb.capitalize()} is closed: {refusal}")
        else:
            controls.append(Control(kind.verb.capitalize(), Route("queue", kind.verb), PRIMARY))
    drop = [Control("Drop my plans", Route("queued"))] if planned else []
    return Screen([own_means(view), *blocks], [controls, [*drop, BACK]])


async def _queued(tap: Tap) -> Screen:
    _, view, _ = await tap.seated(WAR.name)
    if tap.route.arg:
        await tap.services.planning.replace_all(tap.place, tap.user, read_order(view.faction, tap.route.arg))
    else:
        await tap.services.planning.drop(tap.place, tap.user)
    return await tap.home()


SCREENS: dict[str, Handler] = {"queue": _queue, "queued": _queued}
