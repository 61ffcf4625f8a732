"""The final scores of the standard game, the ranking, and the divisions that they earn (rules 2.1 to 2.5)."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules.core.board import ENCOUNTERS, FACTORY, LAKES, Hex, gates
from rules.core.factions import CLOCKWISE, Faction, clockwise_from
from rules.core.handicap import handicaps
from rules.core.position.limits import LARGE_GAME
from rules.core.position.state import Position

FOR_RANK = {1: 15, 2: 10, 3: 5}
FOR_MOST = 5
FOR_FACTORY = 5
FOR_RECRUIT = 3

_RATES = ((13, (5, 4, 3)), (7, (4, 3, 2)), (0, (3, 2, 1)))
"""From each popularity up: the coins for a star, for a territory and for two resources."""

_EXPLORER = Faction.POLANIA
_ENCOUNTER_BONUS = 3


@dataclass(frozen=True)
class Peacetime:
    """What a faction had as the standard game ended, beside what it takes to war."""

    score: int | None = None  # given by a table that has scored the game itself
    stars: int = 0
    structure_bonus: int = 0
    popularity: int = 0
    resources: int = 0
    recruits: int = 0
    workers: tuple[Hex, ...] = ()
    auction_price: int = 0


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
    auction_price: int = 0  # points off, so the total may be below 0

    @property
    def territories(self) -> int:
        return self.held + self.factory + self.flags

    @property
    def total(self) -> int:
        by_popularity = self.stars * self.per_star + self.territories * self.per_territory + self.pairs * self.per_pair
        return self.coins + self.structure_bonus + by_popularity + self.encounters - self.auction_price


class Bonus(StrEnum):
    """A reason for divisions in a deployment pool (rules 2.4 and 2.5, and the house rule `handicap`)."""

    PLACE = "place"
    POPULARITY = "popularity"
    RESOURCES = "resources"
    FACTORY = "factory"
    RECRUITS = "recruits"
    LAKES = "lakes"
    HANDICAP = "handicap"


@dataclass(frozen=True)
class Standing:
    """A faction's place and score, and the divisions that it takes to war."""

    faction: Faction
    rank: int  # from 1
    score: int
    land: tuple[Hex, ...]  # one division goes on each
    bonuses: tuple[tuple[Bonus, int], ...]  # these go to the deployment pool

    @property
    def pool(self) -> int:
        return sum(divisions for _, divisions in self.bonuses)

    @property
    def divisions(self) -> int:
        return self.pool + len(self.land)


def rates(popularity: int) -> tuple[int, int, int]:
    """Look up the coins for a star, for a territory and for two resources."""
    return next(found for least, found in _RATES if popularity >= least)


def scorecard(public: Position, faction: Faction, had: Peacetime, held: list[Hex]) -> Scorecard:
    own = public.factions[faction]
    per_star, per_territory, per_pair = rates(had.popularity)
    explores = faction is _EXPLORER and len(public.factions) >= LARGE_GAME
    return Scorecard(
        coins=own.coins,
        structure_bonus=had.structure_bonus,
        stars=had.stars,
        per_star=per_star,
        held=len(held),
        factory=2 * (FACTORY in held),
        flags=sum(flag in held and flag not in gates(faction, river_gate=False) for flag in own.flags),
        per_territory=per_territory,
        pairs=had.resources // 2,
        per_pair=per_pair,
        encounters=_ENCOUNTER_BONUS * len(ENCOUNTERS.intersection(held)) * explores,
        auction_price=had.auction_price,
    )


def standings(
    public: Position, peace: Mapping[Faction, Peacetime], held: Mapping[Faction, list[Hex]], *, handicap: bool
) -> tuple[Standing, ...]:
    """Score and rank the factions, first place first."""
    scores = {
        one: scorecard(public, one, had, held[one]).total if had.score is None else had.score
        for one, had in peace.items()
    }
    ranking = sorted(peace, key=lambda one: (scores[one], _tiebreak(public, one, peace[one], held[one])), reverse=True)
    turn_order = [faction for faction in clockwise_from(ranking[0]) if faction in peace]
    extra = handicaps(turn_order) if handicap else {}
    return tuple(
        Standing(
            faction,
            rank,
            scores[faction],
            land=tuple(place for place in held[faction] if place not in LAKES),
            bonuses=_bonuses(rank, peace[faction], held[faction], peace, extra.get(faction, 0)),
        )
        for rank, faction in enumerate(ranking, start=1)
    )


def _tiebreak(public: Position, faction: Faction, had: Peacetime, held: list[Hex]) -> tuple[int, ...]:
    """Between equal scores, the greater of these ranks first."""
    own = public.factions[faction]
    pieces = len(had.workers) + len(own.mechs) + len(own.structures)
    return pieces, own.power, had.popularity, had.resources, len(held), had.stars, -CLOCKWISE.index(faction)


def _bonuses(
    rank: int, had: Peacetime, held: list[Hex], peace: Mapping[Faction, Peacetime], handicap: int
) -> tuple[tuple[Bonus, int], ...]:
    bonuses = {
        Bonus.PLACE: FOR_RANK.get(rank, 0),
        Bonus.POPULARITY: FOR_MOST * all(had.popularity >= other.popularity for other in peace.values()),
        Bonus.RESOURCES: FOR_MOST * all(had.resources >= other.resources for other in peace.values()),
        Bonus.FACTORY: FOR_FACTORY * (FACTORY in held),
        Bonus.RECRUITS: FOR_RECRUIT * had.recruits,
        Bonus.LAKES: len(LAKES.intersection(held)),
        Bonus.HANDICAP: handicap,
    }
    return tuple((bonus, divisions) for bonus, divisions in bonuses.items() if divisions)
