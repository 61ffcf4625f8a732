"""Taking resources of any kinds: by Trade (rule S3.2), an encounter (S7.2) or a Factory card (S8.2)."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.tree import Node, Pick
from rules.standard import gains
from rules.standard.actions import sites
from rules.standard.draft import Draft
from rules.standard.events import Cause
from rules.standard.orders import Delivery, TakeResources
from rules.standard.state import PublicView
from rules.standard.terms import Benefit, Resource
from rules.standard.topics import Topic
from rules.standard.views import SeatView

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
        sites.check_site(public, place, sites.resource_sites(public), rule)


def deliver(draft: Draft, faction: Faction, delivery: Delivery, cause: Cause) -> None:
    for (resource, place), number in Counter(delivery).items():
        gains.gain_resources(draft, faction, place, resource, number, cause)


def _allowance(public: PublicView) -> int:
    assert public.owed is not None
    return public.owed.benefits[Benefit.RESOURCES]


def take_choices(view: SeatView) -> Node:
    public = view.public
    return delivery_choices(sites.resource_sites(public), _allowance(public), partial(TakeResources, view.faction))


def take(draft: Draft, order: TakeResources) -> None:
    public = draft.public
    check_delivery(public, order.resources, _allowance(public), "S7.2" if public.encounter else "S8.2")
    deliver(draft, order.faction, order.resources, Cause.ENCOUNTER if public.encounter else Cause.FACTORY_CARD)
    draft.settle(Benefit.RESOURCES)
