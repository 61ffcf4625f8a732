"""The screens that put an order together by taps, confirm it and give it."""

from dataclasses import replace

from bot.chat.messages.controls import BACK, COMMIT, DANGER, HOME, MAP, PLAIN, PRIMARY, Control, Route, Screen, listed
from bot.chat.panels.planning import after_adding
from bot.chat.panels.routing import Handler, Tap
from bot.chat.panels.walking import is_draft
from bot.chat.presenter import TYPED, Answer, AnyPresenter, Question, Trail, each_order, in_one, presenter_of
from bot.chat.words.seats import notices
from bot.games.types import PlayerView, Seat, StaleError, Ticket
from rules.core.engine import Opaque
from rules.core.orders import Order


def trail_of(tap: Tap) -> tuple[Trail, int]:
    """Read the answers so far, and a number: the page of the next question, or a confirmation's terms."""
    answers, _, page = tap.route.arg.partition("@")
    return tuple(answers.split(".")), tap.number(page or "0")


def step_back(tap: Tap, trail: Trail, home: Route) -> Control:
    label = "Start again" if trail[1:] and is_draft(trail[-1]) else "Back"
    return Control(label, replace(tap.route, arg=".".join(trail[:-1])) if trail[1:] else home)


def question_screen(tap: Tap, question: Question, home: Route) -> Screen:
    def control(answer: Answer, shortcut: bool = False) -> Control:
        route = replace(tap.route, arg=".".join(answer.trail))
        return Control(answer.label, route, PRIMARY if shortcut else PLAIN, answer.note)

    trail, page = trail_of(tap)
    back = Control("Back", home) if question.after_panel else step_back(tap, trail, home)
    last_row = [*(control(answer, shortcut=True) for answer in question.shortcuts), back, MAP]
    rows = listed(
        list(map(control, question.answers)),
        last_row,
        page,
        lambda to: replace(tap.route, arg=f"{'.'.join(trail)}@{to}"),
    )
    return Screen([question.text], rows)


async def _illustrated(tap: Tap, player: PlayerView, question: Question) -> Screen:
    """Show a question with the map of where the unit can go, or with the odds."""
    presenter, screen = tap.bot.presenter(player), question_screen(tap, question, HOME)
    if question.reach:
        drawing = presenter.map(player.game, player.public, question.reach)
        return replace(screen, file=await tap.bot.render_queue.draw(player.game, drawing))
    odds = await presenter.question_odds(tap.services.workers, player.view, question)
    return replace(screen, blocks=[*screen.blocks, *odds])


def _follow(presenter: AnyPresenter, view: Opaque, trail: Trail) -> Question | Order:
    if trail[0] != TYPED or not trail[1:]:
        return presenter.ask(view, presenter.engine.choices(view), trail)
    return in_one([presenter.engine.read_order(view.faction, text) for text in trail[1:]])


async def _pick(tap: Tap) -> Screen:
    """Ask the next question. A post's button leads here past the panel, so the news then comes first."""
    player, view, seat = await tap.seated()
    screen, message = await _next_screen(tap, player, view, seat), tap.interaction.message
    if tap.shown or player.sketch or message is None or message.flags.ephemeral:
        return screen
    news = await tap.news(player)
    picture = screen.file or (news.drawing and await tap.bot.render_queue.draw(player.game, news.drawing))
    above = [*news.lines, *notices(player)]
    return Screen([*above, *[""] * bool(above), *screen.blocks], screen.rows, picture)


async def _next_screen(tap: Tap, player: PlayerView, view: Opaque, seat: Seat) -> Screen:
    presenter, (trail, _) = tap.bot.presenter(player), trail_of(tap)
    found = _follow(presenter, view, trail)
    if isinstance(found, Question):
        return await _illustrated(tap, player, found)
    if (shown := await presenter.confirmation(tap.services.workers, player.game, view, found)) is None:
        return await _submit(tap)
    if (terms := presenter.terms(view, found)) is None:
        route = Route("give", ".".join(trail), Ticket(decision=seat.decision))
    else:
        route = Route("give", f"{'.'.join(trail)}@{terms}")
    commit = Control(shown.label, route, DANGER if shown.dangerous else COMMIT)
    back = BACK if trail[0] == TYPED or (shown.after_panel and len(trail) <= 2) else step_back(tap, trail, HOME)
    return Screen([shown.text], [[commit, back, MAP]])


async def _give(tap: Tap) -> Screen:
    await tap.seated()
    return await _submit(tap)


async def _submit(tap: Tap) -> Screen:
    ticket = tap.route.ticket

    def compose(view: object) -> tuple[Order, ...]:
        presenter, (trail, shown_terms) = presenter_of(tap.bot.frontend.presenters, view), trail_of(tap)
        found = _follow(presenter, view, trail)
        if isinstance(found, Question):
            raise StaleError
        terms = presenter.terms(view, found)
        if ticket.decision is None and ticket.plan is None if terms is None else terms != shown_terms:
            raise StaleError
        return each_order(found)

    if ticket.plan is not None:
        await tap.services.planning.add(tap.place, tap.user, compose, ticket)
        return await after_adding(tap)
    return await tap.give(compose)


SCREENS: dict[str, Handler] = {"pick": _pick, "give": _give}
