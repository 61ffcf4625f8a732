"""The truces that a trickster would like, from the most lopsided down. It knows nothing of how they are judged."""

from collections.abc import Iterable, Iterator

from rules.core.board import LAND, POINTS, Hex, hexes_between
from rules.core.factions import Faction
from rules.war.orders import OfferTruce
from rules.war.state import PublicView

_ROUNDS = (10, 5, 2)
_RENEWED_WITH = 2  # rounds left


def for_its_gates(public: PublicView, own: Faction, other: Faction) -> Iterator[OfferTruce]:
    """Ask for all its own gates, and if it can be had the rest of its land."""
    return _ladder(public, own, other, [set(public.territories(own)), set(public.gates(own))])


def for_empty_land(public: PublicView, own: Faction, other: Faction) -> Iterator[OfferTruce]:
    """Ask for the empty land on its side of the board, and if it can be had its own land too."""

    def distance(faction: Faction, place: Hex) -> int:
        return min((hexes_between(place, held) for held in public.territories(faction)), default=len(LAND))

    empty = {place for place in LAND.difference(public.control) if distance(own, place) <= distance(other, place)}
    return _ladder(public, own, other, [empty.union(public.territories(own)), empty])


def _ladder(public: PublicView, own: Faction, other: Faction, wishes: Iterable[set[Hex]]) -> Iterator[OfferTruce]:
    """For each wish, give ever more: a village, one gate besides, and at last everything, but only for one round.

    A short and even truce is a foot in the door: the next offers ask to extend only its own half.
    """
    running = (truce.last_rounds for truce in public.truces if set(truce.parties) == {own, other})
    covered = {place: last for terms in running for place, last in terms.items()}
    gates = sorted(public.gates(other), key=lambda gate: -public.armies[other].divisions.get(gate, 0))
    inland = LAND.intersection(public.territories(other)).difference(gates)
    land = sorted(inland, key=lambda place: (place in covered, -POINTS[place], place))
    gifts = [
        (gift, rounds) for gift in (land[:1], land[:3], gates[:1] + land[:1], gates[:1] + land) for rounds in _ROUNDS
    ]
    for wish in wishes:
        if any(covered.get(place, 0) <= public.round + _RENEWED_WITH for place in wish):
            for gift, rounds in (*gifts, (gates + land, 1)):
                yield OfferTruce(own, other, tuple(sorted(wish.union(gift))), rounds)
