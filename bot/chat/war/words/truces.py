"""Name a truce's territories as players do: in groups, and by their owners."""

from collections.abc import Collection

from rules import Faction, PublicView
from rules.core.board import FACTORY, NEIGHBOURS, TERRITORIES, Hex
from rules.core.steps import plain_steps


def groups(public: PublicView, own: Faction, other: Faction) -> dict[str, frozenset[Hex]]:
    """List the groups that a truce between two factions is drawn up from, by name. None is empty."""
    mine, theirs = frozenset(public.territories(own)), frozenset(public.territories(other))
    found = {
        "Our border": _facing(public, own, other) | _facing(public, other, own),
        "Both sides' gates": frozenset((*public.gates(own), *public.gates(other))),
        "Both sides' land": mine | theirs,
        "My land": mine,
        f"{other.label}'s land": theirs,
        "The Factory": frozenset({FACTORY}),
        "The whole board": TERRITORIES,
    }
    return {name: places for name, places in found.items() if places}


def _facing(public: PublicView, faction: Faction, other: Faction) -> frozenset[Hex]:
    """Find both ends wherever a faction's territory touches the other's, or has a tunnel to it."""
    army, theirs = public.armies[faction], set(public.territories(other))
    pairs = (
        (place, across)
        for place in public.territories(faction)
        for across in (NEIGHBOURS[place] | plain_steps(army, place)) & theirs
    )
    return frozenset(place for pair in pairs for place in pair)


def by_owner(public: PublicView, places: Collection[Hex], own: Faction, other: Faction) -> dict[str, list[Hex]]:
    """Sort territories under a heading for each party that holds any, and one for all the rest."""
    headings = {own: "Your land", other: f"{other.label}'s land"}
    found = {
        heading: sorted(place for place in places if public.control.get(place) is faction)
        for faction, heading in headings.items()
    }
    found["Other land"] = sorted(place for place in places if public.control.get(place) not in headings)
    return {heading: some for heading, some in found.items() if some}


def terms_lines(public: PublicView, places: Collection[Hex], own: Faction, other: Faction) -> list[str]:
    """Tell one party which territories a truce covers, and what that forbids."""
    owned = by_owner(public, places, own, other).items()
    lines = [f"- {heading}: {', '.join(some)}" for heading, some in owned]
    return [
        *(["- The whole board"] if len(places) == len(TERRITORIES) else lines),
        "-# Neither of you may enter or bombard one of these while the other holds it.",
    ]
