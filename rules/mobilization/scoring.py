"""Rules 2.1 and 2.2: the final scores of the standard game, and the ranking."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.board import ENCOUNTERS, FACTORY, TERRAIN, Hex
from rules.factions import CLOCKWISE, Faction
from rules.limits import LARGE_GAME
from rules.state import PublicView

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


def holdings(public: PublicView, peace: Mapping[Faction, Peacetime]) -> dict[Faction, list[Hex]]:
    """Who holds what: a character, mech or worker before a structure, and a structure before an armed trap."""
    holders = {place: faction for faction, army in public.armies.items() for place in army.traps}
    holders |= public.control
    holders |= {place: faction for faction, had in peace.items() for place in had.workers if place in TERRAIN}
    return {faction: sorted(place for place in holders if holders[place] is faction) for faction in public.armies}


def final_score(public: PublicView, faction: Faction, had: Peacetime, held: list[Hex]) -> int:
    if had.score is not None:
        return had.score
    army = public.armies[faction]
    per_star, per_territory, per_pair = next(rates for least, rates in _RATES if had.popularity >= least)
    flags = sum(flag in held and flag not in public.gates(faction) for flag in army.flags)
    territories = len(held) + 2 * (FACTORY in held) + flags
    score = had.stars * per_star + territories * per_territory + had.resources // 2 * per_pair
    if faction is _EXPLORER and len(public.armies) >= LARGE_GAME:
        score += _ENCOUNTER_BONUS * len(ENCOUNTERS.intersection(held))
    return army.coins + had.structure_bonus + score


def tiebreak(public: PublicView, faction: Faction, had: Peacetime, held: list[Hex]) -> tuple[int, ...]:
    """Between equal scores, the greater of these ranks first."""
    army = public.armies[faction]
    pieces = len(had.workers) + len(army.mechs) + len(army.structures)
    return pieces, army.power, had.popularity, had.resources, len(held), had.stars, -CLOCKWISE.index(faction)
