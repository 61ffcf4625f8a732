"""The pictures: public views in, image bytes out. Any number of threads may draw at once."""

from renderer.drawing.encoding import FORMATS, POST_FORMAT, POST_SUFFIX
from renderer.timelapse import draw_timelapse, timelapse_alt_text
from renderer.war.battle.card import draw_battle
from renderer.war.battle.summary import battle_alt_text
from renderer.war.closing.history import History, war_history
from renderer.war.closing.picture import closing_alt_text, draw_closing
from renderer.war.descriptions import alt_text
from renderer.war.map import draw_map
from renderer.war.scene import Scene
from renderer.war.setup import Entry, Setup, draw_setup, setup_alt_text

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
