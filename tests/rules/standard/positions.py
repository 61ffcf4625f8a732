"""Random files of the first half: crowded positions in which much can happen within a few turns."""

from dataclasses import replace

from rules import Faction, PositionError, begin_standard
from rules.core import board
from rules.core.factions import ABILITIES, Penalty, Structure
from rules.files.standard.model import StandardFile
from rules.files.tables import read_table
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS, MATS
from rules.standard.terms import BottomAction, Currency, MatName, Resource, Slot
from rules.standard.winning import objectives

LAND = sorted(board.LAND)
RARE_FIRST = (16, 18, 19, 9, 13, 5, 17, 23, 20, 2, 1, 3, 4, 10, 11, 8, 7, 22, 21, 14, 15, 12)


def standard_file(found):
    return read_table(StandardFile, {"start": "standard", **found})


def _some(random, items, sizes):
    return random.sample(list(items), min(len(items), random.choice(sizes)))


def _homeland(random, free):
    """Take some territories that lie together, or some of one kind."""
    kinds = [
        *map(board.territories_of, board.Terrain),
        board.TUNNELS,
        *(board.NEIGHBOURS[at] for at in ("E4", "D5", "E3")),
    ]
    group = random.choice([*kinds, *[board.NEIGHBOURS[random.choice(LAND)] | {board.FACTORY}] * 6])
    own = [at for at in free if at in group][:6] or free[:3]
    free[:] = [at for at in free if at not in own]
    return own


def _entry(random, faction, mat, own, lakes):
    mechs = random.choices(own, k=random.choice((0, 1, 2, 3, 3, 4)))
    if mechs and lakes and random.random() < 0.3:
        mechs[0] = lakes.pop()
    upgrades = _some(random, Slot, (0, 0, 1, 3, 5, 6))
    discounts = [one.bottom for one in MATS[mat].columns for _ in range(one.cost - one.min_cost)]
    lowered = random.sample(discounts, len(upgrades))
    recruits = _some(random, BottomAction, (0, 1, 2, 3, 4))
    workers = [*own, *random.choices([*own, *mechs, "home"], k=8)][: random.choice((2, 3, 4, 5, 6, 7, 8))]
    return {
        "mat": mat,
        "coins": random.choice((0, 2, 5, 9, 20)),
        "power": random.choice((0, 0, 3, 7, 9, 14, 15)),
        "popularity": random.choice((0, 3, 7, 13, 17)),
        "cards": random.choice((0, 1, 3, 4, 8)),
        "character": random.choice([*own, *mechs, "home"]),
        "workers": workers,
        "mechs": mechs,
        "abilities": random.sample(ABILITIES[faction], len(mechs)),
        "structures": dict(zip(_some(random, Structure, (0, 1, 3, 4)), random.sample(own, len(own)), strict=False)),
        "upgrades": upgrades,
        "discounts": {action: lowered.count(action) for action in set(lowered)},
        "recruits": recruits,
        "bonuses": random.sample(list(Currency), len(recruits)),
        "stars": ["combat"] * random.choice((0, 1, 1, 2)) + _some(random, ("power", "popularity"), (0, 0, 1, 2)),
    }


def _tokens(random, entries):
    places = random.sample(sorted(board.TERRAIN), 8)
    if togawa := entries.get(Faction.TOGAWA):
        traps = list(zip(places[:4], _some(random, Penalty, (0, 2, 3, 4)), strict=False))
        togawa |= {"traps": dict(traps[1:]), "sprung": dict(traps[:1])}
    if albion := entries.get(Faction.ALBION):
        albion["flags"] = places[4 : 4 + random.randint(0, 4)]


def _draw(random, size):
    free, lakes = random.sample(LAND, len(LAND)), random.sample(sorted(board.LAKES), len(board.LAKES))
    mats, cards = random.sample(list(MatName), size), random.sample(list(FACTORY_CARDS), size)
    entries, resources = {}, {}
    for faction, mat, card in zip(random.sample(list(Faction), size), mats, cards, strict=True):
        own = _homeland(random, free)
        entries[faction] = entry = _entry(random, faction, mat, own, lakes)
        if random.random() < 0.5:
            entry["factory_card"] = card
        for place in _some(random, sorted({*own, *entry["mechs"]}), (0, 2, 4)):
            resources[place] = {kind: random.choice((1, 2, 4)) for kind in _some(random, Resource, (1, 2, 4))}
    _tokens(random, entries)
    house_rules = {"airships": random.random() < 0.8, "war_chest": random.choice(("score", "coins"))}
    found = {"seed": random.getrandbits(32), "factions": entries, "resources": resources, "house_rules": house_rules}
    return found | {"turn": random.choice(list(entries))}


def _with_objectives_that_hold(found, public, seen):
    """Chance alone would seldom deal a faction an objective that it can reveal."""
    deck = sorted(RARE_FIRST, key=lambda card: seen["objective", card])
    for faction, entry in found["factions"].items():
        held = next((card for card in deck if objectives.holds(replace(public, turn=faction), faction, card)), None)
        if held:
            deck.remove(held)
        entry["objectives"] = [held or "secret", 6 if faction is public.turn else "secret"]


def random_file(random, size, seen):
    """`seen` counts what earlier games have reached, and the cards that they have missed come first."""
    while True:
        found = _draw(random, size)
        found["encounter_deck"] = sorted(
            ENCOUNTER_CARDS, key=lambda card: min(seen["option", card, n] for n in (1, 2, 3))
        )
        try:
            _with_objectives_that_hold(found, begin_standard(standard_file(found)).state.public, seen)
        except PositionError:  # too many stars or cards
            continue
        return standard_file(found)
