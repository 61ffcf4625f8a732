"""Where a unit may step, and what it may carry (rules S5.1 to S5.4)."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from rules.core import steps
from rules.core.board import ACROSS_RIVER, BASE_OWNER, LAKES, NEIGHBOURS, OVERLAND, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import count, either
from rules.core.tree import Node, Pick
from rules.standard.components import FACTION_ABILITY
from rules.standard.orders import NO_LOAD, Load
from rules.standard.state import Player, PublicView
from rules.standard.terms import CARRY, FactionAbility, Resource, Topic, Unit

# What a unit may carry on a step (rule S5.3), and what it may not leave behind on a lake (S5.4).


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


# Where a unit may step (rules S5.1, S5.2 and S5.4), and why not. The mech abilities are in `rules.core.steps`.


def reach(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> AbstractSet[Hex]:
    """List where the board lets a unit step, whoever stands there and whatever it must carry."""
    player = public.factions[faction]
    if unit is not Unit.WORKER:
        used = public.movement is not None and public.movement.toka_used
        return steps.free_steps(public, faction, origin) | steps.toka_steps(player, origin, used=used)
    if origin in LAKES:
        return frozenset()
    on_foot = steps.plain_steps(player, origin)
    return on_foot | ACROSS_RIVER[origin] if FACTION_ABILITY[faction] is FactionAbility.SWIM else on_foot


def open_steps(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> list[Hex]:
    """List where a unit may step now."""
    contested = public.contested
    if origin in contested:
        return []
    found = reach(public, faction, unit, origin)
    if unit is Unit.WORKER:
        own, occupied = public.factions[faction].ground, public.occupied
        return sorted([to for to in found if to not in occupied or (to in own and to not in contested)])
    if origin in public.resources and must_take_resources(public.factions[faction], origin):
        return sorted(found - BASE_OWNER.keys())
    return sorted(found)


def can_step(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> bool:
    """Decide whether a unit has an open step. One overland nearly always settles it."""
    if origin in public.contested:
        return False
    if unit is not Unit.WORKER:
        if OVERLAND[origin]:
            return True
    elif origin not in LAKES and not OVERLAND[origin] <= public.occupied:
        return True
    return bool(open_steps(public, faction, unit, origin))


def check_step(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> None:
    if to in (open_to := open_steps(public, faction, unit, origin)):
        return
    reason, rule = _why_not(public, faction, unit, origin, to)
    raise IllegalOrderError(f"{reason}; from {origin} it can step to {either(open_to)}" if open_to else reason, rule)


def _why_not(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> tuple[str, str]:
    if origin in public.contested:
        return f"{origin} is contested, and no unit leaves it before its combat", "S5.4"
    if to not in reach(public, faction, unit, origin):
        return _why_out_of_reach(public, faction, unit, origin, to)
    if enemy := public.enemy_on(to, faction):
        return f"{enemy.label} has a unit on {to}, and a worker never steps among enemies by itself", "S5.4"
    return f"This {unit} must take the resources off the lake, and they never enter a base", "S5.3"


def _why_out_of_reach(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> tuple[str, str]:
    player, on_foot = public.factions[faction], unit is Unit.WORKER
    if to == origin:
        return "A step always changes place", "S5.1"
    if to in BASE_OWNER:
        return f"{to} is a base, and this {unit} cannot step into it", "S5.1"
    if on_foot and LAKES & {origin, to}:
        return f"{to if to in LAKES else origin} is a lake, and a worker goes onto or off one only with a mech", "S5.4"
    if to not in NEIGHBOURS[origin]:
        return f"{to} is not next to {origin}, and nothing links them for this {unit}", "S5.1"
    if to in ACROSS_RIVER[origin]:
        limit = "this worker cannot cross one by itself" if on_foot else steps.river_limit(player, faction, unit)
        rule = "S5.1" if on_foot or steps.CROSSINGS.isdisjoint(player.abilities) else "S5.2"
        return f"{to} is across a river from {origin}, and {limit}", rule
    return f"{to} is a lake, and this {unit} has no ability to step onto one", "S5.1"
