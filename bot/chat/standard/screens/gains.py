"""Ask for each gain that needs a choice: resources, production, an upgrade, a mech, a structure or a recruit."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations, combinations_with_replacement
from typing import Any

from bot.chat.panels.walking import Fork, Way
from bot.chat.standard.screens import wording
from bot.chat.standard.screens.forks import Choices, Ways, is_open, question_for, view_after, way, ways_of, worded
from bot.computer.standard import actions, rewards
from bot.computer.standard.prices import Prices
from rules.core.board import TERRAIN, Hex
from rules.core.orders import Order
from rules.core.phrases import either, series
from rules.core.position.limits import MAX_WORKERS
from rules.core.tree import Pick
from rules.standard import mat, orders
from rules.standard.actions import bottom, produce, resources
from rules.standard.components.phrases import BENEFITS, ability_effect
from rules.standard.decisions import SETTLED_BY
from rules.standard.terms import Benefit, BottomAction, Resource
from rules.standard.views import SeatView

ENOUGH = " ✅"
"""Marks the resources that make the bottom action affordable."""

_MOST_HARVESTS = 15
_MOST_OTHER_SITES = 5
_PROMPTS = {
    Benefit.UPGRADE: "Which top action gets better?",
    Benefit.DEPLOY: "Which ability does the mech unlock?",
    Benefit.BUILD: "Which structure?",
    Benefit.ENLIST: "Which action gets the recruit?",
    Benefit.RESOURCES: "Which resources?",
    Benefit.PRODUCE: "What do you produce?",
}


def owed(view: SeatView) -> Choices:
    """Offer every gain that is owed, and to decline them."""
    due = view.public.owed
    assert due is not None
    each = [_benefit(view, benefit, most) for benefit, most in due.benefits.items()]
    names = (either if due.either else series)(BENEFITS[benefit] for benefit in due.benefits)
    ways = {
        f"{benefit[0]}{token}": one
        for benefit, choices in zip(due.benefits, each, strict=True)
        for token, one in choices.main.items()
    }
    lines = [f"You get {names}."] * (len(each) > 1) + [line for choices in each for line in choices.lines]
    return Choices(lines, ways, {"decline": way("Take nothing", orders.Decline(view.faction))})


def _benefit(view: SeatView, benefit: Benefit, most: int) -> Choices:
    prompt = f"**{_PROMPTS[benefit]}**"
    if benefit is Benefit.PRODUCE:
        return Choices([prompt], harvests(view))
    if benefit is Benefit.RESOURCES:
        choices = deliveries(view, most, partial(orders.TakeResources, view.faction))
        return replace(choices, lines=[prompt, *choices.lines])
    question = question_for(view, SETTLED_BY[benefit])
    ways = ways_of(view, question, rewards.settle(Prices(view)))
    if benefit is Benefit.ENLIST:
        pay = {
            action.value: f"{action.capitalize()} · {wording.gain(gain, 1)}" for action, gain in mat.RECRUIT_PAY.items()
        }
        ways = {token: replace(one, label=pay[token]) for token, one in ways.items()}
    return Choices([prompt, *(f"-# {line}" for line in _explained(view, benefit, question))], ways)


def _explained(view: SeatView, benefit: Benefit, question: Pick[Any]) -> list[str]:
    match benefit:
        case Benefit.DEPLOY:
            seats = len(view.public.factions)
            return [f"{one.label.capitalize()}: {ability_effect(one, view.faction, seats)}" for one in question.options]
        case Benefit.BUILD:
            return [
                f"{one.capitalize()}: {use}" for one, use in wording.STRUCTURE_USES.items() if one in question.options
            ]
        case Benefit.ENLIST:
            return ["It pays you whenever you or a neighbour takes that action."]
    return []


def deliveries(
    view: SeatView, most: int, done: Callable[[orders.Delivery], Order], then: BottomAction | None = None
) -> Choices:
    """Offer each full set of resources on a proposed territory, other territories, and to choose one by one."""
    places, (_, likeliest) = resources.resource_sites(view.public), actions.best_delivery(Prices(view), most, then)
    best, proposed = tuple(kind for kind, _ in likeliest), likeliest[0][1]
    sets = sorted(combinations_with_replacement(Resource, most), key=lambda kinds: (kinds != best, len(set(kinds))))
    if most > mat.TRADED_RESOURCES:  # there are too many mixtures for buttons
        sets = [kinds for kinds in sets if kinds == best or len(set(kinds)) == 1]

    def on(place: Hex) -> Ways:
        ways = {}
        for kinds in sets:
            order = done(tuple((kind, place) for kind in kinds))
            enough = then is not None and mat.PAID_IN[then] in kinds and _affords(view, order, then)
            ways["".join(kind[0] for kind in kinds)] = way(wording.pile(Counter(kinds)) + ENOUGH * enough, order)
        return ways

    def instead(place: Hex) -> Fork:
        return Fork(f"**Which resources go on {place}?**", on(place))

    others = {place: Way(f"On {place} instead…", partial(instead, place)) for place in places if place != proposed}
    if len(others) > _MOST_OTHER_SITES:
        others = {"on": way("Elsewhere…", Fork("**Where do they go?**", others))}
    singly = Way("One by one…", lambda: worded(view, resources.delivery_choices(places, most, done)))
    return Choices([f"-# Resources go on {proposed}."], on(proposed) | others | {"each": singly})


def harvests(view: SeatView, then: BottomAction | None = None) -> Ways:
    """Offer the fullest productions, each in one tap, and to choose territory by territory."""
    best = actions.best_harvest(Prices(view), then).order
    assert isinstance(best, orders.Produce)
    offered = {frozenset(best.territories): best.territories}
    for named in _fullest(view):
        offered.setdefault(frozenset(named), named)
    ways = {}
    for named in list(offered.values())[:_MOST_HARVESTS]:
        order, places = orders.Produce(view.faction, named), " ".join(sorted(place for place, _ in named))
        made = wording.harvest(view, named) + ENOUGH * (then is not None and _affords(view, order, then))
        ways["".join(f"{place}{used or ''}" for place, used in sorted(named))] = way(f"{made} · {places}", order)
    return ways | {"each": Way("One by one…", lambda: worded(view, question_for(view, orders.Produce)))}


def _affords(view: SeatView, order: Order, action: BottomAction) -> bool:
    """Tell whether this order is what makes a bottom action affordable."""
    if bottom.is_affordable(view.public, view.faction, action):
        return False
    return bottom.is_affordable(view_after(view, order).public, view.faction, action)


def can_gain_enough(view: SeatView, action: BottomAction) -> bool:
    """Tell whether the chosen column's top action can bring the resources that its bottom action lacks."""
    wanted = mat.PAID_IN[action]
    if is_open(view, orders.Trade) and (places := resources.resource_sites(view.public)):
        return _affords(view, orders.Trade(view.faction, ((wanted, places[0]),) * mat.TRADED_RESOURCES), action)
    if not is_open(view, orders.Produce):
        return False
    producers = produce.producers(view.public, view.faction)
    yields = {place: number for place, number in producers.items() if produce.YIELDS.get(TERRAIN[place]) is wanted}
    richest = max(_fullest(view), key=lambda named: sum(yields.get(place, 0) for place, _ in named))
    return _affords(view, orders.Produce(view.faction, richest), action)


def _fullest(view: SeatView) -> list[tuple[tuple[Hex, int | None], ...]]:
    """List the sets of territories that use the whole limit, the richest first, and then the one with no village."""
    producers, limit, mill = produce.terms(view.public)
    fields = [place for place in producers if TERRAIN[place] in produce.YIELDS]
    if fields and len(view.player.workers) == MAX_WORKERS:  # a village would make nothing
        producers = {place: producers[place] for place in fields}
    free, others = [place for place in producers if place == mill], [place for place in producers if place != mill]
    sets = [(*some, *free) for some in combinations(others, min(limit, len(others)))]
    sets.sort(key=lambda places: -sum(producers[place] for place in places))
    if fields and len(fields) - (mill in fields) <= limit:
        sets.append(tuple(fields))
    return [tuple((place, None) for place in places) for places in sets]
