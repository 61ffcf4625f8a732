"""Section 9: truces, and the offers that lead to them."""

from collections.abc import Callable
from functools import partial

from rules.core.board import TERRAIN, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.tree import Node, Pick, Several, Topic, pick
from rules.war.draft import Draft
from rules.war.events import Closure, OfferClosed, TruceAccepted, TruceExpired, TruceOffered
from rules.war.orders import AcceptTruce, DeclineTruce, OfferTruce, WithdrawTruce
from rules.war.state import Offer, PublicView, Truce
from rules.war.views import SeatView

ROUNDS = range(1, 11)
_TERRITORIES = tuple(TERRAIN)


def barred(public: PublicView, faction: Faction) -> set[Hex]:
    """Rule 9.2: list where the faction may not step, drop or bombard."""
    if not public.truces:
        return set()
    return {
        place
        for truce in public.truces
        if faction in truce.parties
        for place in truce.last_rounds
        if (owner := public.control.get(place)) in truce.parties and owner is not faction
    }


def trespass(draft: Draft, faction: Faction, place: Hex, action: str) -> None:
    """Refuse a step, drop or bombardment that a truce bars, and close the offers that would have barred it."""
    public = draft.public
    if not (public.truces or public.offers) or (owner := public.control.get(place)) in (None, faction):
        return
    for truce in public.truces:
        if {faction, owner} == set(truce.parties) and place in truce.last_rounds:
            parties = " and ".join(party.label for party in truce.parties)
            until = f"until the end of round {truce.last_rounds[place]}"
            raise IllegalOrderError(f"The truce between {parties} forbids you to {action} {place} {until}", "9.2")
    _close(draft, Closure.BROKEN, lambda offer: {offer.by, offer.to} == {faction, owner} and place in offer.territories)


def offer_choices(view: SeatView) -> Node:
    def rounds(other: Faction, territories: tuple[Hex, ...]) -> Node:
        return Pick(Topic.ROUNDS, ROUNDS, partial(OfferTruce, view.faction, other, territories))

    enemies = view.public.enemies(view.faction)
    return Pick(Topic.FACTION, enemies, lambda other: Several(_TERRITORIES, partial(rounds, other)))


def offer(draft: Draft, order: OfferTruce) -> None:
    _check_offer(draft.public, order)
    new = Offer(order.faction, order.other, tuple(sorted(order.territories)), order.rounds, draft.public.round + 1)
    others = tuple(old for old in draft.public.offers if (old.by, old.to) != (new.by, new.to))
    draft.change(offers=(*others, new))
    draft.tell(TruceOffered(new))


def _check_offer(public: PublicView, order: OfferTruce) -> None:
    if order.other is order.faction:
        raise IllegalOrderError("A truce is offered to another faction", "9.1")
    if order.other not in public.enemies(order.faction):
        raise IllegalOrderError(f"{order.other.label} is not in the war", "9.1")
    if order.rounds not in ROUNDS:
        raise IllegalOrderError(f"A truce runs for {ROUNDS[0]} to {ROUNDS[-1]} rounds, not {order.rounds}", "9.1")
    if not order.territories:
        raise IllegalOrderError("A truce names at least one territory", "9.1")
    for index, place in enumerate(order.territories):
        if place not in TERRAIN:
            raise IllegalOrderError(f"{place} is no territory, so a truce cannot name it", "9.1")
        if place in order.territories[:index]:
            raise IllegalOrderError(f"{place} is named twice; give each territory once", "9.1")


def offered_by(view: SeatView) -> list[Faction]:
    """List the factions whose offers await this seat's answer."""
    return [offer.by for offer in view.public.offers if offer.to is view.faction]


def answer_choices(answer: type[AcceptTruce | DeclineTruce], view: SeatView) -> Node | None:
    return pick(Topic.FACTION, offered_by(view), partial(answer, view.faction))


def withdraw_choices(view: SeatView) -> Node | None:
    receivers = [offer.to for offer in view.public.offers if offer.by is view.faction]
    return pick(Topic.FACTION, receivers, partial(WithdrawTruce, view.faction))


def accept(draft: Draft, order: AcceptTruce) -> None:
    public = draft.public
    accepted = _standing(public, order.other, order.faction)
    parties = (min(order.faction, order.other), max(order.faction, order.other))
    last_round = public.round + accepted.rounds
    covered = dict(next((truce.last_rounds for truce in public.truces if truce.parties == parties), {}))
    covered.update({place: max(last_round, covered.get(place, 0)) for place in accepted.territories})
    draft.change(
        offers=tuple(offer for offer in public.offers if offer is not accepted),
        truces=(*(truce for truce in public.truces if truce.parties != parties), Truce(parties, covered)),
    )
    draft.tell(TruceAccepted(accepted, last_round))


def decline(draft: Draft, order: DeclineTruce) -> None:
    declined = _standing(draft.public, order.other, order.faction)
    _close(draft, Closure.DECLINED, lambda offer: offer is declined)


def withdraw(draft: Draft, order: WithdrawTruce) -> None:
    withdrawn = _standing(draft.public, order.faction, order.other)
    _close(draft, Closure.WITHDRAWN, lambda offer: offer is withdrawn)


def expire(draft: Draft) -> None:
    """End the offers and the truces whose last round has just ended."""
    ended = draft.public.round
    _close(draft, Closure.EXPIRED, lambda offer: offer.last_round <= ended)
    running = []
    for truce in draft.public.truces:
        if freed := tuple(sorted(place for place, last in truce.last_rounds.items() if last <= ended)):
            draft.tell(TruceExpired(truce.parties, freed))
        if covered := {place: last for place, last in truce.last_rounds.items() if last > ended}:
            running.append(Truce(truce.parties, covered))
    draft.change(truces=tuple(running))


def forget(draft: Draft, faction: Faction) -> None:
    """End the truces and offers of a faction that leaves the war."""
    draft.change(
        offers=tuple(offer for offer in draft.public.offers if faction not in (offer.by, offer.to)),
        truces=tuple(truce for truce in draft.public.truces if faction not in truce.parties),
    )


def _standing(public: PublicView, by: Faction, to: Faction) -> Offer:
    for offer in public.offers:
        if (offer.by, offer.to) == (by, to):
            return offer
    raise IllegalOrderError(f"No offer of a truce stands from {by.label} to {to.label}", "9.1")


def _close(draft: Draft, cause: Closure, closes: Callable[[Offer], bool]) -> None:
    if closed := [offer for offer in draft.public.offers if closes(offer)]:
        draft.change(offers=tuple(offer for offer in draft.public.offers if offer not in closed))
    for offer in closed:
        draft.tell(OfferClosed(offer, cause))
