"""Draws the war's map: the board, and below it the standings."""

from PIL import Image

from renderer.board.layers import compose_frame, compose_map
from renderer.board.table import score_strip
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.war.layout import layout_of
from renderer.war.scene import Scene
from renderer.war.standings import standings


def draw_map(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the map as a "png", "jpeg", "webp" or "gif" file. Any number of threads may call this at once."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: Scene) -> Image.Image:
    """Draw the map as an image. One of where a unit can go has no standings, so that its board is shown larger."""
    return compose_map(layout_of(scene), None if scene.highlights or scene.origin else standings(scene))


def frame(scene: Scene) -> Image.Image:
    public = scene.public
    points = {one: public.points(one) if public.armies[one].in_war else None for one in public.turn_order}
    return compose_frame(layout_of(scene), score_strip(points))
