"""The war's glossary: the entries of glossary.toml by a game's house rules, its factions, and each house rule."""

import re
from collections.abc import Iterator

from bot.chat.commands.rulebook.passages import rows_about
from bot.chat.lobby.wording import MEANINGS, PRESET_MEANINGS, house_rules, surrender_sentence, winning_sentences
from bot.chat.words.glossary import (
    Effect,
    Entry,
    GameFacts,
    Glossary,
    ability_entry,
    faction_phrases,
    factions_entry,
    mech_ability_lines,
    read_entries,
)
from bot.chat.words.seats import MARKS
from rules.core.board import BASE, TUNNELS, gates
from rules.core.factions import Ability, Faction
from rules.core.house_rules import PRESETS, SMALL_TABLE
from rules.core.phrases import count, series
from rules.standard.components import FACTION_ABILITY
from rules.standard.components.phrases import ability_effect
from rules.standard.terms import FactionAbility
from rules.war.engine import WAR
from rules.war.state import PublicView

_IN_THE_WAR = {
    Ability.ARTILLERY: "as a battle opens, may pay 1 power: the enemy loses 2",
    Ability.CAMARADERIE: "does nothing in the war",
    Ability.DISARM: "as a battle opens on a tunnel or your mine, the enemy loses 2 power",
    Ability.PEOPLES_ARMY: "does nothing in the war",
    Ability.RALLY: "step to any of your flags",
    Ability.RONIN: "gain 2 power as a battle opens, if that unit is your only one in it",
    Ability.SCOUT: "as a battle opens, take 1 of the enemy’s cards",
    Ability.SEAWORTHY: "step onto lakes",
    Ability.TOKA: "once a turn, one of them crosses a river",
}
"""The mech abilities that work or read otherwise than in the first half (rules 4.7 and 6.2)."""
_ABILITY_RULES = ("4.7", "6.2")
_HOUSE_RULES = "10"


def _entries(facts: GameFacts) -> Iterator[Entry]:
    def effect(ability: Ability, faction: Faction) -> str:
        return _IN_THE_WAR.get(ability) or ability_effect(ability, faction, len(facts.factions))

    written = read_entries(__package__, _blanks(facts))
    yield from written
    yield factions_entry(facts)
    yield from (_faction(faction, facts, effect) for faction in Faction)
    yield from (ability_entry(ability, effect, _ABILITY_RULES) for ability in Ability)
    taken = {f"{entry.key}{plural}" for entry in written for plural in ("", "s")}
    yield from (_house_rule(name, facts, ambiguous=name in taken) for name in MEANINGS)
    yield from map(_preset, PRESETS)


def _blanks(facts: GameFacts) -> dict[str, object]:
    rules, factions = facts.house_rules, facts.factions
    at_war = facts.public if isinstance(facts.public, PublicView) else None
    target = at_war.target if at_war else rules.target(len(factions) or SMALL_TABLE)
    fallen = f" In this round it takes {target}." if at_war and target < rules.target(len(factions)) else ""
    off, rounds = (
        rules.surrender == "off",
        "in every round" if rules.stacked_attrition else "in each round that it wins",
    )
    heir = "An enemy on one of your gates takes your army, as in a surrender. Otherwise nobody gains by it."
    listed = (f"{one.label} {series(gates(one, river_gate=rules.river_gate))}" for one in factions)
    flying = f"It flies up to {count(rules.airship_range, 'step')}."
    return {
        "target": target,
        "winning": winning_sentences(rules, len(factions)) + fallen,
        "surrendering": surrender_sentence(rules),
        "guard_gates": "" if off else "Guard your **gates,** the land next to your base, or you can be knocked out.",
        "gates": f"-# {' · '.join(listed)}" if factions else "",
        "heir": "Your army leaves the board, and nobody gains by it." if off else heir,
        "relentless": "In this game Rusviet may repeat one." if rules.relentless else "",
        "gain_coins": "In this game Move may take 1 coin (2 upgraded) in place of moving." if rules.gain_coins else "",
        "flying": flying if rules.airships else "**This game has none.**",
        "attrition": f"The attacker loses 1 division to attrition {rounds}, on top of any other loss.",
        "war_chest": "as many as your score in Scythe" if rules.war_chest == "score" else "those that you had in hand",
        "handicap": "This game's handicap may add more: see `/rules handicap`." if rules.handicap else "",
        "tunnels": series(sorted(TUNNELS)),
        "house_rules": house_rules(rules, factions),
    }


def _faction(faction: Faction, facts: GameFacts, effect: Effect) -> Entry:
    own, rules = FACTION_ABILITY[faction], facts.house_rules
    repeats = own is FactionAbility.RELENTLESS and rules.relentless
    lines = [
        f"{MARKS[faction]} **{faction.label}** has its base at {BASE[faction]}, and its gates at "
        f"{series(gates(faction, river_gate=rules.river_gate))}.",
        *mech_ability_lines(faction, facts, effect),
        "**Relentless:** in this game it may repeat an action."
        if repeats
        else f"-# {own.capitalize()} works only in Scythe.",
    ]
    text = "\n".join(lines)
    return Entry(faction, faction.label, text, faction_phrases(faction), _ABILITY_RULES, ("factions", "abilities"))


def _house_rule(name: str, facts: GameFacts, *, ambiguous: bool) -> Entry:
    """Explain a house rule. One whose name is `ambiguous` leaves that word to the entry that defines it."""
    words = name.replace("_", " ").capitalize()
    value = getattr(facts.house_rules, name)
    value = ("off", "on")[value] if isinstance(value, bool) else value
    lines = [
        f"**{words}** is a house rule of the war. {MEANINGS[name]}.",
        *[f"In this game it is **{value}.**"] * facts.in_game,
        *(re.sub("^.*?other choices", "Other choices", row) for row in rows_about(_HOUSE_RULES, name)),
    ]
    title = f"{words} (house rule)" if ambiguous else words
    return Entry(f"house_{name}", title, "\n".join(lines), rules=(_HOUSE_RULES,), see=("house_rules",))


def _preset(name: str) -> Entry:
    title, listed = name.capitalize(), house_rules(PRESETS[name]).splitlines()[1:]
    text = "\n".join([f"**{title}** is a preset of house rules: {PRESET_MEANINGS[name]}.", *listed])
    return Entry(name, title, text, (f"{name} preset",), (_HOUSE_RULES,), ("house_rules",))


GLOSSARY = Glossary(WAR.name, "The war", _entries, rule_prefix="")
