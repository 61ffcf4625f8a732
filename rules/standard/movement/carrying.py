"""What a unit may carry on a step (rule S5.3), and what it may not leave behind on a lake (S5.4)."""

from collections.abc import Callable

from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.phrases import count
from rules.core.tree import Node, Pick
from rules.standard.orders import NO_LOAD, Load
from rules.standard.state import Player, PublicView
from rules.standard.terms import Resource, Unit
from rules.standard.topics import CARRY, Topic


def must_take_workers(player: Player, unit: Unit, origin: Hex) -> bool:
    """Decide whether the unit is the last mech on a lake."""
    return origin in LAKES and unit is Unit.MECH and player.mechs.count(origin) == 1


def must_take_resources(player: Player, origin: Hex) -> bool:
    """Decide whether a fighter that leaves is the last one on a lake."""
    return origin in LAKES and player.force(origin).fighters == 1


def load_choices(public: PublicView, unit: Unit, origin: Hex, done: Callable[[Hex, Load], Node], to: Hex) -> Node:
    """Ask how many workers the unit carries, and how many of each resource that lies there."""
    player, pile = public.player, {} if to in BASE_OWNER else public.resources.get(origin, {})
    present = player.workers.count(origin) if unit is Unit.MECH else 0
    if not pile and not present:
        return done(to, NO_LOAD)
    kinds, take_all = [resource for resource in Resource if resource in pile], must_take_resources(player, origin)

    def resources(workers: int, index: int = 0, taken: tuple[tuple[Resource, int], ...] = ()) -> Node:
        def then(number: int) -> Node:
            return resources(workers, index + 1, (*taken, (kind, number)) if number else taken)

        if index == len(kinds):
            return done(to, Load(workers, taken))
        kind = kinds[index]
        return Pick(CARRY[kind], range(pile[kind] * take_all, pile[kind] + 1), then, origin)

    if not present:
        return resources(0)
    least = present * must_take_workers(player, unit, origin)
    return Pick(Topic.CARRY_WORKERS, range(least, present + 1), resources, origin)


def check_load(public: PublicView, unit: Unit, origin: Hex, to: Hex, load: Load) -> None:
    if load is not NO_LOAD or origin in LAKES:
        _check_workers(public.player, unit, origin, load.workers)
        _check_resources(public, origin, to, load)


def _check_workers(player: Player, unit: Unit, origin: Hex, carried: int) -> None:
    present = player.workers.count(origin)
    if carried and unit is not Unit.MECH:
        raise IllegalOrderError(f"Only a mech carries workers; a {unit} carries resources alone", "S5.3")
    if not 0 <= carried <= present:
        raise IllegalOrderError(
            f"You have {count(present, 'worker')} on {origin}, so you cannot carry {carried}", "S5.3"
        )
    if carried < present and must_take_workers(player, unit, origin):
        reason = f"Workers stay on a lake only with a mech; step with {count(present, 'worker')}"
        raise IllegalOrderError(reason, "S5.4")


def _check_resources(public: PublicView, origin: Hex, to: Hex, load: Load) -> None:
    pile, carried = public.resources.get(origin, {}), dict(load.resources)
    if len(carried) < len(load.resources):
        raise IllegalOrderError("A load names each resource once", "S5.3")
    for resource, number in load.resources:
        if not 1 <= number <= pile.get(resource, 0):
            raise IllegalOrderError(
                f"{origin} has {pile.get(resource, 0)} {resource}, so you cannot carry {number}", "S5.3"
            )
    if carried and to in BASE_OWNER:
        raise IllegalOrderError("Resources never enter a base; leave them behind", "S5.3")
    if carried != pile and must_take_resources(public.player, origin):
        everything = " ".join(f"{number} {resource}" for resource, number in pile.items())
        raise IllegalOrderError(f"Resources stay on a lake only with a fighter; step with {everything}", "S5.4")
