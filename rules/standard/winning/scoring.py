"""The score if the first half ended now, with the structure bonus, and what it brings to the war (section S10)."""

from collections.abc import Callable, Mapping

from rules.core import scoring
from rules.core.board import COORDINATES, ENCOUNTERS, LAKES, NEIGHBOURS, TUNNELS, Hex, Terrain, territories_of
from rules.core.factions import Faction
from rules.core.scoring import Peacetime, Scorecard, Standing
from rules.standard.components import BONUS_COINS
from rules.standard.state import PublicView
from rules.standard.terms import BonusTile

_FARMS_AND_TUNDRA = territories_of(Terrain.FARM) | territories_of(Terrain.TUNDRA)
_AXES = ((1, 0), (0, 1), (1, -1))


def _touching(sites: set[Hex]) -> frozenset[Hex]:
    return frozenset().union(*(NEIGHBOURS[site] for site in sites))


def _longest_line(sites: set[Hex]) -> int:
    points, longest = {COORDINATES[site] for site in sites}, 0
    for q, r in points:
        for dq, dr in _AXES:
            length = 1
            while (q + length * dq, r + length * dr) in points:
                length += 1
            longest = max(longest, length)
    return longest


_COUNTS: Mapping[BonusTile, Callable[[set[Hex]], int]] = {
    BonusTile.TOUCHING_TUNNELS: lambda sites: len(_touching(sites) & TUNNELS),
    BonusTile.TOUCHING_LAKES: lambda sites: len(_touching(sites) & LAKES),
    BonusTile.TOUCHING_ENCOUNTERS: lambda sites: len(_touching(sites) & ENCOUNTERS),
    BonusTile.ON_TUNNELS: lambda sites: len(sites & TUNNELS),
    BonusTile.ON_FARMS_OR_TUNDRA: lambda sites: len(sites & _FARMS_AND_TUNDRA),
    BonusTile.STRAIGHT_LINE: _longest_line,
}


def bonus_coins(tile: BonusTile, sites: set[Hex]) -> int:
    """Find what a tile pays for structures on these territories (rule S10.3)."""
    table = BONUS_COINS[tile]
    return table[min(_COUNTS[tile](sites), len(table) - 1)]


def peacetime(public: PublicView, faction: Faction) -> Peacetime:
    """Collect what counts for a faction's score and divisions, beside what it takes to war."""
    player = public.factions[faction]
    return Peacetime(
        stars=len(player.stars),
        structure_bonus=bonus_coins(public.structure_bonus, set(player.structures.values())),
        popularity=player.popularity,
        resources=public.stock(faction).total(),
        recruits=len(player.recruits),
        workers=player.workers,
        auction_price=player.auction_price,
    )


def scorecard(public: PublicView, faction: Faction) -> Scorecard:
    """Work out the lines of a faction's score. A contested territory is the defender's."""
    return scoring.scorecard(public, faction, peacetime(public, faction), public.territories(faction))


def score(public: PublicView, faction: Faction) -> int:
    return scorecard(public, faction).total


def standings(public: PublicView) -> tuple[Standing, ...]:
    """Rank the factions, each with its score and the divisions that it would bring to the war."""
    peace = {faction: peacetime(public, faction) for faction in public.factions}
    held = {faction: public.territories(faction) for faction in public.factions}
    return scoring.standings(public, peace, held, handicap=public.house_rules.handicap)
