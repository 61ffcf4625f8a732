"""The map's colours. Terrain is soft and factions are strong, so that control is seen first."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from PIL import ImageColor

from rules.board import Terrain
from rules.factions import Faction

Colour: TypeAlias = str

PAPER = "#ece4d0"
CREAM = "#faf6ea"
INK = "#23211f"
FADED = "#7d7666"
WHITE = "#ffffff"
BORDER = "#5c5546"
RIVER = "#4fd0f5"
RIVER_BANK = "#0d4a70"
PANEL = "#262b33"
PANEL_ROW = "#323944"
PANEL_LIT = "#4a5464"
PANEL_DIM = "#a5adba"
GOLD = "#ffd772"


class Livery(NamedTuple):
    """The colours of a piece: its body, what is written on it, and its outline."""

    fill: Colour
    ink: Colour
    edge: Colour = INK


LIVERY: Mapping[Faction, Livery] = {
    Faction.NORDIC: Livery("#1c5fd0", WHITE),
    Faction.RUSVIET: Livery("#d0242b", WHITE),
    Faction.TOGAWA: Livery("#8636b5", WHITE),
    Faction.CRIMEA: Livery("#ffc60f", INK),
    Faction.SAXONY: Livery("#141416", WHITE),
    Faction.POLANIA: Livery(WHITE, INK),
    Faction.ALBION: Livery("#15793a", WHITE),
}
NEUTRAL = Livery(BORDER, WHITE)
MUTED = Livery("#d6ceba", FADED, "#b3ab97")
TUNNEL = Livery("#54351c", GOLD)
ALARM = Livery("#ff8a1e", INK)
PEACE = Livery("#c9f5e6", INK)

GROUND: Mapping[Terrain, Colour] = {
    Terrain.FACTORY: "#b9a5c4",
    Terrain.FARM: "#e3d096",
    Terrain.FOREST: "#9dbb8b",
    Terrain.LAKE: "#93c6dd",
    Terrain.MOUNTAIN: "#aeaaa4",
    Terrain.TUNDRA: "#d5dfdf",
    Terrain.VILLAGE: "#dfab91",
}


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """The colour with that share of the other stirred in."""
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + (added - own) * share):02x}" for own, added in channels)
