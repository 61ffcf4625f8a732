"""The even deal: a close finish, in which the other bonuses of rule 2.4 make up for the winner's."""

from collections.abc import Mapping
from random import Random

from rules.core.board import FACTORY, POINTS, Hex
from rules.core.factions import ABILITIES, Ability, Faction, Upgrade, clockwise_from
from rules.core.scoring import FOR_FACTORY, FOR_MOST, FOR_RANK, FOR_RECRUIT
from rules.files.quick_start.pieces import Entry, pieces, settle
from rules.war.house_rules import HouseRules

_EDGE_DIVISIONS, _EDGE_POWER, _EDGE_CARDS = 5, 2, 0.8  # for a whole edge
_OPEN_EDGE = 0.4  # with no round limit
_REACHED_LIMIT = 20  # few wars last to a later one
_RECRUITS = 4
_LAST_OF_ABILITIES = {Ability.PEOPLES_ARMY, Ability.CAMARADERIE, Ability.RONIN, Ability.SUITON}
_LEADS = {"popularity": (7, 12), "resources": (1, 7)}  # within one row of the scoring table


def scores(factions: int, random: Random) -> list[int]:
    best = random.randint(54, 66) - factions
    return [best - rank for rank in range(factions)]


def entries(factions: list[Faction], house_rules: HouseRules, random: Random) -> dict[Faction, Entry]:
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
    Between two factions, reaching the free land first is worth as much.
    """
    limited = 0 < house_rules.round_limit <= _REACHED_LIMIT
    most = (1 if limited else _OPEN_EDGE) * (len(ranked) > 2)
    return {faction: most * (1 - 2 * place / (len(ranked) - 1)) for place, faction in enumerate(ranked)}


def _lands(ranked: list[Faction], random: Random) -> dict[Faction, list[Hex]]:
    """Deal territories until nobody is hemmed in. The Factory would be too much for the first two, or the last."""
    wanted = random.randint(0, 1) + (8 if len(ranked) <= 3 else 7 if len(ranked) <= 5 else 5)

    def fits(faction: Faction, land: list[Hex]) -> bool:
        return _points(land) <= wanted and (FACTORY not in land or faction in ranked[2:-1])

    while True:
        lands = settle(ranked, fits, random)
        if min(map(_points, lands.values())) >= wanted - 1:
            return lands


def _points(land: list[Hex]) -> int:
    return sum(POINTS[place] for place in land)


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
