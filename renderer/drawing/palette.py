"""The colours. The land has soft tints and the factions strong ones, so that pieces are seen first."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from PIL import ImageColor

from rules.core.board import Terrain
from rules.core.factions import Faction

Colour: TypeAlias = str

CLEAR = "#00000000"
PAPER = "#f1e7cd"
CREAM = "#fbf5e3"
INK = "#2a2119"
SEPIA = "#6a5840"
FADED = "#a3957a"
RED = "#a32a1c"
GOLD = "#e2ac32"
FLAME = "#f07f22"
ENCOUNTER = "#a3175e"
GLOW = "#3dffd0"
"""Around the pieces of whoever looks at a private map. No faction or terrain is near it."""
SHADOW = "#2a211955"
SEA = "#c6d6c8"
LAKE = "#b7d6d3"
RIVER = "#6ec3d2"
BANK = "#214c5a"
SAND = "#e9dcb6"


class Colours(NamedTuple):
    """The colours of a piece: its body, what is written on it, and the lines drawn on and around it."""

    fill: Colour
    ink: Colour = CREAM
    edge: Colour = INK


COLOURS: Mapping[Faction, Colours] = {
    Faction.SAXONY: Colours("#181719", edge="#d9d2c0"),
    Faction.TOGAWA: Colours("#501a6c"),
    Faction.ALBION: Colours("#14664a"),
    Faction.RUSVIET: Colours("#cc3524"),
    Faction.NORDIC: Colours("#4a88dc", "#ffffff"),
    Faction.CRIMEA: Colours("#f3bd24", INK),
    Faction.POLANIA: Colours("#ffffff", INK),
}
"""From dark to light, in steps that survive greyscale and colour blindness."""

NEUTRAL = Colours("#8b7b60")
MUTED = Colours("#ddd0ad", FADED, FADED)

GROUND: Mapping[Terrain, Colour] = {
    Terrain.FACTORY: "#c9bcb6",
    Terrain.FARM: "#ecd999",
    Terrain.FOREST: "#bccb98",
    Terrain.LAKE: SAND,
    Terrain.MOUNTAIN: "#cfc4b2",
    Terrain.TUNDRA: "#d4d9de",
    Terrain.VILLAGE: "#ebcdad",
}


def colours_of(faction: Faction | None) -> Colours:
    return COLOURS[faction] if faction else NEUTRAL


def line_weight(colours: Colours) -> float:
    """Say how much heavier than usual a piece's outline is. A white piece has nothing else to show it on pale land."""
    return 1.8 if colours == COLOURS[Faction.POLANIA] else 1


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """Blend that share of the other colour into the first."""
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + (added - own) * share):02x}" for own, added in channels)


def translucent(colour: Colour, strength: float) -> Colour:
    """Return the colour with that opacity."""
    return f"{colour}{round(255 * strength):02x}"
