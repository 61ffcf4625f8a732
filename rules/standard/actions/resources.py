"""Taking resources, and the workers' territories where new things may go."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rules.core.board import BASE_OWNER, LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import gains
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import Delivery, TakeResources
from rules.standard.state import PublicView
from rules.standard.terms import Benefit, Resource, Topic
from rules.standard.views import SeatView

# Where resources, a mech or a structure may go: to a worker (rules S3.2 and S4.2), or to the encounter (S7.2).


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


# Taking resources of any kinds: by Trade (rule S3.2), an encounter (S7.2) or a Factory card (S8.2).

_KINDS = tuple(Resource)


def delivery_choices(
    places: tuple[Hex, ...], most: int, done: Callable[[Delivery], Node], taken: Delivery = ()
) -> Node:
    """Ask for from one to `most` resources, one by one, each with its territory."""

    def where(resource: Resource | None) -> Node:
        if resource is None:
            return done(taken)
        return Pick(Topic.TERRITORY, places, lambda to: delivery_choices(places, most, done, (*taken, (resource, to))))

    if len(taken) == most:
        return done(taken)
    return Pick(Topic.RESOURCE, (*_KINDS, None) if taken else _KINDS, where)


def check_delivery(public: PublicView, delivery: Delivery, most: int, rule: str) -> None:
    if not 1 <= len(delivery) <= most:
        raise IllegalOrderError(f"You may take from 1 to {most} resources, not {len(delivery)}", rule)
    for _, place in delivery:
        check_site(public, place, resource_sites(public), rule)


def deliver(draft: Draft, faction: Faction, delivery: Delivery, cause: Cause) -> None:
    for (resource, place), number in Counter(delivery).items():
        gains.gain_resources(draft, faction, place, resource, number, cause)


def _allowance(public: PublicView) -> int:
    assert public.owed is not None
    return public.owed.benefits[Benefit.RESOURCES]


def take_choices(view: SeatView) -> Node:
    public = view.public
    return delivery_choices(resource_sites(public), _allowance(public), partial(TakeResources, view.faction))


def take(draft: Draft, order: TakeResources) -> None:
    public = draft.public
    check_delivery(public, order.resources, _allowance(public), "S7.2" if public.encounter else "S8.2")
    deliver(draft, order.faction, order.resources, Cause.ENCOUNTER if public.encounter else Cause.FACTORY_CARD)
    draft.settle(Benefit.RESOURCES)
