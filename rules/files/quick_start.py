"""Deal a plausible end of a standard game, for a table that wants only the war."""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from enum import StrEnum
from functools import cache
from random import Random
from typing import Any, TypeAlias

from rules.core import board
from rules.core.board import BASE, FACTORY, LAKES, NEIGHBOURS, OVERLAND, POINTS, TERRITORIES, TUNNELS, Hex
from rules.core.factions import (
    ABILITIES,
    CLOCKWISE,
    FLAG_BEARER,
    TRAPPER,
    Ability,
    Faction,
    Penalty,
    Structure,
    Upgrade,
    clockwise_from,
)
from rules.core.house_rules import HouseRules
from rules.core.position.limits import MAX_TOKENS
from rules.core.scoring import FOR_FACTORY, FOR_MOST, FOR_RANK, FOR_RECRUIT
from rules.files.model import FactionEntry, WarFile, war_file_from
from rules.files.position import scorecards

# Where the factions' pieces stand as the standard game ends.

Entry: TypeAlias = dict[str, Any]
"""A faction's table in a war file."""

WORKERS = 8
_EXPEDITION = 0.25  # the chance that a faction's next territory is a tunnel or the Factory, not one beside its own


def settle(
    factions: list[Faction], allowed: Callable[[Faction, list[Hex]], Set[Hex]], random: Random
) -> dict[Faction, list[Hex]]:
    """Spread the factions from their bases in turns, off each other's gates. `allowed` lists what may join a land."""
    lands = {faction: sorted(OVERLAND[BASE[faction]]) for faction in factions}
    gates = {faction: set(board.gates(faction, river_gate=True)) for faction in factions}
    for faction in factions * WORKERS:
        land = lands[faction]
        if len(land) >= WORKERS or not (fitting := allowed(faction, land)):
            continue
        free = fitting - LAKES.union(*lands.values(), *(gates[other] for other in factions if other is not faction))
        near = sorted(free & {place for own in land for place in NEIGHBOURS[own]})
        far = sorted(free & (TUNNELS | {FACTORY}))
        away = far and len(land) > 3 and (not near or random.random() < _EXPEDITION)
        if options := far if away else near:
            land.append(FACTORY if FACTORY in options else random.choice(options))
    return lands


def pieces(faction: Faction, land: list[Hex], abilities: Sequence[Ability], structures: int, random: Random) -> Entry:
    """Place workers on the land, structures near home, and a mech for each ability further out."""
    built = random.sample(tuple(Structure), min(len(land), structures))
    return {
        "abilities": list(abilities),
        "character": land[-1],
        "mechs": random.choices(land[len(land) // 2 :], k=len(abilities)),
        "airship": random.choice(land),
        "workers": land + random.choices(land, k=random.randint(0, WORKERS - len(land))),
        "structures": dict(zip(built, land, strict=False)),
        **_tokens(faction, land[2:], random),
    }


def _tokens(faction: Faction, abroad: list[Hex], random: Random) -> Entry:
    places = random.sample(abroad, min(len(abroad), random.randint(2, MAX_TOKENS)))
    if faction is TRAPPER:
        return {"traps": dict(zip(places, random.sample(tuple(Penalty), len(places)), strict=True))}
    return {"flags": places} if faction is FLAG_BEARER else {}


# The even deal: a close finish, in which the other bonuses of rule 2.4 make up for the winner's.

_EDGE_DIVISIONS, _EDGE_POWER, _EDGE_CARDS = 5, 2, 0.8  # for a whole edge
_OPEN_EDGE = 0.4  # with no round limit
_REACHED_LIMIT = 20  # few wars last to a later one
_RECRUITS = 4
_LAST_OF_ABILITIES = {Ability.PEOPLES_ARMY, Ability.CAMARADERIE, Ability.RONIN, Ability.SUITON}
_LEADS = {"popularity": (7, 12), "resources": (1, 7)}  # within one row of the scoring table


def even_scores(factions: int, random: Random) -> list[int]:
    best = random.randint(54, 66) - factions
    return [best - rank for rank in range(factions)]


def _even_entries(factions: list[Faction], house_rules: HouseRules, random: Random) -> dict[Faction, Entry]:
    """Deal each faction as many mechs and structures and the same upgrades, ranked in turn order from the first."""
    ranked = [faction for faction in clockwise_from(factions[0]) if faction in factions]
    lands, edges = _lands(ranked, random), _edges(ranked, house_rules)
    mechs, structures = random.choice((3, 4, 4)), random.randint(1, 3)
    upgrades = random.sample(tuple(Upgrade), random.randint(1, 3))
    power, cards = random.randint(5, 10), random.randint(2, 3)
    found = {
        faction: pieces(faction, lands[faction], _abilities(faction, mechs, random), structures, random)
        | {
            "coins": random.randint(1, 6),
            "stars": random.randint(4, 5) if rank else 6,
            "structure_bonus": random.choice((0, 2, 2, 4)),
            "power": power + round(_EDGE_POWER * edges[faction] + random.uniform(-1, 1)),
            "cards": cards + round(_EDGE_CARDS * edges[faction] + random.uniform(-0.5, 0.5)),
            "upgrades": upgrades,
        }
        for rank, faction in enumerate(ranked)
    }
    _level_pools(found, edges, random)
    return found


def _edges(ranked: list[Faction], house_rules: HouseRules) -> dict[Faction, float]:
    """Weigh how much each faction is owed for moving early, from at most 1 for the first to -1 for the last.

    A later faction strikes at those who have just moved, and the last has the last word at a round limit.
    Between two factions, reaching the free land first is worth as much. The house rule `handicap` sees to it
    in place of the deal.
    """
    limited = 0 < house_rules.round_limit <= _REACHED_LIMIT
    most = (1 if limited else _OPEN_EDGE) * (len(ranked) > 2 and not house_rules.handicap)
    return {faction: most * (1 - 2 * place / (len(ranked) - 1)) for place, faction in enumerate(ranked)}


def _lands(ranked: list[Faction], random: Random) -> dict[Faction, list[Hex]]:
    """Deal territories until nobody is hemmed in. The Factory would be too much for the first two, or the last."""
    wanted = random.randint(0, 1) + (8 if len(ranked) <= 3 else 7 if len(ranked) <= 5 else 5)

    def allowed(faction: Faction, land: list[Hex]) -> Set[Hex]:
        return _worth_at_most(wanted - _points(land)) - (set() if faction in ranked[2:-1] else {FACTORY})

    while True:
        lands = settle(ranked, allowed, random)
        if min(map(_points, lands.values())) >= wanted - 1:
            return lands


@cache
def _worth_at_most(points: int) -> frozenset[Hex]:
    return frozenset(place for place in TERRITORIES if POINTS[place] <= points)


def _points(land: list[Hex]) -> int:
    return sum(map(POINTS.__getitem__, land))


def _abilities(faction: Faction, mechs: int, random: Random) -> list[Ability]:
    """Choose a faction's abilities. One that lacks a mech lacks one that it can best do without, never speed."""
    shuffled = random.sample(ABILITIES[faction], len(ABILITIES[faction]))
    return sorted(shuffled, key=lambda one: (one is not Ability.SPEED, one in _LAST_OF_ABILITIES))[:mechs]


def _level_pools(ranked: Mapping[Faction, Entry], edges: Mapping[Faction, float], random: Random) -> None:
    """Even out the deployment pools with the leads in popularity and resources, and then with recruits."""
    pools = {
        faction: FOR_RANK.get(rank, 0)
        + FOR_FACTORY * (FACTORY in entry["workers"])
        - round(_EDGE_DIVISIONS * edges[faction])
        for rank, (faction, entry) in enumerate(ranked.items(), start=1)
    }
    for key, (least, most) in _LEADS.items():
        leader, lead = min(reversed(pools), key=pools.__getitem__), random.randint(most - 2, most)
        pools[leader] += FOR_MOST
        for faction, entry in ranked.items():
            entry[key] = lead if faction is leader else random.randint(least, lead - 1)
    fullest = min(pools.values()) + _RECRUITS * FOR_RECRUIT
    level = random.randint(min(fullest, max(pools.values())), fullest)
    for faction, entry in ranked.items():
        entry["recruits"] = max(0, round((level - pools[faction]) / FOR_RECRUIT))


# The historical deal: the factions finish as far apart as at real tables, and the winner has its head start.

_SCORES = (63, 51, 42, 37, 33, 30, 27)
"""By rank. The first three are the medians of 161 real three-player games, and the rest continue their curve."""

_STARS = (6, 5, 4, 4, 3, 3, 3)  # the sixth star is what ended the game
_TABLE_SPREAD = 0.1  # of a score: some games are richer than others
_OWN_SPREAD = 0.07


def historical_scores(factions: int, random: Random) -> list[int]:
    riches = random.gauss(1, _TABLE_SPREAD)
    return [round(score * riches * random.gauss(1, _OWN_SPREAD)) for score in _SCORES[:factions]]


def _historical_entries(ranked: list[Faction], random: Random) -> dict[Faction, Entry]:
    most = 8 if len(ranked) <= 3 else 7 if len(ranked) <= 5 else 6
    wanted = {faction: most - random.randint(0, 1) - min(rank, 2) for rank, faction in enumerate(ranked)}
    lands = settle(ranked, lambda faction, land: TERRITORIES if len(land) < wanted[faction] else set(), random)
    return {faction: _entry(faction, _STARS[rank], lands[faction], random) for rank, faction in enumerate(ranked)}


def _entry(faction: Faction, stars: int, land: list[Hex], random: Random) -> Entry:
    abilities = random.sample(ABILITIES[faction], random.choice((3, 4, 4) if stars > 4 else (2, 3, 4)))
    return pieces(faction, land, abilities, random.randint(1, stars - 2), random) | {
        "coins": 1,
        "stars": stars,
        "structure_bonus": random.choice((0, 2, 2, 4)),
        "popularity": random.randint(stars, stars + 7),
        "resources": random.randint(0, 6),
        "recruits": random.randint(stars // 3, 4),
        "power": random.randint(2, 12),
        "cards": random.randint(1, 4),
        "upgrades": random.sample(tuple(Upgrade), random.randint(0, 3)),
    }


class Deal(StrEnum):
    """How far apart the factions finished the standard game."""

    EVEN = "even"
    HISTORICAL = "historical"


def quick_start(
    factions: Collection[Faction],
    house_rules: HouseRules,
    seed: int,
    deal: Deal = Deal.EVEN,
    first: Faction | None = None,
) -> WarFile:
    """Deal a finished game for the referee to score. Hands are counts, and the file's seed is left to the caller.

    `first` wins that game, and so begins the war. By default that is drawn.
    """
    random = Random(f"quick start {seed}")
    ranked = [faction for faction in CLOCKWISE if faction in factions]
    random.shuffle(ranked)
    ranked.sort(key=lambda faction: faction is not first)
    if deal == Deal.EVEN:
        entries, wanted = _even_entries(ranked, house_rules, random), even_scores(len(ranked), random)
    else:
        entries, wanted = _historical_entries(ranked, random), historical_scores(len(ranked), random)
    war = war_file_from({"dealt": True, "house_rules": house_rules.model_dump(), "factions": entries})
    return war.model_copy(update={"factions": _paid(war, wanted)})


def _paid(war: WarFile, wanted: list[int]) -> dict[Faction, FactionEntry]:
    """Add the coins that bring each score up to the one wanted for its rank, and above the next rank's."""
    scores, paid, beaten = scorecards(war), dict(war.factions), 0
    for (faction, entry), score in reversed(list(zip(war.factions.items(), wanted, strict=True))):
        beaten = max(score, scores[faction].total, beaten + 1)
        paid[faction] = entry.model_copy(update={"coins": entry.coins + beaten - scores[faction].total})
    return paid
