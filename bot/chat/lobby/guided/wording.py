"""The words of a guided start: its fields, its checklist, and what has been entered, read back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.chat.words.text import plain
from bot.games.types import Doubt, Page, Reading, Survey
from rules.core.factions import ABILITIES, Ability, Faction, Upgrade
from rules.core.notation.belongings import NONE
from rules.core.phrases import count, series
from rules.core.position.limits import MAX_POPULARITY, MAX_POWER, MAX_STARS
from rules.core.scoring import Scorecard

PAGES = {Page.PIECES: "Pieces", Page.MATS: "Mats", Page.SCORE: "Score", Page.TALLY: "Score"}

# By key: the label, the hint below it, and an example.
FIELDS = {
    "character": ("Character", 'Its hex, or "home".', "E4"),
    "airship": ("Airship", 'Its hex, or "home".', "D6"),
    "leaders": ("Character, then airship", 'Two hexes. Either may be "home".', "E4 D6"),
    "mechs": ("Mechs", 'A hex for each, or "none".', "e4 d6"),
    "workers": ("Workers", "A hex for each. Several on one hex: d7 x2", "d7 x2, e6, e7"),
    "structures": ("Structures", 'Armory, mill, mine and monument, each with its hex, or "none".', "mine e6, mill d7"),
    "flags": ("Flags", 'A hex for each, or "none".', "c2 d3"),
    "traps": (
        "Traps (secret)",
        'Hex and penalty (power, coins, cards, popularity), and "sprung" if it is. Or "none".',
        "g6 power, g5 cards sprung",
    ),
    "abilities": ("Mech abilities", "One for each mech that is off the faction mat.", ""),
    "upgrades": ("Upgrades", "Those of Move and Bolster whose cube is gone from the top row.", ""),
    "recruits": ("Recruits", "How many are enlisted: 0 to 4.", ""),
    "power": ("Power", f"0 to {MAX_POWER}.", ""),
    "cards": (
        "Combat cards (secret)",
        'Their values, as in "2 2 5". Or "3 cards" to be dealt three, or "none".',
        "2 2 5",
    ),
    "score": ("Final score", "All coins after the final scoring.", ""),
    "coins": ("Coins", "In hand, before the final scoring.", ""),
    "popularity": ("Popularity", f"0 to {MAX_POPULARITY}.", ""),
    "stars": ("Stars", f"0 to {MAX_STARS}.", ""),
    "resources": ("Resources", "All food, metal, oil and wood that the faction controls.", ""),
    "structure_bonus": ("Structure bonus", "The coins that the bonus tile pays this faction, or 0.", ""),
}
_UPGRADES = {
    Upgrade.MOVE: "Move: three units",
    Upgrade.COINS: "Move: gain two coins",
    Upgrade.POWER: "Bolster: three power",
    Upgrade.CARDS: "Bolster: two cards",
}

CHECKLIST = """\
## Before you pack up
📷 **Photograph** the board from above with its tracks, and each player's two mats. In the digital edition, take \
screenshots, and one of the final scores.

**For each faction, note**
- the hex of its character, its airship, and each mech, worker and structure
- Albion's flags; Togawa's traps, which are sprung, and what is under each (keep that secret)
- its mech abilities, its upgrades to Move and Bolster, and its recruits
- power, popularity, stars, and the resources that it controls
- its combat cards: their values (keep them secret), or only how many
- its coins before scoring, and its final score or its structure bonus

The printed board has no hex names: read them off this map. A form covers the map, so jot them down first."""
_SHOWN_AS = {"leaders": ("character", "airship"), "traps": ("traps", "sprung")}


def options(key: str, faction: Faction) -> dict[str, str]:
    """List the options of a field that is ticked, or none for one that is typed."""
    abilities = {one.value: one.label.capitalize() for one in ABILITIES[faction]}
    offered = {"abilities": abilities, "upgrades": {one.value: label for one, label in _UPGRADES.items()}}.get(key)
    return offered | {NONE: "None"} if offered else {}


def name(key: str) -> str:
    return FIELDS[key][0].removesuffix(" (secret)")


def page_lines(survey: Survey, faction: Faction) -> Iterator[str]:
    """Word a line for each form, with a mark for how far it is."""
    reading = survey.readings[faction]
    for number, page in enumerate(reading.pages, start=1):
        keys = survey.questions.on(page, faction)
        missing = [name(key).lower() for key in keys if key in reading.missing]
        mark = "🚫" if reading.mistakes.keys() & set(keys) else "✏️" if missing else "✅"
        lacking = ["not entered yet" if len(missing) == len(keys) else f"**still to enter: {series(missing)}**"]
        yield f"{mark} **{number}. {PAGES[page]}:** " + " · ".join(
            [*facts(survey, faction, page), *(lacking if missing else [])]
        )


def facts(survey: Survey, faction: Faction, page: Page) -> list[str]:
    values = survey.readings[faction].values
    keys = [one for key in survey.questions.on(page, faction) for one in _SHOWN_AS.get(key, (key,))]
    return [_fact(key, values[key]) for key in keys if key in values and (values[key] or key != "sprung")]


def _fact(key: str, value: Any) -> str:  # noqa: ANN401 (as in a war file)
    label = key.replace("_", " ")
    match key, value:
        case "cards", int():
            return count(value, "card")
        case _, int() | str():
            return f"{label} {value}"
        case _ if not value:
            return f"no {label}"
        case "structures", _:
            return ", ".join(f"{structure} {place}" for structure, place in value.items())
        case "traps" | "sprung", _:
            return f"{label} " + ", ".join(f"{place} ({cost})" if cost else place for place, cost in value.items())
        case "abilities", _:
            return ", ".join(Ability(one).label for one in value)
        case "cards", _:
            return "cards worth " + ", ".join(map(str, value))
    return f"{label} {_tallied(value)}"


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(f"{one} ×{times}" if times > 1 else one for one, times in Counter(names).items())


def mistakes(reading: Reading) -> list[str]:
    return [f"🚫 **{name(key)}:** {plain(cause)}" for key, cause in reading.mistakes.items()]


def warnings(found: Sequence[Doubt]) -> list[str]:
    advice = ["-# Check that against your table. If it is right, go on: it does not stop the war."] if found else []
    return [*(f"❓ {doubt.cause}" for doubt in found), *advice]


def left_to_chance(reading: Reading, from_host: Iterable[str]) -> Iterator[str]:
    """Say which secrets will be drawn by lot. One that the host typed reads like one that nobody gave."""
    values, hidden = reading.values, set(from_host)
    if hidden:
        yield f"-# The host entered the {series(sorted(hidden))}. Until the war, only the host is shown the secrets."
    if "cards" not in hidden and isinstance(values.get("cards"), int) and values["cards"]:
        yield "-# Unless its player has entered their values, the cards are dealt at random."
    if "traps" not in hidden and None in (values.get("traps", {}) | values.get("sprung", {})).values():
        yield "-# A trap's penalty that its player has not entered is drawn by lot."


def score_lines(card: Scorecard) -> list[str]:
    extras = [f"{n} more for {what}" for n, what in ((card.factory, "the Factory"), (card.flags, "flags")) if n]
    territories = f"territories {card.territories} × {card.per_territory}"
    lines = [
        (card.coins, "coins in hand"),
        (card.stars * card.per_star, f"stars {card.stars} × {card.per_star}"),
        (
            card.territories * card.per_territory,
            territories + (f" ({card.held} held, {series(extras)})" * bool(extras)),
        ),
        (card.pairs * card.per_pair, f"pairs of resources {card.pairs} × {card.per_pair}"),
        (card.structure_bonus, "structure bonus"),
        *([(card.encounters, "encounter territories")] if card.encounters else []),
    ]
    return [*(f"> `{coins:>3}` {what}" for coins, what in lines), f"> `{card.total:>3}` **final score**"]
