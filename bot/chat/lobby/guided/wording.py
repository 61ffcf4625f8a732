"""The fields of the guided start's forms, and the checklist for them."""

from bot.chat.war.words import pieces
from bot.games.types import Page
from rules import Faction
from rules.core.factions import ABILITIES, Upgrade
from rules.core.notation.belongings import NONE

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
    "power": ("Power", "0 to 16.", ""),
    "cards": (
        "Combat cards (secret)",
        'Their values, as in "2 2 5". Or "3 cards" to be dealt three, or "none".',
        "2 2 5",
    ),
    "score": ("Final score", "All coins after the final scoring.", ""),
    "coins": ("Coins", "In hand, before the final scoring.", ""),
    "popularity": ("Popularity", "0 to 18.", ""),
    "stars": ("Stars", "0 to 6.", ""),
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


def options(key: str, faction: Faction) -> dict[str, str]:
    """Those of a field that is ticked, or none for one that is typed."""
    abilities = {one.value: pieces.ability(one).capitalize() for one in ABILITIES[faction]}
    offered = {"abilities": abilities, "upgrades": {one.value: label for one, label in _UPGRADES.items()}}.get(key)
    return offered | {NONE: "None"} if offered else {}
