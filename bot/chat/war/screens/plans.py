"""The screen for a battle plan or a standing defence plan: shown whole, with a menu for each of its parts."""

import asyncio
from typing import get_args

from bot.chat.messages.controls import BACK, COMMIT, Control, Menu, Route, Row, Screen
from bot.chat.panels.home import plan_route, plan_ticket
from bot.chat.panels.tap import Handler, Tap
from bot.chat.war.screens.confirming import warnings
from bot.chat.war.screens.wording import own_means
from bot.chat.war.words.battles import bid_sum
from bot.chat.war.words.private import receipt_lines
from bot.chat.words import plans
from bot.games.types import Plan, Retreat, StaleError, Ticket
from rules import SeatView, pending, write_order
from rules.core.limits import MAX_POWER
from rules.war import orders
from rules.war.battle.bids import MAX_BID


def _read(tap: Tap) -> tuple[bool, Plan | None]:
    """Whether it is the standing plan, and the plan itself unless it is to be dropped."""
    mode, *parts = tap.route.arg.split(".")
    try:
        return mode == "standing", Plan.model_validate(
            dict(zip(Plan.model_fields, parts, strict=True))
        ) if parts else None
    except ValueError:
        raise StaleError from None


def _menus(plan: Plan, *, standing: bool, attacking: bool) -> list[Row]:
    parts: dict[str, dict[object, str]] = {
        "power": {power: f"Bid {power} power each round" for power in range(MAX_BID + 1)},
        "cards": {cards: f"Add {words}" for cards, words in plans.CARDS.items()},
        "reserve": {power: plans.reserve(power).capitalize() for power in range(MAX_POWER + 1)},
        "retreat": {when: plans.retreat(when).capitalize() for when in get_args(Retreat) if attacking},
    }

    def entry(part: str, value: object, label: str) -> Control:
        route = plan_route(plan.model_copy(update={part: value}), standing=standing)
        return Control(label, route, chosen=getattr(plan, part) == value)

    return [Menu(part, [entry(part, *choice) for choice in values.items()]) for part, values in parts.items() if values]


async def _plan(tap: Tap) -> Screen:
    desk, view, seat = await tap.seated()
    (standing, plan), battle = _read(tap), view.public.battle
    if plan is None or not (standing or (battle and view.faction in battle.sides)):
        raise StaleError
    if standing:
        text = f"**Whenever you are attacked:** {plans.plan(plan, attacking=False)}"
        off = [Control("Turn off", Route("planned", "standing"))] if seat.defence else []
        use = Control("Use this plan", plan_route(plan, standing=True, screen="planned"), COMMIT)
        return Screen([own_means(view), text], [*_menus(plan, standing=True, attacking=False), [use, *off, BACK]])
    return await _battle_plan(view, plan.model_copy(update={"then_end": False}), plan_ticket(desk, seat))


async def _battle_plan(view: SeatView, plan: Plan, ticket: Ticket) -> Screen:
    public, attacking = view.public, view.public.turn is view.faction
    blocks = [own_means(view), f"**For the rest of this battle:** {plans.plan(plan, attacking=attacking)}"]
    if pending(public).get(view.faction):
        now = plan.order(view)
        blocks.append(
            f"It begins at once: **{f'bid {bid_sum(now)}' if isinstance(now, orders.Bid) else write_order(now)}**."
        )
    commits = [Control("Use this plan", plan_route(plan, screen="planned", ticket=ticket), COMMIT)]
    if attacking and public.battle and not public.battle.in_air and not public.contested[1:]:
        ending = plan_route(plan.model_copy(update={"then_end": True}), screen="planned", ticket=ticket)
        commits.append(Control("Use it, then end my turn", ending, COMMIT))
        blocks += await asyncio.to_thread(warnings, view, orders.End(view.faction))
    return Screen(blocks, [*_menus(plan, standing=False, attacking=attacking), [*commits, BACK]])


async def _planned(tap: Tap) -> Screen:
    await tap.seated()
    standing, plan = _read(tap)
    if standing:
        await tap.bot.wars.set_defence(tap.place, tap.user, plan)
        return await tap.home("Your standing defence plan is set." if plan else "You will defend by hand.")
    receipt = await tap.bot.wars.plan(tap.place, tap.user, plan, tap.route.ticket)
    return await tap.home(*receipt_lines(receipt))


SCREENS: dict[str, Handler] = {"plan": _plan, "planned": _planned}
