"""The pictures: public views in, image bytes out. Any number of threads may draw at once."""

from renderer.descriptions import alt_text
from renderer.encoding import FORMATS, POST_FORMAT, POST_SUFFIX
from renderer.history import History, war_history
from renderer.picture import draw_map
from renderer.scene import Entry, Scene, Setup
from renderer.sheets.battle import draw_battle
from renderer.sheets.clash import battle_alt_text
from renderer.sheets.closing import closing_alt_text, draw_closing
from renderer.sheets.setup import draw_setup, setup_alt_text
from renderer.sheets.timelapse import draw_timelapse, timelapse_alt_text

__all__ = [
    "FORMATS",
    "POST_FORMAT",
    "POST_SUFFIX",
    "Entry",
    "History",
    "Scene",
    "Setup",
    "alt_text",
    "battle_alt_text",
    "closing_alt_text",
    "draw_battle",
    "draw_closing",
    "draw_map",
    "draw_setup",
    "draw_timelapse",
    "setup_alt_text",
    "timelapse_alt_text",
    "war_history",
]
