"""The screens that put an order together, show it, and give it or queue it."""

import asyncio
import zlib
from dataclasses import replace

from bot.chat.messages.controls import BACK, COMMIT, DANGER, HOME, MAP, PLAIN, PRIMARY, Control, Route, Screen, listed
from bot.chat.panels.forecasts import forecast
from bot.chat.panels.spreading import is_draft
from bot.chat.panels.tap import Handler, Tap
from bot.chat.presenter import Answer, Question, Trail
from bot.chat.war import pictures
from bot.chat.war.screens.confirming import confirmation, warnings
from bot.chat.war.screens.questions import walk
from bot.chat.war.screens.wording import own_means
from bot.chat.war.words.private import receipt_lines
from bot.games.types import QUEUEABLE, PlayerView, StaleError, Ticket, next_turn_of
from rules import Order, SeatView, choices, read_order, write_order
from rules.war import orders
from rules.war.decisions import DIPLOMACY
from rules.war.referee import bar, decision_choices


def _trail(tap: Tap) -> tuple[Trail, int]:
    """The answers so far, and a number: the page of the next question, or a commit's terms."""
    answers, _, page = tap.route.arg.partition("@")
    return tuple(answers.split(".")), tap.number(page or "0")


def _step_back(tap: Tap, trail: Trail, home: Route) -> Control:
    label = "Start again" if trail[1:] and is_draft(trail[-1]) else "Back"
    return Control(label, replace(tap.route, arg=".".join(trail[:-1])) if trail[1:] else home)


def _ask(tap: Tap, view: SeatView, question: Question, home: Route) -> Screen:
    def control(answer: Answer, shortcut: bool = False) -> Control:
        route = replace(tap.route, arg=".".join(answer.trail))
        return Control(answer.label, route, PRIMARY if shortcut else PLAIN, answer.note)

    trail, page = _trail(tap)
    last_row = [*(control(answer, shortcut=True) for answer in question.shortcuts), _step_back(tap, trail, home), MAP]
    rows = listed(
        list(map(control, question.answers)),
        last_row,
        page,
        lambda to: replace(tap.route, arg=f"{'.'.join(trail)}@{to}"),
    )
    return Screen([question.text] if trail[0] == "move" else [own_means(view), question.text], rows)


async def _illustrated(tap: Tap, desk: PlayerView, view: SeatView, question: Question) -> Screen:
    """A question with the map of where the unit can go, or with the odds."""
    screen = _ask(tap, view, question, HOME)
    if reach := question.reach:
        drawing = pictures.board(desk.game, view.public, reach.origin, reach.places)
        return replace(screen, file=await tap.bot.painter.draw(desk.game, drawing))
    odds = await forecast(tap.bot, view, *question.attack or ()) if question.attack or view.public.battle else []
    return replace(screen, blocks=[*screen.blocks, *odds])


async def _pick(tap: Tap) -> Screen:
    desk, view, seat = await tap.seated()
    trail, _ = _trail(tap)
    found = walk(view, choices(view), trail)
    if isinstance(found, Question):
        return await _illustrated(tap, desk, view, found)
    if (shown := confirmation(view, found)) is None:
        return await _submit(tap)
    if isinstance(found, DIPLOMACY):
        route = Route("give", f"{'.'.join(trail)}@{_terms(view)}")
    else:
        route = Route("give", ".".join(trail), Ticket(decision=seat.decision))
    commit = Control(shown.label, route, DANGER if isinstance(found, orders.Resign) else COMMIT)
    weak = await asyncio.to_thread(warnings, view, found)
    if isinstance(found, orders.Fight):
        weak += await forecast(tap.bot, view, found.territory)
    elif isinstance(found, orders.Bid):
        weak += await forecast(tap.bot, replace(view, bid=found))
    return Screen([own_means(view), shown.text, *weak], [[commit, _step_back(tap, trail, HOME), MAP]])


def _terms(view: SeatView) -> int:
    """A truce or a vote answers no decision, so its button is tied to the seat's offers as they were shown."""
    offers = [offer for offer in view.public.offers if view.faction in (offer.by, offer.to)]
    return zlib.crc32(repr((view.public.round, offers)).encode()) % 10**9


async def _give(tap: Tap) -> Screen:
    await tap.seated()
    return await _submit(tap)


async def _submit(tap: Tap) -> Screen:
    def compose(view: SeatView) -> Order:
        trail, terms = _trail(tap)
        found = walk(view, choices(view), trail)
        tied = terms == _terms(view) if isinstance(found, DIPLOMACY) else tap.route.ticket.decision is not None
        if isinstance(found, Question) or not tied:
            raise StaleError
        return found

    receipt = await tap.bot.wars.submit(tap.place, tap.user, tap.interaction.id, compose, tap.route.ticket)
    return await tap.home(*receipt_lines(receipt))


async def _queue(tap: Tap) -> Screen:
    """The same questions as on the seat's own turn, for the position as it stands."""
    _, now, seat = await tap.seated()
    view, start = replace(now, public=next_turn_of(now.public, now.faction)), Route("queue")
    if not tap.route.arg:
        return _queue_menu(view, seat.queued)
    trail, _ = _trail(tap)
    menu = decision_choices(view)
    found = walk(view, replace(menu, options=[kind for kind in menu.options if kind in QUEUEABLE]), trail)
    if isinstance(found, Question):
        return _ask(tap, view, found, start)
    commit = Control("Queue it", Route("queued", write_order(found)), COMMIT)
    weak = await asyncio.to_thread(warnings, view, found)
    text = f'**Queue "{write_order(found)}"** for your next turn?'
    return Screen([own_means(view), text, *weak], [[commit, _step_back(tap, trail, start)]])


def _queue_menu(view: SeatView, queued: str | None) -> Screen:
    blocks = ["**Queue your next turn.** It is dropped if you are attacked first, or it is no longer legal."]
    controls = []
    for kind in QUEUEABLE:
        if refusal := bar(view.public, view.faction, kind):
            blocks.append(f"-# {kind.verb.capitalize()} is closed: {refusal}")
        else:
            controls.append(Control(kind.verb.capitalize(), Route("queue", kind.verb), PRIMARY))
    drop = [Control(f"Drop: {queued}", Route("queued"))] if queued else []
    return Screen([own_means(view), *blocks], [controls, [*drop, BACK]])


async def _queued(tap: Tap) -> Screen:
    _, view, _ = await tap.seated()
    await tap.bot.wars.queue(tap.place, tap.user, read_order(view.faction, tap.route.arg) if tap.route.arg else None)
    return await tap.home()


SCREENS: dict[str, Handler] = {"pick": _pick, "give": _give, "queue": _queue, "queued": _queued}
