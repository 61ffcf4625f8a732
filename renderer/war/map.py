"""Draws the war's map: the board, and below it the standings."""

from PIL import Image

from renderer.board.enlargements import STRIP_HEIGHT, crowded_hexes, draw_enlargements
from renderer.board.hexes import WIDTH
from renderer.board.layers import draw_board
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.war.layout import layout_of
from renderer.war.scene import Scene
from renderer.war.standings import SCORES_HEIGHT, draw_scores, draw_standings, standings_height


def draw_map(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the map as a "png", "jpeg", "webp" or "gif" file. Any number of threads may call this at once."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: Scene) -> Image.Image:
    """Draw the map as an image. One of where a unit can go has no standings, so that its board is shown larger."""
    public, choosing = scene.public, bool(scene.highlights or scene.origin)
    layout = layout_of(scene)
    enlarged = crowded_hexes(layout.pieces)
    foot = WIDTH + STRIP_HEIGHT * len(enlarged)
    picture = Image.new("RGB", (WIDTH, foot if choosing else foot + standings_height(public)), None)
    draw_board(picture, layout)
    draw_enlargements(picture, enlarged)
    if not choosing:
        draw_standings(picture, scene)
    return picture


def frame(scene: Scene) -> Image.Image:
    """Draw a time-lapse's frame, at half size."""
    picture = Image.new("RGB", (WIDTH, WIDTH + SCORES_HEIGHT), None)
    draw_board(picture, layout_of(scene))
    draw_scores(picture, scene.public)
    return picture.reduce(2)
