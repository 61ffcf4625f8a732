"""The pictures: public views in, image bytes out. Any number of threads may draw at once."""

from renderer.board.arrows import Arrow, ArrowStyle
from renderer.board.highlights import BY_AIR, HARM, OPEN, SAFE, Highlight
from renderer.board.overlay import Overlay
from renderer.drawing.encoding import FORMATS, POST_FORMAT, POST_SUFFIX
from renderer.private_map import draw_private_map, private_alt_text
from renderer.season import Standings, StandingsLine, draw_standings, standings_alt_text
from renderer.standard.descriptions import standard_alt_text, standard_hex_text, standard_map_text
from renderer.standard.map import draw_standard_map
from renderer.standard.mat.descriptions import mat_alt_text, mat_text
from renderer.standard.mat.picture import draw_mat
from renderer.standard.scene import StandardScene
from renderer.timelapse import AnyScene, draw_timelapse, timelapse_alt_text, timelapse_scenes
from renderer.war.battle_card import battle_alt_text, draw_battle
from renderer.war.closing import History, closing_alt_text, draw_closing, war_history
from renderer.war.descriptions import alt_text, hex_text
from renderer.war.map import draw_map
from renderer.war.scene import Scene
from renderer.war.setup import Entry, Setup, draw_setup, setup_alt_text

__all__ = [
    "BY_AIR",
    "FORMATS",
    "HARM",
    "OPEN",
    "POST_FORMAT",
    "POST_SUFFIX",
    "SAFE",
    "AnyScene",
    "Arrow",
    "ArrowStyle",
    "Entry",
    "Highlight",
    "History",
    "Overlay",
    "Scene",
    "Setup",
    "StandardScene",
    "Standings",
    "StandingsLine",
    "alt_text",
    "battle_alt_text",
    "closing_alt_text",
    "draw_battle",
    "draw_closing",
    "draw_map",
    "draw_mat",
    "draw_private_map",
    "draw_setup",
    "draw_standard_map",
    "draw_standings",
    "draw_timelapse",
    "hex_text",
    "mat_alt_text",
    "mat_text",
    "private_alt_text",
    "setup_alt_text",
    "standard_alt_text",
    "standard_hex_text",
    "standard_map_text",
    "standings_alt_text",
    "timelapse_alt_text",
    "timelapse_scenes",
    "war_history",
]
