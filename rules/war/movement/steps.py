"""Rules 4.1, 4.2, 4.7 and 4.8: single steps, with mech abilities and traps."""

from rules.core import steps, traps
from rules.core.board import ACROSS_RIVER, BASE_OWNER, LAKES, NEIGHBOURS, OVERLAND, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.phrases import either
from rules.core.steps import CROSSINGS, free_steps, plain_steps, river_limit
from rules.core.traps import armed_against
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import TrapSprung
from rules.war.state import Army, PublicView


def toka_steps(public: PublicView, faction: Faction, origin: Hex) -> frozenset[Hex]:
    return steps.toka_steps(public.armies[faction], origin, used=public.move is not None and public.move.toka_used)


def spring(draft: Draft, faction: Faction, place: Hex) -> None:
    if armed_against(draft.public, faction, place):
        penalty = traps.spring(draft, place)
        draft.tell(TrapSprung(faction, place, penalty, traps.pay(draft, faction, penalty)))


def reach(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> frozenset[Hex]:
    """List where the board lets a unit step, whatever battles and truces say."""
    if unit is Unit.CORPS:
        return frozenset() if origin in LAKES else plain_steps(public.armies[faction], origin)
    return toka_steps(public, faction, origin) | free_steps(public, faction, origin)


def open_steps(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> list[Hex]:
    """List where a unit may step now."""
    if origin in public.contested:
        return []
    return sorted(reach(public, faction, unit, origin) - truces.barred(public, faction))


def can_step(public: PublicView, faction: Faction, unit: Unit, origin: Hex) -> bool:
    """Say whether a unit has an open step. With no truce, one overland nearly always settles it."""
    if not public.truces and OVERLAND[origin] and origin not in LAKES:
        return origin not in public.contested
    return bool(open_steps(public, faction, unit, origin))


def obstacle(public: PublicView, faction: Faction, place: Hex) -> str | None:
    """Rule 4.2: name what stops a unit that enters there."""
    if enemy := public.enemy_on(place, faction):
        return f"{enemy.label}'s ground units"
    return "an armed trap" if armed_against(public, faction, place) else None


def check_uncontested(public: PublicView, place: Hex) -> None:
    if place in public.contested:
        raise IllegalOrderError(f"{place} is contested, and no ground unit leaves it before its battle", "4.2")


def check_step(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> None:
    overland = to in OVERLAND[origin] and origin not in LAKES  # open to every unit
    if not overland and to not in reach(public, faction, unit, origin):
        reason, rule = _why_not(public.armies[faction], faction, unit, origin, to)
        steps = open_steps(public, faction, unit, origin)
        raise IllegalOrderError(f"{reason}; from {origin} it can step to {either(steps)}" if steps else reason, rule)


def _why_not(army: Army, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> tuple[str, str]:
    marching = unit is Unit.CORPS
    if to == origin:
        return "A step always changes place", "4.7"
    if to in BASE_OWNER:
        return f"{to} is a base, and this {unit} cannot step into it", "4.3" if marching else "4.1"
    if marching and LAKES & {origin, to}:
        return f"{to if to in LAKES else origin} is a lake, and a corps never marches onto or off one", "4.3"
    if to not in NEIGHBOURS[origin]:
        return f"{to} is not next to {origin}, and nothing links them for this {unit}", "4.1"
    if to in ACROSS_RIVER[origin]:
        rule = "4.1" if marching or CROSSINGS.isdisjoint(army.abilities) else "4.7"
        limit = "a corps cannot cross one on foot" if marching else river_limit(army, faction, unit)
        return f"{to} is across a river from {origin}, and {limit}", rule
    return f"{to} is a lake, and this {unit} has no ability to step onto one", "4.1"
