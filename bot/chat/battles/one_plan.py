"""The screens for one plan: that of the open battle, or the standing one. Release 0.1.0 posted their ids."""

import asyncio

from bot.chat.battles.editor import Editor
from bot.chat.messages.controls import BACK, COMMIT, Control, Route, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import battle_plans as words
from bot.games.types import Plan, PlayerView, Receipt, Seat, StaleError, Ticket, plan_code, plan_from, plans_of
from rules.core.engine import Opaque

BY_STAKE = Route("defence")
_SPELLED_OUT = ("power", "cards", "reserve", "retreat", "then_end")


def plan_route(
    plan: Plan, opening: bool = False, *, standing: bool = False, screen: str = "plan", ticket: Ticket | None = None
) -> Route:
    """Build the route to a plan's screen. A plan with no more parts than it had in 0.1.0 keeps its id."""
    parts: tuple[object, ...] = (plan.power, plan.cards, plan.reserve, plan.retreat, int(plan.then_end))
    if opening or plan != Plan(**{name: getattr(plan, name) for name in _SPELLED_OUT}):
        parts = (plan_code(plan), int(plan.then_end), int(opening))
    return Route(screen, ".".join(map(str, ("standing" if standing else "battle", *parts))), ticket or Ticket())


def read_plan(tap: Tap) -> tuple[bool, Plan | None, bool]:
    """Read whether the route is for the standing plan, the plan unless it is to be dropped, and the editor's page."""
    mode, *parts = tap.route.arg.split(".")
    if len(parts) == 3:
        return mode == "standing", plan_from(parts[0]).but(then_end=parts[1] == "1"), parts[2] == "1"
    try:
        plan = Plan.model_validate(dict(zip(_SPELLED_OUT, parts, strict=True))) if parts else None
    except ValueError:
        raise StaleError from None
    return mode == "standing", plan, False


def ticket_for(player: PlayerView, seat: Seat) -> Ticket:
    """Tie a plan's button to the seat's decision, or to the step if it owes none."""
    return Ticket(decision=seat.decision) if seat.decision else Ticket(step=player.step_id)


async def with_receipt(tap: Tap, receipt: Receipt) -> Screen:
    """Show the panel, below what a plan has done at once."""
    told = tap.bot.frontend.presenters[receipt.engine].receipt(receipt) if receipt.engine else ()
    return await tap.home(*told, witnessed=receipt.events)


async def _plan(tap: Tap) -> Screen:
    player, view, seat = await tap.seated()
    standing, plan, opening = read_plan(tap)
    if plan is None or not (standing or view.faction in (player.status.battle or ())):
        raise StaleError
    tactics, attacking = tap.services.battle_plans.tactics(player.engine), not standing and _attacks(player, view)
    editor = Editor(
        tactics,
        view.faction,
        attacking,
        plan.but(then_end=False),
        opening and tactics.has_rounds,
        lambda changed, page: plan_route(changed, page, standing=standing),
    )
    blocks, buttons = _standing(player, seat, editor) if standing else await _for_battle(tap, player, seat, editor)
    rows = [*editor.menus(), [*buttons, *editor.turn_page(), BACK]]
    return Screen([tap.bot.presenter(player).own_means(view), *blocks], rows)


def _attacks(player: PlayerView, view: Opaque) -> bool:
    return player.status.turn is view.faction


def _standing(player: PlayerView, seat: Seat, editor: Editor) -> tuple[list[str], list[Control]]:
    defence = plans_of(seat, player.engine).standing
    when = "Where no stake has a plan of its own" if defence.stakes else "Whenever you are attacked"
    use = Control("Use this plan", plan_route(editor.plan, standing=True, screen="planned"), COMMIT)
    off = [Control("Turn off", Route("planned", "standing"))] * defence.has_plans
    text = f"**{when}:** {words.in_full(editor.tactics, editor.plan, attacking=False)}"
    hint = "-# By stake, a gate can be defended harder than a lone division, and also while you are away or asleep."
    return [text, *[hint] * editor.tactics.has_rounds], [use, Control("By stake…", BY_STAKE), *off]


async def _for_battle(tap: Tap, player: PlayerView, seat: Seat, editor: Editor) -> tuple[list[str], list[Control]]:
    tactics, plan, ticket, presenter = editor.tactics, editor.plan, ticket_for(player, seat), tap.bot.presenter(player)
    blocks = [f"**For the rest of this battle:** {words.in_full(tactics, plan, attacking=editor.attacking)}"]
    if editor.faction in player.status.clocks:
        blocks.append(f"It begins at once: **{presenter.battle_order(tactics.answer(player.view, plan))}**.")
    commits = [Control("Use this plan", plan_route(plan, screen="planned", ticket=ticket), COMMIT)]
    battle = tactics.battle(player.public)
    blocks += await presenter.plan_odds(
        tap.services.workers, player.view, [(battle, plan)] if battle else [], compare=False
    )
    if editor.attacking and battle and not battle.in_air and not tactics.fronts(player.public)[1:]:
        ending = plan_route(plan.but(then_end=True), screen="planned", ticket=ticket)
        commits.append(Control("Use it, then end my turn", ending, COMMIT))
        blocks += await asyncio.to_thread(presenter.before_ending, player.view)
    return blocks, commits


async def _planned(tap: Tap) -> Screen:
    await tap.seated()
    standing, plan, _ = read_plan(tap)
    if standing:
        await tap.services.battle_plans.set_defence(tap.place, tap.user, plan)
        return await tap.home("Your standing defence plan is set." if plan else "You will defend by hand.")
    return await with_receipt(tap, await tap.services.battle_plans.plan(tap.place, tap.user, plan, tap.route.ticket))


SCREENS: dict[str, Handler] = {"plan": _plan, "planned": _planned}
