"""Random positions, more crowded and odd than a real game leaves, so that rules meet."""

from rules import HouseRules
from rules.core import board
from rules.core.factions import ABILITIES, FLAG_BEARER, TRAPPER, Action, Faction, Penalty, Structure, Upgrade
from rules.files.model import war_file_from
from rules.files.quick_start import quick_start

TERRITORIES = sorted(board.TERRAIN)


def random_house_rules(random):
    return HouseRules(
        victory_points=random.choice((10, 25, 51, 51, 51)),
        surrender=random.choice(("any", "all", "siege", "off")),
        grace_rounds=random.choice((0, 1, 2, 10)),
        round_limit=random.choice((0, 0, 2, 4)),
        river_gate=random.random() < 0.5,
        war_chest=random.choice(("score", "coins")),
        stacked_attrition=random.random() < 0.5,
        relentless=random.random() < 0.5,
        gain_coins=random.random() < 0.5,
        airships=random.random() < 0.85,
        airship_range=random.randint(1, 3),
        co_winner=random.random() < 0.5,
        target_per_faction=random.choice((0, 0, 1, 5)),
        target_falls_after=random.choice((0, 0, 1, 3)),
        handicap=random.random() < 0.5,
    )


def some(random, items, most):
    return random.sample(tuple(items), random.randint(0, min(most, len(items))))


def _pieces(random, faction, own, plots):
    """What both kinds of start have. Structures and tokens lie anywhere, under enemies too."""
    stands = [*own, "home"]
    return {
        "coins": random.choice((0, 3, 12, 40)),
        "power": random.randint(0, 16),
        "cards": random.randint(0, 6),
        "upgrades": some(random, Upgrade, 4),
        "character": random.choice(stands),
        "mechs": random.choices(stands, k=random.randint(0, 4)),
        "airship": random.choice(("E4", "E4", "E5", "D5", *stands[-2:])),
        "structures": {structure: plots.pop() for structure in some(random, Structure, 4)},
        **_tokens(random, faction),
    }


def _tokens(random, faction):
    if faction is FLAG_BEARER:
        return {"flags": some(random, TERRITORIES[:14], 4)}
    if faction is not TRAPPER:
        return {}
    places = random.sample(TERRITORIES[14:], 4)
    traps = list(zip(places, random.sample(tuple(Penalty), 4), strict=True))
    return {"traps": dict(traps[1:]), "sprung": dict(traps[:1])}


def _at_war(random, faction, entry, own, house_rules):
    room = {place: 5 * entry["mechs"].count(place) if place in board.LAKES else 7 for place in own}
    divisions = {place: random.randint(0, most) for place, most in room.items()}
    aboard = random.randint(0, 10) if house_rules.airships and entry["airship"] != "home" else 0
    return entry | {
        "abilities": random.sample(ABILITIES[faction], random.choice((0, 2, 4, 4, 4))),
        "divisions": divisions,
        "aboard": aboard,
        "recruitment_pool": random.choice((0, 3, None, None)),
        "last_action": random.choice((None, None, *Action)),
    }


def _at_peace(random, faction, entry, own, house_rules):
    return entry | {
        "abilities": random.sample(ABILITIES[faction], len(entry["mechs"])),
        "workers": some(random, own, 8),
        "stars": random.randint(0, 6),
        "popularity": random.randint(0, 18),
        "resources": random.randint(0, 5),
        "recruits": random.randint(0, 4),
    }


def crowded(random, factions, house_rules, start):
    """Each faction stands on territories from all over the board, lakes and others' gates among them."""
    places, plots = random.sample(TERRITORIES, len(TERRITORIES)), random.sample(sorted(board.LAND), len(board.LAND))
    finish = _at_war if start == "war" else _at_peace
    entries = {}
    for index, faction in enumerate(factions):
        own = places[index :: len(factions)][: random.choice((2, 6, 12))]
        entries[faction] = finish(random, faction, _pieces(random, faction, own, plots), own, house_rules)
    turn = random.choice(factions) if start == "war" else None
    return war_file_from({"start": start, "turn": turn, "house_rules": house_rules.model_dump(), "factions": entries})


def random_war_file(random, size, start):
    factions, house_rules = random.sample(tuple(Faction), size), random_house_rules(random)
    if start == "quick":
        war = quick_start(factions, house_rules, random.getrandbits(32))
    else:
        war = crowded(random, factions, house_rules, start)
    return war.model_copy(update={"seed": random.getrandbits(128)})
