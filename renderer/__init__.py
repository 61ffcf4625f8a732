"""The map: a public view in, image bytes out."""

from renderer.encoding import FORMATS
from renderer.picture import draw_map
from renderer.scene import Scene
from renderer.words import alt_text

__all__ = ["FORMATS", "Scene", "alt_text", "draw_map"]
