"""The words for a game's house rules, and for the rulings that would surprise a Scythe player."""

from collections.abc import Iterator

from rules import Faction, HouseRules, PublicView
from rules.core.phrases import count
from rules.war.house_rules import PRESETS

MEANINGS = {
    "victory_points": "The points that win the war: 10 to 51, and 25 by default",
    "surrender": "What makes a faction surrender: any gate lost (default), all gates, a siege, or nothing",
    "grace_rounds": "The first rounds, in which nobody is made to surrender: 0 to 10, and 1 by default",
    "round_limit": "The round after which most points wins: up to 200, and 0 (none) by default",
    "river_gate": "Whether C7, across a river, is a gate of Rusviet (by default it is)",
    "war_chest": "The coins taken to war: the final score (default), or only the coins in hand",
    "stacked_attrition": "Whether an attacker that loses a round suffers attrition too (by default it does)",
    "relentless": "Whether Rusviet may repeat an action (by default it may not)",
    "gain_coins": "Whether the Move action may take coins in place of moving (by default it may not)",
    "airships": "Whether the game has airships (by default it does)",
    "airship_range": "The steps that an airship flies: 1 to 3, and 2 by default",
    "co_winner": "Whether the standard game's winner is named co-winner (by default it is not)",
}
_SURRENDER = {
    "any": "A faction surrenders to an enemy that ends a turn on any of its gates",
    "all": "A faction surrenders to an enemy that ends a turn on all of its gates",
    "siege": "A faction surrenders if it ends its own turn with an enemy on one of its gates",
}


def preset_name(rules: HouseRules) -> str:
    return next((name for name, preset in PRESETS.items() if preset == rules), "custom")


def house_rules(rules: HouseRules) -> str:
    """All twelve, as a list under a heading. The empty line keeps what follows out of the list."""
    return "\n".join([f"**House rules: {preset_name(rules)}**", *(f"- {line}" for line in _lines(rules)), ""])


def _lines(rules: HouseRules) -> Iterator[str]:
    limit = f"After round {rules.round_limit}, most points wins." if rules.round_limit else "There is no round limit."
    yield f"{rules.victory_points} points at the end of your turn win. {limit}"
    if rules.surrender == "off":
        yield "Nobody surrenders."
    else:
        yield f"{_SURRENDER[rules.surrender]}, from round {rules.grace_rounds + 1} on."
    yield f"C7 is {'' if rules.river_gate else 'not '}a gate of Rusviet."
    yield f"The war chest is {'the final score' if rules.war_chest == 'score' else 'the coins in hand before scoring'}."
    rounds = "every round" if rules.stacked_attrition else "every round that it wins"
    yield f"An attacker loses 1 division to attrition in {rounds}."
    yield f"Airships fly {count(rules.airship_range, 'step')}." if rules.airships else "There are no airships."
    if rules.relentless:
        yield "Rusviet may repeat an action."
    if rules.gain_coins:
        yield "The Move action may take coins in place of moving."
    if rules.co_winner:
        yield "The standard game's winner is named co-winner."


def surprises(public: PublicView) -> str:
    rulings = [
        "You Bolster, Move or Produce, but never the same twice running, or you pass. Bolster gives double power.",
        "Faction abilities, recruits, the armory, mill and monument do nothing. Mech abilities, the mine, and upgrades "
        "to Move and Bolster carry over.",
        "Your gates are the land next to your base.",
        "Divisions leave a territory only if a division or your structure stays. A mech is no garrison.",
        "A battle runs for many rounds, and only the attacker can retreat. The attacker wins a tie only with a mech.",
        "A beaten mech is destroyed for good." + (" Seaworthy does not save it." * (Faction.NORDIC in public.armies)),
    ]
    return "\n".join(["**If you know Scythe**", *(f"- {ruling}" for ruling in rulings)])
