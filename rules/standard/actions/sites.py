"""Where resources, a mech or a structure may go: to a worker (rules S3.2 and S4.2), or to the encounter (S7.2)."""

from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.phrases import either
from rules.standard.state import PublicView


def resource_sites(public: PublicView) -> tuple[Hex, ...]:
    """List where the faction whose turn it is may put resources."""
    return (public.encounter.territory,) if public.encounter else public.player.workplaces


def mech_sites(public: PublicView) -> tuple[Hex, ...]:
    return tuple(place for place in resource_sites(public) if place not in LAKES)


def structure_sites(public: PublicView) -> tuple[Hex, ...]:
    built = {place for player in public.factions.values() for place in player.structures.values()}
    return tuple(place for place in mech_sites(public) if place not in built)


def check_site(public: PublicView, place: Hex, sites: tuple[Hex, ...], rule: str) -> None:
    if place in sites:
        return
    if public.encounter:
        raise IllegalOrderError(f"What an encounter gives goes on its territory, {public.encounter.territory}", "S7.2")
    if place in BASE_OWNER:
        fault = f"{place} is a base, not a territory"
    elif place not in public.player.workplaces:
        fault = f"You have no worker on {place}"
    else:
        fault = f"{place} is a lake" if place in LAKES else f"{place} already has a structure"
    raise IllegalOrderError(f"{fault}; use {either(sites)}" if sites else fault, rule)
