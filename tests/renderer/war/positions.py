"""Positions to draw."""

from dataclasses import replace
from random import Random

import rules
from bot.bench.random_play.war import random_order
from rules import Faction, HouseRules
from rules.core.factions import Structure
from rules.files.quick_start import quick_start
from rules.war.state import Army, Phase, PublicView, Truce

SKIRMISH = """
start = "war"
seed = 1

[factions.rusviet]
coins = 20
power = 5
cards = [2, 5]
divisions = { D7 = 1, E7 = 2, E4 = 12 }
mechs = ["E4"]
airship = "E7"
structures = { mill = "D7" }

[factions.togawa]
cards = [3]
divisions = { G7 = 1, H7 = 1, G6 = 4 }
traps = { G6 = "power" }

[factions.crimea]
divisions = { H4 = 1, I4 = 1 }

[factions.albion]
divisions = { B2 = 1, B3 = 1 }
"""


def begin(war_file):
    return rules.begin(rules.read_war_file(war_file)).state


def mobilized(factions, seed=1, **house_rules):
    war = quick_start(factions, HouseRules(**house_rules), seed)
    return rules.begin(war.model_copy(update={"seed": seed})).state


def random_war(state, seed=1):
    """Each position of a war played at random."""
    random = Random(seed)
    yield state.public
    while state.public.phase is not Phase.OVER:
        state = rules.apply(state, random_order(state, random)).state
        yield state.public


def crowded(place, defender=Faction.SAXONY, attacker=Faction.POLANIA):
    """Everything that can be on one territory."""
    armies = {faction: Army(airship=place, aboard=10) for faction in Faction}
    for faction in (defender, attacker):
        armies[faction] = replace(armies[faction], divisions={place: 188}, mechs=(place,) * 4, character=place)
    truces = (Truce((Faction.NORDIC, Faction.RUSVIET), {place: 5}),)
    public = PublicView(HouseRules(), armies, tuple(Faction), attacker, truces=truces)
    return public.with_army(Faction.TOGAWA, traps=(place,)).with_army(defender, structures={Structure.MILL: place})
