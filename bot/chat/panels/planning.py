"""The screens that list a seat's planned turns, and change or drop them."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat.messages.controls import COMMIT, OPEN_PANEL, Control, Row, Screen
from bot.chat.panels.home import undo_button
from bot.chat.panels.private_copy import OVERVIEW, adding, on_plan, plan_map, ways_in, weighed
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import plans as words
from bot.chat.words.seats import notices
from bot.games.types import MOST_TURNS, GameError, PlayerView, Sketch, StaleError, TurnOutlook, seat_held


async def overview(tap: Tap, chosen: int | None = None) -> Screen:
    """List the plans, with their map. The buttons that change one are for the `chosen` round, or else the last."""
    player, plans = await _read(tap)
    assert player.seat is not None
    presenter, tap.shown, tap.copy = tap.bot.presenter(player), player, None
    listed = words.in_full(plans, player.seat, tap.services.battle_plans.tactics(player.engine))
    blocks = [*notices(player), "### 📝 My plans", *listed]
    if not player.seat.turns:
        blocks.append(f"Plan up to {MOST_TURNS} turns on a private copy of the game. Nobody else sees them.")
    if not plans.outlooks or not all(one.planned.regardless for one in plans.outlooks):
        blocks.append(f"\n-# A plan is played as its turn comes, unless {presenter.plan_condition}.")
    hint, enter = ways_in(presenter, plans)
    if plans.focus is None and not plans.outlooks:
        hint = ["You can plan once you have made the decision that is waiting for you."]
        hint = hint if player.playing in player.status.clocks else ["There is no turn that you could plan now."]
    outlook = next(
        (one for one in plans.outlooks if one.round == chosen), plans.outlooks[-1] if plans.outlooks else None
    )
    others = [
        Control(f"Round {one.round}…", on_plan(plans, "replan", f"show.{one.round}"))
        for one in plans.outlooks
        if one is not outlook
    ]
    drop_all = [Control("Drop all", on_plan(plans, "replan", "drop.0"))] if player.seat.turns[bool(outlook) :] else []
    rows: list[Row] = [enter, *(_changes(plans, outlook) if outlook else []), [*others, *drop_all, OPEN_PANEL]]
    picture = None
    if any(one.orders for one in plans.rehearsals):
        copy = tap.services.queries.on_copy(player, plans)
        picture = await tap.bot.render_queue.draw(player.game, plan_map(presenter, copy))
    return Screen([*blocks, *hint], rows, picture)


def _changes(plans: Sketch, outlook: TurnOutlook) -> list[Row]:
    def control(label: str, change: str) -> Control:
        return Control(label, on_plan(plans, "replan", f"{change}.{outlook.round}"))

    turn, drop = outlook.planned, control(f"Drop round {outlook.round}", "drop")
    if turn.held or not turn.main.finished:
        return [[drop]]
    terms = [
        control("Only if it is safe", "safely")
        if turn.regardless
        else control("Play it whatever happens", "regardless"),
    ]
    fallback = control("Change the fallback" if turn.fallback else "Add a fallback", "fallback")
    terms += [fallback] if plans.can_reopen else []
    terms += [control("Drop the fallback", "nofallback")] if turn.fallback else []
    terms += (
        [control("Accept that risk", "accept")] if outlook.main.obstacle and not outlook.main.rehearsal.refusal else []
    )
    return [[control(f"Change round {outlook.round}", "change"), drop] if plans.can_reopen else [drop], terms]


async def _read(tap: Tap) -> tuple[PlayerView, Sketch]:
    player = await tap.services.queries.player_view(tap.place, tap.user)
    seat_held(player.game, tap.user)
    if (plans := await weighed(tap.bot, player) or tap.services.queries.sketch(player)) is None:
        raise GameError("You have no turn left to plan in this game.")
    return player, plans


async def after_adding(tap: Tap) -> Screen:
    """Go on with the turn that is being planned, or list the plans once it is finished."""
    _, plans = await _read_lightly(tap)
    drafting = plans and plans.focus and plans.focus.rehearsal.orders
    return await tap.plan_panel() if drafting else await overview(tap)


async def _read_lightly(tap: Tap) -> tuple[PlayerView, Sketch | None]:
    player = await tap.services.queries.player_view(tap.place, tap.user)
    return player, tap.services.queries.sketch(player)


async def _typed(tap: Tap) -> Screen:
    """Answer an order that was typed out of turn. The argument is one that awaits its confirmation."""
    if not tap.route.arg:
        return await after_adding(tap)
    _, plans = await _read(tap)
    drafted = plans.focus.rehearsal.notation if plans.focus else []
    question = f"Your plan for {words.subject(plans)}: **{plans.worded([*drafted, tap.route.arg])}**?"
    plan_it = Control("Plan it", adding(plans, tap.route.arg), COMMIT)
    return Screen([question], [[plan_it, OPEN_PANEL]])


async def _ahead(tap: Tap) -> Screen:
    return await overview(tap)


async def _replan(tap: Tap) -> Screen:
    """Change the plans. The argument is the change, and the round that it is for if it is for one."""
    change, _, round_ = tap.route.arg.partition(".")
    planning, number = tap.services.planning, tap.number(round_ or "0")
    changes: dict[str, Callable[..., Awaitable[object]]] = {
        "back": planning.take_back,
        "stop": planning.finish,
        "rest": planning.begin_rest,
        "change": partial(planning.reopen, number=number),
        "drop": partial(planning.drop, number=number),
        "accept": partial(planning.accept, number=number),
        "regardless": partial(planning.set_regardless, number=number, regardless=True),
        "safely": partial(planning.set_regardless, number=number, regardless=False),
        "fallback": partial(planning.set_fallback, number=number, wanted=True),
        "nofallback": partial(planning.set_fallback, number=number, wanted=False),
    }
    if change in changes:
        await changes[change](tap.place, tap.user, ticket=tap.route.ticket)
    if change in ("back", "rest", "change", "fallback"):
        return await tap.plan_panel()
    return await overview(tap, chosen=number)


async def _anyway(tap: Tap) -> Screen:
    if tap.route.ticket.decision is None:
        raise StaleError
    receipt = await tap.services.planning.play_held(tap.place, tap.user, tap.route.ticket)
    return await tap.home(*tap.bot.frontend.presenters[receipt.engine].receipt(receipt), witnessed=receipt.events)


async def _which_undo(tap: Tap) -> Screen:
    """Take back the last real order, unless the person has just been planning and may mean a planned one."""
    player, plans = await _read_lightly(tap)
    if not (plans and plans.rehearsals and player.seat and player.seat.turns and player.seat.is_planning(player.now)):
        return await tap.bot.frontend.screens["undo"](tap) or await tap.home()
    planned = Control("The planned order", on_plan(plans, "replan", "back"))
    real = [Control("My last real order", undo_button(player).route)] if player.undo else []
    return Screen(["**You have just been planning. What do you want to take back?**"], [[planned, *real, OPEN_PANEL]])


SCREENS: dict[str, Handler] = {
    OVERVIEW.screen: _ahead,
    "replan": _replan,
    "typed": _typed,
    "anyway": _anyway,
    "whichundo": _which_undo,
}
