"""Draws the first half's map: the board, and below it the standings."""

from PIL import Image

from renderer.board.layers import compose_frame, compose_map
from renderer.board.table import score_strip
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.standard.layout import layout_of
from renderer.standard.scene import StandardScene
from renderer.standard.standings import standings
from rules.standard.scoring import score


def draw_standard_map(scene: StandardScene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the map as a "png", "jpeg", "webp" or "gif" file."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: StandardScene) -> Image.Image:
    """Draw the map as an image. One with highlights has no standings, so that its board is shown larger."""
    return compose_map(layout_of(scene), None if scene.highlights or scene.origin else standings(scene))


def frame(scene: StandardScene) -> Image.Image:
    public = scene.public
    stars = {faction: len(player.stars) for faction, player in public.factions.items()}
    return compose_frame(layout_of(scene), score_strip({one: score(public, one) for one in public.turn_order}, stars))
