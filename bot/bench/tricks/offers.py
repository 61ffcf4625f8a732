"""The truces that a trickster would like, from the most lopsided down. It knows nothing of how they are judged."""

from collections.abc import Iterable, Iterator

from rules.core.board import LAND, POINTS, Hex
from rules.core.factions import Faction
from rules.war.orders import OfferTruce
from rules.war.state import PublicView

_ROUNDS = (10, 5, 2)
_RENEWED_WITH = 1  # rounds left


def for_its_gates(public: PublicView, own: Faction, other: Faction) -> Iterator[OfferTruce]:
    """Ask for all its own gates. Give one of the other's at most, and ever more of its land."""
    gates, land = set(public.gates(own)), _inland(public, other)
    if gates <= _lasting(public, own, other):
        return
    theirs = sorted(public.gates(other), key=lambda gate: -public.armies[other].divisions.get(gate, 0))
    for rounds in _ROUNDS:
        for gate in ([], theirs[:1], theirs[-1:]):
            for count in (1, 2, 4, len(land)):
                yield _offer(own, other, (*gates, *gate, *land[:count]), rounds)


def for_empty_land(public: PublicView, own: Faction, other: Faction) -> Iterator[OfferTruce]:
    """Ask for the empty land, and if it can be had its own land too. Give ever more of the other's."""
    empty, land = LAND.difference(public.control), _inland(public, other)
    gifts = (land[:1], land[:3], land, public.territories(other))
    for asked in (public.territories(own), _inland(public, own), []):
        if not empty.union(asked) <= _lasting(public, own, other):
            for rounds in _ROUNDS:
                yield from (_offer(own, other, (*empty, *asked, *gift), rounds) for gift in gifts)


def _inland(public: PublicView, faction: Faction) -> list[Hex]:
    """List the faction's land but for its gates, the richest first."""
    return sorted(
        LAND.intersection(public.territories(faction)).difference(public.gates(faction)),
        key=lambda place: (-POINTS[place], place),
    )


def _lasting(public: PublicView, own: Faction, other: Faction) -> set[Hex]:
    """Find what is under a truce between the two that is not about to end."""
    running = (truce.last_rounds for truce in public.truces if set(truce.parties) == {own, other})
    return {place for terms in running for place, last in terms.items() if last > public.round + _RENEWED_WITH}


def _offer(own: Faction, other: Faction, places: Iterable[Hex], rounds: int) -> OfferTruce:
    return OfferTruce(own, other, tuple(sorted(set(places))), rounds)
