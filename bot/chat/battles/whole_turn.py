"""The screens that plan all of a turn's battles at once: an attack, or the answer to one.

The argument is the draft as an attack's code. After a "~" comes the plan that is being adjusted: a territory, or "*"
for the general one, and a "+" on the editor's second page.
"""

import asyncio
from dataclasses import dataclass, replace

from bot.chat.battles.editor import Editor, presets
from bot.chat.battles.one_plan import ticket_for, with_receipt
from bot.chat.messages.controls import BACK, COMMIT, MAP, PRIMARY, Control, Menu, Route, Row, Screen
from bot.chat.panels.planning import after_adding
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import battle_plans as words
from bot.games.types import (
    Attack,
    Battles,
    Front,
    GameError,
    Plan,
    Planned,
    PlayerView,
    Seat,
    StaleError,
    Tactics,
    attack_code,
    attack_from,
    check_answers,
    check_attack,
    plans_of,
)
from rules.core.board import Hex
from rules.core.engine import Opaque
from rules.core.phrases import series

ATTACK, DEFEND = "attack", "defend"
_GENERAL = "*"
_MOST_FRONTS, _MOST_NAMED = 3, 4  # with plans of their own, and to raze by name: more would not fit in an id


@dataclass(frozen=True)
class _Draft:
    tactics: Tactics
    view: Opaque
    screen: str
    attack: Attack

    @property
    def attacking(self) -> bool:
        return self.screen == ATTACK

    @property
    def fronts(self) -> list[Front]:
        """The battles in the order in which they are fought, as far as this side knows."""
        tactics, public = self.tactics, self.view.public
        if not self.attacking:
            return tactics.against(public, self.view.faction)
        battle, first = tactics.battle(public), self.attack.order
        later = [one for one in tactics.fronts(public) if not battle or one != replace(battle, round=0)]
        later.sort(key=lambda one: first.index(one.territory) if one.territory in first else len(first))
        return [*([battle] if battle else []), *later]

    @property
    def places(self) -> list[Hex]:
        return [front.territory for front in self.fronts if not front.in_air]

    @property
    def planned(self) -> Planned:
        return [(one, self.attack.plan if one.in_air else self.attack.plan_at(one.territory)) for one in self.fronts]

    def route(self, target: str = "", /, **changes: object) -> Route:
        return Route(self.screen, attack_code(self.attack.but(**changes)) + (f"~{target}" if target else ""))

    def with_plan(self, target: str, plan: Plan | None) -> "_Draft":
        at = {place: one for place, one in (self.attack.at | {target: plan}).items() if one}
        return replace(self, attack=self.attack.but(plan=plan) if target == _GENERAL else self.attack.but(at=at))

    def fitted(self) -> "_Draft":
        """Leave out what is for battles that are over, so that an earlier plan can be changed."""
        attack, places, razeable = self.attack, self.places[:_MOST_FRONTS], self.tactics.razeable(self.view)
        raze = tuple(filter(attack.razes, razeable))
        fitted = attack.but(
            plan=attack.plan or self.tactics.usual_attack,
            at={place: plan for place, plan in attack.at.items() if place in places},
            order=tuple(place for place in attack.order if place in places),
            raze="all" if raze and len(raze) == len(razeable) else raze[:_MOST_NAMED],
            engage=attack.engage if attack.engage in self.tactics.airships(self.view) else None,
        )
        return replace(self, attack=fitted)


def check_turn(view: Opaque) -> None:
    """Raise `GameError` unless it is the seat's turn, in the game or on its private copy."""
    if view.public.turn is not view.faction:
        raise GameError("An attack is planned once you have moved: in your own turn, or in one planned with `/ahead`.")


async def _drafting(tap: Tap) -> Screen:
    player, view, seat = await tap.seated()
    tactics, (code, _, target) = tap.services.battle_plans.tactics(player.engine), tap.route.arg.partition("~")
    if tap.route.screen == DEFEND:
        check_answers(tactics, view, Battles())
    else:
        check_turn(view)
        check_attack(tactics, view, Attack(), bid_once=False)
    attack = attack_from(code) if code else _so_far(tactics, player, view, seat, tap.route.screen)
    draft = _Draft(tactics, view, tap.route.screen, attack).fitted()
    presenter = tap.bot.presenter(player)
    screen = _adjusting(draft, target) if target else await _overview(tap, player, seat, draft)
    odds = await presenter.plan_odds(tap.services.workers, view, draft.planned, compare=False) if target else []
    return replace(screen, blocks=[presenter.own_means(view), *screen.blocks, *odds])


def _so_far(tactics: Tactics, player: PlayerView, view: Opaque, seat: Seat, screen: str) -> Attack:
    """Begin with what the seat has planned for this turn, or else a defender with its standing defence."""
    plans = plans_of(seat, player.engine)
    if screen == ATTACK:
        return plans.attack if plans.attack and not player.sketch else Attack(raze="all")
    if plans.answers:
        return Attack(**dict(plans.answers))
    standing, fronts = plans.standing, tactics.against(player.public, view.faction)
    by_stake = {one.territory: standing.plan_for(tactics.stake(player.public, one)) for one in fronts}
    return Attack(plan=standing.rest, at={at: plan for at, plan in by_stake.items() if plan and plan != standing.rest})


async def _overview(tap: Tap, player: PlayerView, seat: Seat, draft: _Draft) -> Screen:
    tactics, attack, attacking, presenter = draft.tactics, draft.attack, draft.attacking, tap.bot.presenter(player)
    blocks = [f"### Your {'attack' if attacking else 'defence'}, in secret"]
    blocks += words.by_battle(tactics, attack, draft.fronts, attacking=attacking)
    used = [*map(attack.plan_at, draft.places), *[attack.plan] * bool(attack.engage or not draft.places)]
    if then := words.afterwards(attack.but(end=False), tactics.razeable(draft.view)):
        blocks.append(f"Then: {series(then)}.")
    blocks += words.glossary(tactics, used, attacking=attacking)
    blocks += presenter.battle_stakes(player.game, draft.view)
    blocks += await presenter.plan_odds(tap.services.workers, draft.view, draft.planned, compare=True)

    def commit(label: str, *, end: bool) -> Control:
        route = Route(f"{draft.screen}ed", attack_code(attack.but(end=end)), ticket_for(player, seat))
        return Control(label, route, COMMIT)

    commits = [commit("Use this defence", end=False)]
    if attacking:
        verb = "Use it" if player.status.battle else "Attack"
        commits = [commit(f"{verb}, then end my turn", end=True), commit(f"{verb}, and keep my turn open", end=False)]
        blocks += await asyncio.to_thread(presenter.before_ending, draft.view)
        blocks += ["-# Attacking ends your movement, and is final."] * (not player.status.battle and not player.sketch)
    return Screen(blocks, [*_menus(draft), [*commits, BACK, MAP]])


def _menus(draft: _Draft) -> list[Row]:
    attack, places = draft.attack, draft.places
    prefix = "Every battle" if places[1:] and not attack.at else "The other battles" if attack.at else "Plan"
    general = presets(
        draft.tactics, attack.plan, lambda plan: draft.route(plan=plan), prefix, attacking=draft.attacking
    )
    rows: list[Row] = [Menu(f"{prefix}: your own", [*general, Control(f"{prefix}: adjust…", draft.route(_GENERAL))])]
    if places[1:]:
        own = [entry for place in places[:_MOST_FRONTS] for entry in _own_plan(draft, place)]
        rows.append(Menu("Plan one battle differently", own))
    if draft.attacking and (later := [*_razing(draft), *_engaging(draft)]):
        rows.append(Menu("After the battles", later))
    return rows


def _own_plan(draft: _Draft, place: Hex) -> list[Control]:
    def route(plan: Plan | None) -> Route:
        return draft.with_plan(place, plan).route()

    now, unopened = draft.attack.at.get(place), draft.places[bool(draft.tactics.battle(draft.view.public)) :]
    entries = presets(draft.tactics, None, route, place, attacking=draft.attacking)
    entries.append(Control(f"{place}: adjust…", draft.route(place)))
    entries += [Control(f"{place}: as the others", route(None))] * (now is not None)
    if draft.attacking and place in unopened[1:]:
        order = (place, *(other for other in draft.attack.order if other != place))
        entries.append(Control(f"{place}: fight it first", draft.route(order=order)))
    return [entry for entry in entries if entry.route != draft.route()]


def _razing(draft: _Draft) -> list[Control]:
    attack, places = draft.attack, draft.tactics.razeable(draft.view)
    entries = []
    for place in places if places[1:] else ():
        raze = tuple(one for one in places if attack.razes(one) != (one == place))
        if 0 < len(raze) < len(places) and len(raze) <= _MOST_NAMED:
            entries.append(Control(f"{'Spare' if attack.razes(place) else 'Raze'} {place}", draft.route(raze=raze)))
    everything = [Control(f"Raze {series(places)}", draft.route(raze="all"))] if places and attack.raze != "all" else []
    return [*everything, *[Control("Raze nothing", draft.route(raze=()))] * bool(attack.raze), *entries[:16]]


def _engaging(draft: _Draft) -> list[Control]:
    others = [enemy for enemy in draft.tactics.airships(draft.view) if enemy is not draft.attack.engage]
    entries = [Control(f"Attack {enemy.label}'s airship", draft.route(engage=enemy)) for enemy in others]
    return entries + [Control("Attack no airship", draft.route(engage=None))] * bool(draft.attack.engage)


def _adjusting(draft: _Draft, target: str) -> Screen:
    place = target.removesuffix("+")
    plan = draft.attack.plan if place == _GENERAL else draft.attack.plan_at(place)
    if plan is None or place not in (_GENERAL, *draft.places):
        raise StaleError

    def route(changed: Plan, opening: bool) -> Route:
        return draft.with_plan(place, changed).route(place + "+" * opening)

    opening = target != place and draft.tactics.has_rounds
    editor = Editor(draft.tactics, draft.view.faction, draft.attacking, plan, opening, route)
    subject = "Your plan" if place == _GENERAL else f"Your plan for {place}"
    text = f"**{subject}:** {words.in_full(draft.tactics, plan, attacking=draft.attacking)}"
    return Screen([text], [*editor.menus(), [Control("Done", draft.route(), PRIMARY), *editor.turn_page()]])


async def _attacked(tap: Tap) -> Screen:
    player, view, _ = await tap.seated()
    attack, plans = attack_from(tap.route.arg), tap.services.battle_plans
    if player.sketch:
        check_attack(plans.tactics(player.engine), view, attack, bid_once=player.bid_once)
        await tap.services.planning.add_attack(tap.place, tap.user, tap.route.arg, tap.route.ticket)
        return await after_adding(tap)
    return await with_receipt(tap, await plans.attack(tap.place, tap.user, attack, tap.route.ticket))


async def _defended(tap: Tap) -> Screen:
    draft = attack_from(tap.route.arg)
    answers = Battles(plan=draft.plan, at=draft.at)
    return await with_receipt(
        tap, await tap.services.battle_plans.defend(tap.place, tap.user, answers, tap.route.ticket)
    )


async def _kept_open(tap: Tap) -> Screen:
    await tap.services.battle_plans.keep_turn_open(tap.place, tap.user, tap.route.ticket)
    return await tap.home("Your turn stays open after its battles.")


SCREENS: dict[str, Handler] = {
    ATTACK: _drafting,
    DEFEND: _drafting,
    "attacked": _attacked,
    "defended": _defended,
    "keepturn": _kept_open,
}
