"""The first half's glossary: the entries of glossary.toml, and its factions, mats and cards from the rules' data."""

from collections.abc import Iterator

from bot.chat.standard.screens.wording import STRUCTURE_USES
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
from rules.core.board import TUNNELS
from rules.core.factions import Ability, Faction, Structure
from rules.core.phrases import count, series
from rules.standard.components import BONUS_COINS, ENCOUNTER_CARDS, FACTORY_CARDS, MATS, STARTS, Mat, phrases
from rules.standard.engine import STANDARD
from rules.standard.mat import PAID_IN, RECRUIT_PAY
from rules.standard.state import PublicView
from rules.standard.terms import FactionAbility
from rules.standard.winning.objectives import OBJECTIVES

_FACTION_RULES = {
    FactionAbility.SWIM: "S5.1",
    FactionAbility.RELENTLESS: "S2.1",
    FactionAbility.MAIFUKU: "S5.8",
    FactionAbility.COERCION: "S4.1",
    FactionAbility.DOMINATE: "S9.1",
    FactionAbility.MEANDER: "S7.3",
    FactionAbility.EXALT: "S5.8",
}
_STRUCTURE_RULES = {
    Structure.ARMORY: "S3.2",
    Structure.MILL: "S3.3",
    Structure.MINE: "S5.1",
    Structure.MONUMENT: "S3.1",
}


def _entries(facts: GameFacts) -> Iterator[Entry]:
    def effect(ability: Ability, faction: Faction) -> str:
        return phrases.ability_effect(ability, faction, len(facts.factions))

    yield from read_entries(__package__, _blanks(facts))
    yield factions_entry(facts)
    for faction in Faction:
        yield _faction(faction, facts, effect)
        yield _faction_ability(faction)
    yield from (ability_entry(ability, effect, ("S5.2", "S6.1", "4.7", "6.2")) for ability in Ability)
    yield from (_structure(structure, use) for structure, use in STRUCTURE_USES.items())
    yield from (_mat(name, mat) for name, mat in MATS.items())
    yield from _cards()


def _blanks(facts: GameFacts) -> dict[str, str]:
    pay = (f"{phrases.amount(currency, 1)} for {action.capitalize()}" for action, currency in RECRUIT_PAY.items())
    return {
        "tunnels": series(sorted(TUNNELS)),
        "structures": "\n".join(f"- {one.capitalize()}: {use}" for one, use in STRUCTURE_USES.items()),
        "recruit_pay": series(pay),
        "bonus_tile": _bonus_tile(facts.public) if isinstance(facts.public, PublicView) else "",
    }


def _bonus_tile(public: PublicView) -> str:
    tile = public.structure_bonus
    return f"In this game it is {phrases.BONUS_TILES[tile]}, for up to {max(BONUS_COINS[tile])} coins."


def _faction(faction: Faction, facts: GameFacts, effect: Effect) -> Entry:
    start = STARTS[faction]
    means = f"{start.power} power and {count(start.cards, 'combat card')}"
    lines = [
        f"{MARKS[faction]} **{faction.label}** begins with {means}.",
        f"**{start.ability.capitalize()}:** {phrases.FACTION_ABILITIES[start.ability]}.",
        *mech_ability_lines(faction, facts, effect),
    ]
    rules = (_FACTION_RULES[start.ability], "S5.2", "S6.1", "4.7", "6.2")
    return Entry(faction, faction.label, "\n".join(lines), faction_phrases(faction), rules, ("factions", "abilities"))


def _faction_ability(faction: Faction) -> Entry:
    ability = STARTS[faction].ability
    title = ability.capitalize()
    text = f"**{title}:** {phrases.FACTION_ABILITIES[ability]}.\nIt is {faction.label}'s own ability, from the start."
    return Entry(ability, title, text, rules=(_FACTION_RULES[ability],), see=(faction,))


def _structure(structure: Structure, use: str) -> Entry:
    title = structure.capitalize()
    text = f"**{title}:** {use}.\nIt is one of your four structures, which you get by Build."
    return Entry(structure, title, text, rules=(_STRUCTURE_RULES[structure],), see=("build", "structure_bonus"))


def _mat(name: str, mat: Mat) -> Entry:
    columns = (
        f"- {one.top.label}, then {one.bottom} for {one.cost} {PAID_IN[one.bottom]}"
        + (f" (upgrades down to {one.min_cost})" if one.min_cost < one.cost else "")
        + (f", which pays {count(one.coins, 'coin')}" if one.coins else "")
        for one in mat.columns
    )
    title = name.capitalize()
    opening = f"The **{title}** mat begins with {mat.coins} coins and {mat.popularity} popularity."
    return Entry(name, title, "\n".join([opening, *columns]), (f"{name} mat",), see=("mat", "turn"))


def _cards() -> Iterator[Entry]:
    for card, options in ENCOUNTER_CARDS.items():
        lines = (f"{n}. {phrases.encounter_option(card, n).capitalize()}" for n in range(1, len(options) + 1))
        yield _card("encounter", f"Encounter {card}", "\n".join(["choose one.", *lines]), "S7.1")
    for card, objective in OBJECTIVES.items():
        yield _card("objective", f"Objective {card}", f"{objective.text}.", "S9.3")
    for card in FACTORY_CARDS:
        yield _card("factory", f"Factory card {card}", f"{phrases.factory_card(card)}.", "S8.2")


def _card(kind: str, title: str, text: str, rule: str) -> Entry:
    number = title.split()[-1]
    names = (f"{kind} {number}", f"{kind} card {number}", f"{kind} number {number}")
    return Entry(f"{kind}_{number}", title, f"**{title}:** {text}", names, (rule,), (kind,))


GLOSSARY = Glossary(STANDARD.name, "Scythe", _entries, rule_prefix="S")
