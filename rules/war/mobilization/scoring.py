"""Rules 2.1 and 2.2: the final scores of the standard game, and the ranking."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.board import ENCOUNTERS, FACTORY, TERRAIN, Hex
from rules.core.factions import CLOCKWISE, Faction
from rules.core.limits import LARGE_GAME
from rules.war.state import PublicView

_RATES = ((13, (5, 4, 3)), (7, (4, 3, 2)), (0, (3, 2, 1)))
"""From each popularity up: the coins for a star, for a territory and for two resources."""

_EXPLORER = Faction.POLANIA
_ENCOUNTER_BONUS = 3


@dataclass(frozen=True)
class Peacetime:
    """What a faction had as the standard game ended, beside what it takes to war."""

    score: int | None = None
    stars: int = 0
    structure_bonus: int = 0
    popularity: int = 0
    resources: int = 0
    recruits: int = 0
    workers: tuple[Hex, ...] = ()


@dataclass(frozen=True)
class Scorecard:
    """The lines of a final score. `factory` and `flags` count as that many more territories."""

    coins: int
    structure_bonus: int
    stars: int
    per_star: int
    held: int
    factory: int
    flags: int
    per_territory: int
    pairs: int  # of resources
    per_pair: int
    encounters: int  # in coins

    @property
    def territories(self) -> int:
        return self.held + self.factory + self.flags

    @property
    def total(self) -> int:
        by_popularity = self.stars * self.per_star + self.territories * self.per_territory + self.pairs * self.per_pair
        return self.coins + self.structure_bonus + by_popularity + self.encounters


def holdings(public: PublicView, peace: Mapping[Faction, Peacetime]) -> dict[Faction, list[Hex]]:
    """Who holds what: a character, mech or worker before a structure, and a structure before an armed trap."""
    holders = {place: faction for faction, army in public.armies.items() for place in army.traps}
    holders |= public.control
    holders |= {place: faction for faction, had in peace.items() for place in had.workers if place in TERRAIN}
    return {faction: sorted(place for place in holders if holders[place] is faction) for faction in public.armies}


def final_score(public: PublicView, faction: Faction, had: Peacetime, held: list[Hex]) -> int:
    return scorecard(public, faction, had, held).total if had.score is None else had.score


def scorecard(public: PublicView, faction: Faction, had: Peacetime, held: list[Hex]) -> Scorecard:
    army = public.armies[faction]
    per_star, per_territory, per_pair = next(rates for least, rates in _RATES if had.popularity >= least)
    explores = faction is _EXPLORER and len(public.armies) >= LARGE_GAME
    return Scorecard(
        coins=army.coins,
        structure_bonus=had.structure_bonus,
        stars=had.stars,
        per_star=per_star,
        held=len(held),
        factory=2 * (FACTORY in held),
        flags=sum(flag in held and flag not in public.gates(faction) for flag in army.flags),
        per_territory=per_territory,
        pairs=had.resources // 2,
        per_pair=per_pair,
        encounters=_ENCOUNTER_BONUS * len(ENCOUNTERS.intersection(held)) * explores,
    )


def tiebreak(public: PublicView, faction: Faction, had: Peacetime, held: list[Hex]) -> tuple[int, ...]:
    """Between equal scores, the greater of these ranks first."""
    army = public.armies[faction]
    pieces = len(had.workers) + len(army.mechs) + len(army.structures)
    return pieces, army.power, had.popularity, had.resources, len(held), had.stars, -CLOCKWISE.index(faction)
