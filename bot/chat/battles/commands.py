"""/battle: give plans by command. With no option, each subcommand opens its screen."""

from collections.abc import Callable, Coroutine, Iterator
from typing import Any, Literal, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.battles.one_plan import BY_STAKE, plan_route
from bot.chat.battles.typed import read_plan, read_plans_at
from bot.chat.battles.whole_turn import ATTACK, DEFEND, check_turn
from bot.chat.client import Interaction
from bot.chat.connection.registration import group
from bot.chat.interactions.options import NOTHING_TO_SUGGEST, Suggestion, as_choices, bare, matching
from bot.chat.interactions.replies import place_of, privately
from bot.chat.messages.controls import Route
from bot.chat.panels.routing import show_route
from bot.chat.words import battle_plans as words
from bot.games.types import Attack, Defence, GameError, Stake, Tactics, Ticket, attack_code, check_attack, seat_held
from rules.core.engine import Opaque
from rules.core.names import read_faction
from rules.core.notation.words import Words
from rules.core.phrases import series

_Callback = TypeVar("_Callback")
_PLAN = 'A preset, or such as "3 power, lowest card, retreat outnumbered"'
_AT = 'Plans for single battles, such as "E4: all in; F6: 2 power"'
_CALL_ME, _AS_THE_REST, _NONE = ("call me", "call", "off"), ("as the rest", "same", "rest"), ("none", "nothing", "no")


async def _seat(interaction: Interaction, *, ahead: bool = False) -> tuple[Tactics, Opaque, Ticket]:
    """Read the person's view. With `ahead`, out of turn, it is the private copy's if the planned turn has a battle."""
    services = interaction.client.services
    player = await services.queries.player_view(place_of(interaction), interaction.user.id)
    tactics, faction = services.battle_plans.tactics(player.engine), seat_held(player.game, interaction.user.id)
    plans = services.queries.sketch(player) if ahead and faction is not player.status.turn else None
    if plans and plans.view and (tactics.fronts(plans.view.public) or tactics.airships(plans.view)):
        return tactics, plans.view, Ticket(plan=plans.ticket)
    return tactics, player.view, Ticket()


def _suggestions(option: str, tactics: Tactics, view: Opaque, *, attacking: bool) -> Iterator[Suggestion]:
    fronts = tactics.fronts(view.public) if attacking else tactics.against(view.public, view.faction)
    places = [front.territory for front in fronts if not front.in_air]
    match option:
        case "at":
            yield from ((f"{place}: {name.lower()}", "") for place in places for name in tactics.presets)
        case "order":
            yield from ((place, "first") for place in places)
        case "raze":
            razeable = tactics.razeable(view)
            yield from [("all", series(razeable)), ("none", ""), *((place, "") for place in razeable)]
        case "engage":
            yield from ((enemy.label, "") for enemy in tactics.airships(view))
        case _ if option == "plan" or option in tactics.stakes:
            for name, plan in tactics.presets.items():
                yield name.lower(), words.in_full(tactics, plan, attacking=attacking)
            yield from [(_CALL_ME[0], "you decide when it happens")] * (option != "plan")


def _suggest(*options: str, ahead: bool = False) -> Callable[[_Callback], _Callback]:
    async def complete(option: str, interaction: Interaction, typed: str) -> list[Choice[Any]]:
        try:
            tactics, view, _ = await _seat(interaction, ahead=ahead)
        except NOTHING_TO_SUGGEST:
            return []
        attacking = option not in tuple(Stake) and view.public.turn is view.faction
        return matching(as_choices(_suggestions(option, tactics, view, attacking=attacking)), bare(typed))

    def for_option(option: str) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]:
        async def for_it(interaction: Interaction, typed: str) -> list[Choice[Any]]:
            return await complete(option, interaction, typed)

        return for_it

    return app_commands.autocomplete(**{str(option): for_option(option) for option in options})


def _battles(tactics: Tactics, view: Opaque, plan: str | None, at: str | None) -> Attack:
    return Attack(
        plan=read_plan(tactics, view.faction, bare(plan)) if plan else None,
        at=read_plans_at(tactics, view.faction, at) if at else {},
    )


@app_commands.command()
@app_commands.describe(
    plan=f"For every battle. {_PLAN}",
    at=_AT,
    order="The battles to fight first. By default, the greatest stake",
    raze='What to raze afterwards: "all", "none", or territories',
    engage="Whose airship to attack afterwards",
    end="End your turn afterwards",
)
@_suggest("plan", "at", "order", "raze", "engage", ahead=True)
async def attack(
    interaction: Interaction,
    plan: str | None = None,
    at: str | None = None,
    order: str | None = None,
    raze: str | None = None,
    engage: str | None = None,
    end: bool | None = None,
) -> None:
    """After your moves: fight every battle by plans, raze, and end your turn"""
    async with privately(interaction):
        tactics, view, ticket = await _seat(interaction, ahead=True)
        if not any(True for _ in interaction.namespace):
            await show_route(interaction, Route(ATTACK, "", ticket))
            return
        check_turn(view)
        if not (plan or at) and not tactics.battle(view.public) and (engage or tactics.fronts(view.public)):
            raise GameError("Say how your battles are fought, with `plan` or `at`.")
        if end and raze is None and (razeable := tactics.razeable(view)):
            raise GameError(f'You could raze {series(razeable)} before your turn ends. Say `raze`: "all" or "none".')
        razed = bare(raze or "none").lower()
        given = _battles(tactics, view, plan, at).but(
            order=Words(view.faction, bare(order)).places() if order else (),
            raze="all" if razed == "all" else () if razed in _NONE else Words(view.faction, razed).places(),
            engage=read_faction(bare(engage)) if engage else None,
            end=bool(end),
        )
        check_attack(tactics, view, given, bid_once=False)  # now, since a base among its territories has no code
        await show_route(interaction, Route("attacked", attack_code(given), ticket))


@app_commands.command()
@app_commands.describe(plan=f"For every battle. {_PLAN}", at=_AT)
@_suggest("plan", "at")
async def defend(interaction: Interaction, plan: str | None = None, at: str | None = None) -> None:
    """When you are attacked: answer all of this turn's battles at once"""
    async with privately(interaction):
        tactics, view, _ = await _seat(interaction)
        route = Route("defended", attack_code(_battles(tactics, view, plan, at))) if plan or at else Route(DEFEND)
        await show_route(interaction, route)


@app_commands.command(name="plan")
@app_commands.describe(plan=f'{_PLAN}. "drop" drops it')
@_suggest("plan")
async def plan_(interaction: Interaction, plan: str | None = None) -> None:
    """Give, change or drop your plan for the battle under way"""
    async with privately(interaction):
        tactics, view, _ = await _seat(interaction)
        if (battle := tactics.battle(view.public)) is None or view.faction not in (battle.attacker, battle.defender):
            raise GameError("You are in no battle now.")
        if plan is None:
            route = plan_route(tactics.usual_attack)
        elif bare(plan).lower() in ("drop", "off"):
            route = Route("planned", "battle")
        else:
            route = plan_route(read_plan(tactics, view.faction, bare(plan)), screen="planned")
        await show_route(interaction, route)


@app_commands.command()
@app_commands.describe(
    rest='For every stake with no plan of its own. A preset, such as "3 power, lowest card", or "call me"',
    gate="In the war: for one of your gates",
    factory="For the Factory",
    lone="In the war: for a lone division",
    star="In the first half: for a combat that would be the attacker's sixth star",
    goods="In the first half: for a territory with your workers or resources",
    always="Your plans act while you are away or asleep",
    flee="In the first half, with seaworthy: where your beaten fighters go",
)
@_suggest(*Stake)
async def standing(
    interaction: Interaction,
    rest: str | None = None,
    gate: str | None = None,
    factory: str | None = None,
    lone: str | None = None,
    star: str | None = None,
    goods: str | None = None,
    always: bool | None = None,
    flee: Literal["lake", "home", "ask"] | None = None,
) -> None:
    """Set how you defend whenever you are attacked in this half, by what is at stake"""
    async with privately(interaction):
        tactics, view, _ = await _seat(interaction)
        typed = {Stake(name): bare(text).lower() for name, text in interaction.namespace if name in tuple(Stake)}

        def change(defence: Defence) -> Defence:
            for stake, text in typed.items():
                if text in _AS_THE_REST:
                    defence = defence.without(stake)
                else:
                    plan = None if text in _CALL_ME else read_plan(tactics, view.faction, text)
                    defence = defence.with_plan(stake, plan)
            defence = defence if always is None else defence.but(always=always)
            return defence if flee is None else defence.but(flee=None if flee == "ask" else flee)

        if flee and not tactics.may_flee(view):
            raise GameError("Only Nordic chooses where to flee, and only in the first half (rule S6.5).")
        if any(True for _ in interaction.namespace):
            await interaction.client.services.battle_plans.change_defence(
                place_of(interaction), interaction.user.id, change
            )
        await show_route(interaction, BY_STAKE)


COMMAND = group("battle", "Fight by plans, in either half. Only you see the reply", [attack, defend, plan_, standing])
