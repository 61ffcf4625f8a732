"""The screens for playing ahead: a battle plan and a standing defence plan."""

import asyncio
from typing import get_args

from bot.chat.messages.controls import BACK, COMMIT, Control, Menu, Route, Row, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.war.screens import queueing
from bot.chat.war.screens.confirming import warnings
from bot.chat.war.screens.wording import own_means
from bot.chat.war.words.battles import bid_sum
from bot.chat.war.words.private import receipt_lines
from bot.games.types import (
    WAR_TACTICS,
    Cards,
    Plan,
    PlayerView,
    Retreat,
    Seat,
    StaleError,
    Ticket,
    plans_of,
)
from rules import SeatView, pending, write_order
from rules.core.combat import MAX_BID
from rules.core.phrases import count
from rules.core.position import MAX_POWER
from rules.war import orders
from rules.war.engine import WAR

_CARDS: dict[Cards, str] = {
    "none": "no cards",
    "lowest": "your lowest card",
    "highest": "your highest card",
    "all": "as many of your best cards as allowed",
}
_RETREATS = {
    "never": "never retreat",
    "once": "retreat after the next round",
    "outnumbered": "retreat when outnumbered",
    "odds": "retreat when the odds are no longer worth it",
    "spent": "retreat when you have nothing left to bid",
}


def _read(tap: Tap) -> tuple[bool, Plan | None]:
    """Read whether the route is for the standing plan, and the plan itself unless it is to be dropped."""
    mode, *parts = tap.route.arg.split(".")
    try:
        return mode == "standing", Plan.model_validate(
            dict(zip(("power", "cards", "reserve", "retreat", "then_end"), parts, strict=True))
        ) if parts else None
    except ValueError:
        raise StaleError from None


def _menus(plan: Plan, *, standing: bool, attacking: bool) -> list[Row]:
    parts: dict[str, dict[object, str]] = {
        "power": {power: f"Bid {power} power each round" for power in range(MAX_BID + 1)},
        "cards": {cards: f"Add {words}" for cards, words in _CARDS.items()},
        "reserve": {power: _reserve(power).capitalize() for power in range(MAX_POWER + 1)},
        "retreat": {when: _retreat(when).capitalize() for when in get_args(Retreat) if attacking},
    }

    def entry(part: str, value: object, label: str) -> Control:
        route = plan_route(plan.model_copy(update={part: value}), standing=standing)
        return Control(label, route, chosen=getattr(plan, part) == value)

    return [Menu(part, [entry(part, *choice) for choice in values.items()]) for part, values in parts.items() if values]


async def _plan(tap: Tap) -> Screen:
    player, view, seat = await tap.seated(WAR.name)
    (standing, plan), battle = _read(tap), view.public.battle
    if plan is None or not (standing or (battle and view.faction in battle.sides)):
        raise StaleError
    if standing:
        text = f"**Whenever you are attacked:** {describe_plan(plan, attacking=False)}"
        off = [Control("Turn off", Route("planned", "standing"))] if plans_of(seat, "war").defence else []
        use = Control("Use this plan", plan_route(plan, standing=True, screen="planned"), COMMIT)
        return Screen([own_means(view), text], [*_menus(plan, standing=True, attacking=False), [use, *off, BACK]])
    return await _battle_plan(view, plan.model_copy(update={"then_end": False}), plan_ticket(player, seat))


async def _battle_plan(view: SeatView, plan: Plan, ticket: Ticket) -> Screen:
    public, attacking = view.public, view.public.turn is view.faction
    blocks = [own_means(view), f"**For the rest of this battle:** {describe_plan(plan, attacking=attacking)}"]
    if pending(public).get(view.faction):
        now = WAR_TACTICS.answer(view, plan)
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
    await tap.seated(WAR.name)
    standing, plan = _read(tap)
    if standing:
        await tap.services.battle_plans.set_defence(tap.place, tap.user, plan)
        return await tap.home("Your standing defence plan is set." if plan else "You will defend by hand.")
    receipt = await tap.services.battle_plans.plan(tap.place, tap.user, plan, tap.route.ticket)
    return await tap.home(*receipt_lines(receipt))


def plan_route(plan: Plan, *, standing: bool = False, screen: str = "plan", ticket: Ticket | None = None) -> Route:
    parts = (
        "standing" if standing else "battle",
        plan.power,
        plan.cards,
        plan.reserve,
        plan.retreat,
        int(plan.then_end),
    )
    arg = ".".join(map(str, parts))
    return Route(screen, arg, ticket or Ticket())


def plan_ticket(player: PlayerView, seat: Seat) -> Ticket:
    """Tie a plan's button to the seat's decision, or to the step if it owes none."""
    return Ticket(decision=seat.decision) if seat.decision else Ticket(step=player.step_id)


def _retreat(when: Retreat) -> str:
    return _RETREATS.get(when) or f"retreat with {count(int(when), 'division')} left or fewer"


def _reserve(power: int) -> str:
    return f"keep {power} power in reserve" if power else "keep no power in reserve"


def describe_plan(given: Plan, *, attacking: bool) -> str:
    parts = [f"each round, bid {given.power} power and {_CARDS[given.cards]}", _reserve(given.reserve)]
    if attacking:
        parts += [_retreat(given.retreat), *(["then end your turn"] if given.then_end else [])]
    return "; ".join(parts) + "."


SCREENS: dict[str, Handler] = {"plan": _plan, "planned": _planned, **queueing.SCREENS}
