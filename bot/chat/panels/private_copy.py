"""Mark the screens that show a seat's private copy, and build the buttons that lead into it.

A button with a plan's ticket works on the copy, and one without on the real game. Neither can act on the other.
"""

import asyncio
from dataclasses import replace

from bot.chat.client import AllOutBot
from bot.chat.messages.controls import COMMIT, HOME, MAP, PRIMARY, Control, Menu, Route, Row, Screen
from bot.chat.messages.pictures import Drawing
from bot.chat.presenter import TYPED, AnyPresenter
from bot.chat.words import plans as words
from bot.games.types import PlayerView, Sketch, StaleError, Ticket

_FITS_A_PHONE = 200  # characters, above the buttons and a picture
OVERVIEW = Route("ahead")
MY_PLANS = Control("My plans", OVERVIEW)


def on_plan(plans: Sketch, screen: str, arg: str = "") -> Route:
    return Route(screen, arg, Ticket(plan=plans.ticket))


def adding(plans: Sketch, *notation: str) -> Route:
    """Build the route that adds these orders to the plan."""
    return on_plan(plans, "give", ".".join([TYPED, *notation]))


def as_plan(screen: Screen, plans: Sketch) -> Screen:
    """Put the banner above a screen that was built from the copy, and tie each of its buttons to the plan."""

    def tied(control: Control) -> Control:
        if control.route == OVERVIEW:
            return control
        label = f"Plan: {control.label}" if control.route.screen == "give" else control.label
        return replace(control, label=label, route=replace(control.route, ticket=Ticket(plan=plans.ticket)))

    rows: list[Row] = [
        replace(row, entries=list(map(tied, row.entries))) if isinstance(row, Menu) else list(map(tied, row))
        for row in screen.rows
    ]
    closing = [words.reminder(plans)] * (sum(map(len, screen.blocks)) > _FITS_A_PHONE)
    return replace(screen, blocks=[words.banner(plans), *screen.blocks, *closing], rows=rows)


def plan_map(presenter: AnyPresenter, copy: PlayerView) -> Drawing:
    """Describe the map of the copy, with an arrow for each planned move."""
    rehearsals = copy.sketch.rehearsals if copy.sketch else []
    before = presenter.engine.public_view(rehearsals[0].start) if rehearsals else copy.public
    last = presenter.engine.public_view(rehearsals[-1].start) if rehearsals else copy.public
    after = replace(copy.public, turn=last.turn, round=last.round)  # not the turn of whoever would come next
    return presenter.plan_map(copy.game, after, before, [event for one in rehearsals for event in one.events])


async def panel_on_copy(bot: AllOutBot, copy: PlayerView) -> Screen:
    """Build the ordinary panel for the point at which the next planned order goes."""
    presenter, plans, seat = bot.presenter(copy), copy.sketch, copy.seat
    if not (plans and plans.focus and seat):
        raise StaleError
    own, drafted = await presenter.panel(bot.services.workers, copy, copy.view, seat), plans.focus.rehearsal
    so_far = [f"Your plan so far: {plans.worded(drafted.notation)}."] if drafted.orders else []
    if plans.focus.is_rest or drafted.fights:
        so_far.append(
            "-# The copy goes on as if you win. If you lose, the plan does what is still legal, or calls you."
        )
    elif plans.focus.is_fallback:
        so_far.append("-# A fallback is played if your plan is not.")
    back = "Take back" if drafted.orders else "Cancel" if plans.focus.is_fallback or plans.focus.is_rest else None
    own_row = [Control(back, Route("replan", "back"))] if back else []
    own_row += [Control("Stop here and call me", Route("replan", "stop"))] if drafted.orders else []
    drawing = presenter.panel_picture(copy.game, copy.view)
    drawing = drawing or (plan_map(presenter, copy) if any(one.orders for one in plans.rehearsals) else None)
    picture = await bot.render_queue.draw(copy.game, drawing) if drawing else None
    return Screen([*so_far, *own.blocks], [*own.rows, own_row, [MAP, MY_PLANS]], picture)


async def weighed(bot: AllOutBot, player: PlayerView) -> Sketch | None:
    """Read a person's plans with what would stop each. That takes some work, so it is done off the event loop."""
    if player.seat and player.seat.turns:
        return await asyncio.to_thread(bot.services.queries.sketch, player, weigh=True)
    return None if player.playing in player.status.clocks else bot.services.queries.sketch(player)


def ways_in(presenter: AnyPresenter, plans: Sketch) -> tuple[list[str], list[Control]]:
    """Offer the next turn in one tap, and the panel on the copy. The line says what that tap would plan."""
    if (focus := plans.focus) is None:
        return [], []
    begun = focus.rehearsal.orders or focus.is_fallback or focus.is_rest
    label = "Go on planning" if begun else f"Plan round {focus.round}" if plans.outlooks else "Plan my next turn"
    enter = Control(label, on_plan(plans, HOME.screen), PRIMARY)
    if plans.rest_is_open:
        return [], [Control("Plan the rest of this turn", on_plan(plans, "replan", "rest"), PRIMARY), enter]
    if focus.is_fallback or (offered := plans.suggestion()) is None:
        return [], [enter]
    written = [presenter.engine.write_order(order) for order in offered.orders]
    one_tap = Control(f"Next: {offered.label}?", adding(plans, *written), COMMIT)
    return [f"-# Next: {plans.worded(written)} in round {focus.round}? Nobody else sees your plans."], [one_tap, enter]


def on_own_panel(
    presenter: AnyPresenter, player: PlayerView, plans: Sketch | None, *, after_order: bool
) -> tuple[list[str], list[Control]]:
    """Word a seat's plans for its real panel, with two buttons at most.

    Who must decide now is not invited to plan, and the next turn is spelled out only as an order ends the last.
    """
    if plans is None or player.seat is None:
        return [], []
    lines, seat = words.summary(plans, player.seat), player.seat
    if seat.turns and seat.turns[0].playable:
        anyway = Control("Play my plan anyway", Route("anyway", "", Ticket(decision=seat.decision)))
        return [f"📝 Not played: {plans.worded(seat.turns[0].main.orders)}.", *lines], [anyway]
    hint, controls = ([], []) if player.playing in player.status.clocks else ways_in(presenter, plans)
    just_ended = after_order and player.playing not in (player.status.battle or ())
    return [*lines, *hint * just_ended], controls
