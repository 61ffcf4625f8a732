"""The screen for a standing defence by stake. Every choice on it is stored at once.

Its argument is a change: a stake with a plan's code, "call" or "same"; or a setting with its value.
"""

from collections.abc import Callable
from functools import partial

from bot.chat.battles.editor import Editor, presets
from bot.chat.battles.one_plan import BY_STAKE, plan_route, ticket_for
from bot.chat.messages.controls import COMMIT, HOME, PRIMARY, Control, Menu, Route, Row, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import battle_plans as words
from bot.games.types import Defence, Plan, PlayerView, Seat, Stake, StaleError, Tactics, plan_code, plan_from, plans_of

_CALL, _SAME = "call", "same"
_NEXT_REFUGE = {None: "lake", "lake": "home", "home": "ask"}


def _change(what: object, value: object = "") -> Route:
    return Route(BY_STAKE.screen, f"{what}.{value}")


def _read_stake(tactics: Tactics, name: str) -> Stake:
    if name not in tactics.stakes:
        raise StaleError
    return Stake(name)


def _read_change(tactics: Tactics, arg: str) -> Callable[[Defence], Defence]:
    what, _, value = arg.partition(".")
    if what == "suggested":
        return lambda old: tactics.suggested_defence.but(flee=old.flee)
    if what == "off":
        return partial(Defence.but, rest=None, stakes={})
    if what == "always":
        return partial(Defence.but, always=value == "1")
    if what == "flee":
        return partial(Defence.but, flee=value if value in words.REFUGES else None)
    stake = _read_stake(tactics, what)
    if value == _SAME:
        return partial(Defence.without, stake=stake)
    return partial(Defence.with_plan, stake=stake, plan=None if value == _CALL else plan_from(value))


async def _by_stake(tap: Tap) -> Screen:
    player, view, seat = await tap.seated()
    service = tap.services.battle_plans
    tactics, defence = service.tactics(player.engine), plans_of(seat, player.engine).standing
    if tap.route.arg:
        defence = await service.change_defence(tap.place, tap.user, _read_change(tactics, tap.route.arg))
    half = "the war" if tactics.has_rounds else "the first half"
    blocks = [f"### Your standing defence for {half}", "It answers for you when you are attacked, in secret."]
    blocks += words.standing(tactics, defence)
    if defence.has_plans:
        hours = "Wait while I am away" if defence.always else "Act while I am away"
        buttons = [Control(hours, _change("always", int(not defence.always))), Control("Turn off", _change("off"))]
        blocks.append(words.hours(defence))
    else:
        buttons = [Control("Use the suggested defence", _change("suggested"), COMMIT)]
    if tactics.may_flee(view):
        refuge = _NEXT_REFUGE[defence.flee]
        buttons.append(Control(f"If beaten: {refuge}", _change("flee", refuge)))
        blocks.append(f"🌊 If you are beaten next to a lake, with seaworthy: {words.REFUGES[defence.flee]}.")
    waiting, use_now = _open_battle(tactics, player, seat, defence)
    menus: list[Row] = [_stake_menu(tactics, defence, stake) for stake in tactics.stakes]
    return Screen([*blocks, *waiting], [*menus, [*use_now, *buttons, Control("Done", HOME, PRIMARY)]])


def _stake_menu(tactics: Tactics, defence: Defence, stake: Stake) -> Menu:
    name, plan = words.STAKES[stake], defence.plan_for(stake)
    own = stake is Stake.REST or stake in defence.stakes
    entries = presets(tactics, plan if own else None, lambda one: _change(stake, plan_code(one)), name, attacking=False)
    entries.append(Control(f"{name}: call me", _change(stake, _CALL), chosen=own and plan is None))
    if stake is not Stake.REST:
        entries.append(Control(f"{name}: as anything else", _change(stake, _SAME), chosen=not own))
    adjust = Control(f"{name}: adjust…", _adjust(stake, plan or tactics.usual_attack, opening=False))
    return Menu(f"{name}: your own", [*entries, adjust])


def _open_battle(tactics: Tactics, player: PlayerView, seat: Seat, defence: Defence) -> tuple[list[str], list[Control]]:
    """Offer the standing plan for a battle that began without one. It is never applied unasked."""
    battle = tactics.battle(player.public)
    if battle is None or battle.defender is not player.playing or plans_of(seat, player.engine).plan:
        return [], []
    if (plan := defence.plan_for(tactics.stake(player.public, battle))) is None:
        return [], []
    use = plan_route(plan, screen="planned", ticket=ticket_for(player, seat))
    text = f"⚠️ The battle at {battle.territory} began before this, and still waits for you."
    return [text], [Control(f"Use it at {battle.territory} now", use, COMMIT)]


def _adjust(stake: Stake, plan: Plan, opening: bool) -> Route:
    return Route("stake", f"{stake}.{plan_code(plan)}.{int(opening)}")


async def _one_stake(tap: Tap) -> Screen:
    player, view, _ = await tap.seated()
    tactics, (name, _, rest) = tap.services.battle_plans.tactics(player.engine), tap.route.arg.partition(".")
    stake, (code, _, page) = _read_stake(tactics, name), rest.partition(".")
    plan, opening = plan_from(code), page == "1" and tactics.has_rounds
    editor = Editor(tactics, view.faction, False, plan, opening, partial(_adjust, stake))
    text = f"**{words.STAKES[stake]}:** {words.in_full(tactics, plan, attacking=False)}"
    buttons = [Control("Use this plan", _change(stake, code), COMMIT), *editor.turn_page(), Control("Back", BY_STAKE)]
    return Screen([tap.bot.presenter(player).own_means(view), text], [*editor.menus(), buttons])


SCREENS: dict[str, Handler] = {BY_STAKE.screen: _by_stake, "stake": _one_stake}
