"""Rules 4.4 to 4.6: how many divisions may leave a territory, and which ones go."""

from dataclasses import replace

from rules.core.board import LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.limits import MECH_CAPACITY
from rules.core.phrases import count
from rules.war.movement.steps import check_uncontested
from rules.war.state import Army, PublicView, added


def spare(army: Army, place: Hex) -> int:
    """Rule 4.4: count the divisions that may leave. One stays, unless there is an own structure or it is a lake."""
    present = army.divisions.get(place, 0)
    return present if not present or place in LAKES or place in army.structures.values() else present - 1


def must_carry(army: Army, place: Hex) -> int:
    """Rule 4.6: count the divisions that a mech must take off a lake, since the other mechs cannot hold them."""
    if place not in LAKES:
        return 0
    return max(0, army.divisions.get(place, 0) - MECH_CAPACITY * (army.mechs.count(place) - 1))


def marched(public: PublicView, place: Hex) -> int:
    return public.move.marched.get(place, 0) if public.move else 0


def check_leaving(public: PublicView, faction: Faction, place: Hex, leaving: int, rule: str) -> None:
    army = public.armies[faction]
    present = army.divisions.get(place, 0)
    if leaving < 1:
        raise IllegalOrderError("A count of divisions is at least 1", rule)
    if leaving > present:
        raise IllegalOrderError(f"{faction.label} has {count(present, 'division')} on {place}, not {leaving}", rule)
    check_uncontested(public, place)
    if leaving > (free := spare(army, place)):
        allowed = f"at most {free} may leave" if free else "the only one there cannot leave"
        raise IllegalOrderError(f"One division must stay on {place} as its garrison, so {allowed}", "4.4")


def lift(public: PublicView, faction: Faction, place: Hex, load: int) -> tuple[PublicView, int]:
    """Take a load off the board, those that have marched first (rule 4.5). Also returns how many of it have."""
    if not load:
        return public, 0
    weary = min(load, marched(public, place))
    if weary and public.move:
        public = replace(public, move=replace(public.move, marched=added(public.move.marched, place, -weary)))
    return public.with_army(faction, divisions=added(public.armies[faction].divisions, place, -load)), weary
