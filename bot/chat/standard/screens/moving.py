"""Ask for a step: which unit, where to, and what it carries."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from bot.chat.messages.pictures import Reach
from bot.chat.panels.walking import Fork, Way
from bot.chat.standard.screens import odds, wording
from bot.chat.standard.screens.forks import Ways, is_open, question_for, way, worded
from rules.core.board import FACTORY, TUNNELS, Hex
from rules.core.phrases import count
from rules.core.traps import armed_against
from rules.core.tree import Node, Pick
from rules.standard import orders
from rules.standard.decisions import FIRST_STEPS
from rules.standard.terms import Unit
from rules.standard.views import SeatView


def units(view: SeatView) -> Ways:
    """Offer the unit that may step again, and then each that has not moved."""
    ways, movement = {}, view.public.movement
    if movement and movement.last and is_open(view, orders.Onward):
        unit, place = movement.last
        ways["onward"] = Way(f"{unit.capitalize()} {place} onward", partial(_onward, view, unit))
    for kind in FIRST_STEPS:
        if issubclass(kind, orders.FirstStep) and is_open(view, kind):
            question = question_for(view, kind)
            for origin in question.options:
                label = f"{kind.unit.capitalize()} {origin} · {wording.terrain(origin)}"
                ways[f"{kind.unit[0]}{origin}"] = Way(label, partial(_first_step, view, kind.unit, question, origin))
    return ways


def origins(view: SeatView) -> Reach:
    """Mark on the map each hex with a unit that can move."""
    kinds = [kind for kind in FIRST_STEPS if is_open(view, kind)]
    return Reach(None, {origin: "" for kind in kinds for origin in question_for(view, kind).options})


def _onward(view: SeatView, unit: Unit) -> Fork:
    return _destinations(view, unit, question_for(view, orders.Onward))


def _first_step(view: SeatView, unit: Unit, origins: Pick[Hex], origin: Hex) -> Fork:
    question = origins.then(origin)
    assert isinstance(question, Pick)
    return _destinations(view, unit, question)


def _destinations(view: SeatView, unit: Unit, question: Pick[Hex]) -> Fork:
    """Ask where to, on the map: prizes first, then free land, the seat's own, and last the enemy's."""
    public, faction, origin = view.public, view.faction, question.place
    assert origin is not None

    def rank(place: Hex) -> tuple[bool, bool, bool]:
        prize = unit is Unit.CHARACTER and (place in public.encounters or place == FACTORY)
        return public.enemy_on(place, faction) is not None, not prize, public.controls(faction, place)

    def loading(place: Hex) -> Fork | Node:
        return _load(view, unit, origin, place, question.then(place))

    places = sorted(question.options, key=rank)
    ways = {place: Way(_label(view, unit, place), partial(loading, place)) for place in places}
    fights = [odds.if_joined(view, unit, origin, place) for place in places if _defended(view, place)]
    reach = Reach(origin, {place: "combat" if _defended(view, place) else "" for place in places})
    return Fork("\n".join([f"**Where does the {unit} on {origin} go?**", *fights]), ways, reach=reach)


def _defended(view: SeatView, place: Hex) -> bool:
    enemy = view.public.enemy_on(place, view.faction)
    return enemy is not None and place in view.public.factions[enemy].fighters


def _label(view: SeatView, unit: Unit, place: Hex) -> str:
    """Label a hex with its terrain, and with what entering it would do."""
    public, faction, notes = view.public, view.faction, [wording.terrain(place)]
    if enemy := public.enemy_on(place, faction):
        workers = public.factions[enemy].workers.count(place)
        scare = f"{count(workers, 'worker')} out, −{workers} popularity"
        notes = [f"⚔️ {enemy.label}" if _defended(view, place) else scare]
    notes += ["tunnel"] * (place in TUNNELS and not enemy)
    notes += ["encounter"] * (unit is Unit.CHARACTER and place in public.encounters)
    notes += ["trap"] * armed_against(public, faction, place)
    return f"{place} · {', '.join(notes)}"


def _load(view: SeatView, unit: Unit, origin: Hex, to: Hex, node: Node) -> Fork | Node:
    """Offer all, none or a chosen load. None comes first for a unit on foot that leaves a guard with the resources."""
    most, least = _extreme(node, max), _extreme(node, min)
    if most == least:
        return most
    ways = {
        "all": way(f"All: {_carried(most)}", most),
        "none": way(f"Only {_carried(least)}" if _carried(least) else "Nothing", least),
    }
    if unit is not Unit.MECH and view.player.force(origin).units > 1:
        ways = dict(reversed(ways.items()))
    if _size(most) - _size(least) > 1:
        ways["some"] = way("Choose…", worded(view, node))
    return Fork(f"**What does the {unit} carry from {origin} to {to}?**", ways)


def _extreme(node: Node, choose: Callable[[Sequence[Any]], Any]) -> orders.FirstStep | orders.Onward:
    while isinstance(node, Pick):
        node = node.then(choose(node.options))
    assert isinstance(node, orders.FirstStep | orders.Onward)
    return node


def _carried(step: orders.FirstStep | orders.Onward) -> str:
    return wording.pile(dict(step.load.resources), step.load.workers)


def _size(step: orders.FirstStep | orders.Onward) -> int:
    return step.load.workers + sum(number for _, number in step.load.resources)
