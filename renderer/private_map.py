"""Draws and describes a private map of either half: the board with an overlay, and without the standings."""

from dataclasses import replace

from PIL import Image

from renderer.board.alt_text import first_that_fits
from renderer.board.arrows import MOST_ARROWS
from renderer.board.layers import compose_map
from renderer.board.overlay import Overlay
from renderer.board.zoom import compose_zoom
from renderer.drawing.encoding import POST_FORMAT, encode
from renderer.standard import map as standard_map
from renderer.standard.descriptions import standard_alt_text
from renderer.standard.scene import StandardScene
from renderer.war import map as war_map
from renderer.war.descriptions import alt_text
from renderer.war.scene import Scene


def draw_private_map(scene: Scene | StandardScene, overlay: Overlay) -> bytes:
    return encode(compose(scene, overlay), POST_FORMAT, fine=overlay.zoom is not None)


def compose(scene: Scene | StandardScene, overlay: Overlay) -> Image.Image:
    """Draw the map as an image. It keeps its standings if the overlay only picks out a faction's pieces."""
    layout = war_map.layout_of(scene) if isinstance(scene, Scene) else standard_map.layout_of(scene)
    if overlay.zoom:
        return compose_zoom(replace(layout, own=overlay.own), overlay.zoom)
    moves = [*overlay.routes, *layout.moves][:MOST_ARROWS]
    layout = replace(
        layout,
        heading=layout.heading._replace(title=overlay.title or scene.title),
        moves=moves,
        highlights=overlay.lit,
        bright={*overlay.bright, *(place for arrow in moves for place in (arrow.start, arrow.end))},
        own=overlay.own,
    )
    if overlay.title:
        return compose_map(layout, None)
    return compose_map(layout, war_map.standings(scene) if isinstance(scene, Scene) else standard_map.standings(scene))


def private_alt_text(scene: Scene | StandardScene, overlay: Overlay) -> str:
    """Describe the overlay, and then the board if both fit in 1,024 characters. A zoom shows too little of it."""
    own = [overlay.description.removesuffix(".")] if overlay.description else []
    board = (alt_text(scene) if isinstance(scene, Scene) else standard_alt_text(scene)).removesuffix(".")
    return first_that_fits([own] if overlay.zoom else [[*own, board], own or [board]])
