"""Random overrides, most of them near the pieces and the battle, where they can do the most harm."""

from rules import Faction, HouseRules
from rules.core.board import COORDINATES
from rules.core.factions import ABILITIES, TRAPPER, Action, Penalty, Structure, Upgrade
from rules.war.overrides.kinds import KEYS

RULES = {"surrender": ("any", "all", "siege", "off"), "war_chest": ("score", "coins"), "victory_points": (10, 25, 60)}
VERBS = {"set": 40, "turn": 2, "rule": 4, "truce": 2, "skip": 1, "cancel": 2, "remove": 0.5, "shuffle": 1}


def random_override(public, random, *, ending=0.002):
    """The text of an override. About a third are refused."""
    sides = public.battle.sides if public.battle else (public.turn,)
    faction = random.choice([*sides, *sides, *public.armies, random.choice(list(Faction))])
    ways = [place for one in (public.move.arrivals if public.move else ()) for place in (one.origin, one.territory)]
    near = [
        *ways,
        *ways,
        *public.contested,
        *public.gates(public.turn),
        *sorted(public.control, key=lambda at: (public.control[at] is not public.turn, at))[:4],
        "home",
    ]

    def place():
        return random.choice(near if random.random() < 0.8 else list(COORDINATES))

    def some(pool, most):
        return " ".join(map(str, random.sample(list(pool), random.randint(0, most)))) or "none"

    def number():
        return random.choice((0, 0, 1, 2, 5, 6, 10, 16, 40, 101))

    values = {
        "divisions": lambda: f"{place()}={number()}",
        "mechs": lambda: " ".join(place() for _ in range(random.randint(0, 4))) or "none",
        "character": place,
        "airship": lambda: random.choice((place(), "none")),
        "structures": lambda: f"{random.choice(list(Structure))}={random.choice((place(), 'none'))}",
        "flags": place,
        "traps": lambda: f"{place()}={random.choice((*Penalty, 'none'))}",
        "sprung": lambda: f"{place()}={random.choice((*Penalty, 'none'))}",
        "hand": lambda: some((2, 2, 3, 4, 5, 5, 5, 5), 6),
        "upgrades": lambda: some(Upgrade, 4),
        "abilities": lambda: some(ABILITIES[faction], 4),
        "last_action": lambda: some(Action, 1),
    }
    key = random.choice((*KEYS, *["divisions"] * 6, *["mechs", "character"] * 2))
    if key in ("traps", "sprung") and TRAPPER in public.armies:  # nobody else's would ever be made
        faction = TRAPPER
    rule = random.choice(list(HouseRules.model_fields))
    usual = ("true", "false") if HouseRules.model_fields[rule].annotation is bool else (1, 2, 3)
    other = random.choice(list(public.armies))
    if random.random() < ending:
        return random.choice(("abort", "declare draw", f"declare {faction}"))
    (verb,) = random.choices(list(VERBS), VERBS.values())
    details = {
        "set": f"{faction} {key} {values.get(key, number)()}",
        "turn": f"{other} round {random.randint(1, 12)}",
        "rule": f"{rule} {random.choice(RULES.get(rule, usual))}",
        "truce": f"{faction} {other} {random.choice((f'{place()} rounds 1', 'none'))}",
        "cancel": random.choice(("", place())),
        "remove": other,
        "shuffle": random.getrandbits(128),
    }
    return f"{verb} {details.get(verb, '')}"
