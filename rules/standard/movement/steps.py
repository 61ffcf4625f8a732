"""Where a unit may step (rules S5.1, S5.2 and S5.4), and why not. The mech abilities are in `rules.core.steps`."""

from collections.abc import Set as AbstractSet

from rules.core import steps
from rules.core.board import ACROSS_RIVER, BASE_OWNER, LAKES, NEIGHBOURS, OVERLAND, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import either
from rules.standard.components import FACTION_ABILITY
from rules.standard.movement import carrying
from rules.standard.state import PublicView
from rules.standard.terms import FactionAbility, Unit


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
    if origin in public.resources and carrying.must_take_resources(public.factions[faction], origin):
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
