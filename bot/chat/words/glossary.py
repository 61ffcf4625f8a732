"""The entries that /rules answers with, and the files that they are written in."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from bot.chat.words.seats import MARKS
from rules.core.factions import ABILITIES, Ability, Faction
from rules.core.house_rules import HouseRules
from rules.core.phrases import series
from rules.core.position.state import Position


@dataclass(frozen=True)
class Entry:
    """One answer, definition first. It is found by its title, its `phrases` and its text.

    `rules` are the numbers of the rules that it sums up, and `see` the keys of the entries that it has buttons to.
    """

    key: str
    title: str
    text: str
    phrases: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    see: tuple[str, ...] = ()


@dataclass(frozen=True)
class GameFacts:
    """What an entry may say of the channel's game. With no game the house rules are the defaults."""

    in_game: bool = False
    house_rules: HouseRules = field(default_factory=HouseRules)
    public: Position | None = None

    @property
    def factions(self) -> tuple[Faction, ...]:
        """The factions that play, or none before the game has begun."""
        return tuple(self.public.factions) if self.public else ()


@dataclass(frozen=True)
class Glossary:
    """The entries of one half, or of the bot itself. `rule_prefix` begins the numbers of that half's rules."""

    key: str
    name: str
    entries: Callable[[GameFacts], Iterable[Entry]]
    rule_prefix: str | None = None


def read_entries(package: str, blanks: Mapping[str, object]) -> list[Entry]:
    """Read a package's glossary.toml, and fill in the {blanks} of its texts."""
    return [
        Entry(
            key,
            row.get("title", key.replace("_", " ").capitalize()),
            "\n".join(filter(None, map(str.strip, row["text"].format_map(blanks).splitlines()))),
            tuple(phrase.strip() for phrase in row.get("phrases", "").split(",") if phrase.strip()),
            tuple(row.get("rules", "").split()),
            tuple(row.get("see", "").split()),
        )
        for key, row in _tables(package).items()
    ]


@cache
def _tables(package: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(files(package).joinpath("glossary.toml").read_text("utf-8"))


# The factions and their mech abilities, which each half words in its own way.

Effect = Callable[[Ability, Faction], str]


def factions_entry(facts: GameFacts) -> Entry:
    """List the factions that play, or all seven, with a button to the card of each."""
    factions = facts.factions or tuple(Faction)
    lines = (f"{MARKS[one]} **{one.label}:** {_ability_names(one, facts)}" for one in factions)
    which = "that it has unlocked" if facts.public else "that it can unlock"
    text = "\n".join([f"Each **faction**, with the mech abilities {which}. Tap one to see what they do.", *lines])
    phrases = ("faction card", "enemy abilities", "faction abilities", "faction powers", "which faction", "nations")
    return Entry("factions", "Factions", text, phrases, see=factions)


def _ability_names(faction: Faction, facts: GameFacts) -> str:
    abilities = facts.public.factions[faction].abilities if facts.public else ABILITIES[faction]
    return ", ".join(one.label for one in abilities) or "none"


def mech_ability_lines(faction: Faction, facts: GameFacts, effect: Effect) -> list[str]:
    """Say what each of a faction's mech abilities does and, if it plays, which of them it has."""
    lines = {one: f"**{one.label.capitalize()}:** {effect(one, faction)}" for one in ABILITIES[faction]}
    if facts.public is None or faction not in facts.factions:
        return ["Its mechs and character can have:", *(f"- {line}" for line in lines.values())]
    has = facts.public.factions[faction].abilities
    marked = (f"{'✅' if one in has else '🔒'} {line}" for one, line in lines.items())
    return ["Its mechs and character (✅ unlocked, 🔒 locked):", *marked]


def faction_phrases(faction: Faction) -> tuple[str, ...]:
    return (f"{faction} abilities", f"{faction} faction", f"{faction} powers", f"{faction} card")


def ability_entry(ability: Ability, effect: Effect, rules: tuple[str, ...]) -> Entry:
    """Say whose a mech ability is and what it does, for each faction if that differs."""
    effects = {one: effect(ability, one) for one in Faction if ability in ABILITIES[one]}
    title, owners = ability.label.capitalize(), tuple(effects)
    if len(set(effects.values())) == 1:
        text = f"**{title}:** {effects[owners[0]]}.\nIt is a mech ability of {series(one.label for one in owners)}."
    else:
        lines = (f"- {one.label}: {words}" for one, words in effects.items())
        text = "\n".join([f"**{title}** is a mech ability that differs by faction.", *lines])
    return Entry(ability, title, text, rules=rules, see=(owners[0] if len(owners) == 1 else "factions", "abilities"))
