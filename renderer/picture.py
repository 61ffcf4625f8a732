"""The whole map: a banner, the board in layers, and the standings."""

from PIL import Image

from renderer.bases import draw_bases
from renderer.encoding import POST_FORMAT, check_format, encode
from renderer.geometry import WIDTH
from renderer.headings import banner, draw_truces
from renderer.scene import Scene
from renderer.standings import standings
from renderer.terrain import ground, rivers
from renderer.territories import draw_control, draw_territories
from rules.state import PublicView


def draw_map(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """The map as a "png", "jpeg", "webp" or "gif" file. Any number of threads may call this at once."""
    check_format(image_format)
    return encode(compose(scene), image_format)


def compose(scene: Scene) -> Image.Image:
    """The picture. Its size depends only on how many factions began the game."""
    parts = banner(scene), _board(scene.public), standings(scene)
    picture = Image.new("RGB", (WIDTH, sum(part.height for part in parts)))
    top = 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    return picture


def _board(public: PublicView) -> Image.Image:
    board = ground().copy()
    draw_control(board, public)
    draw_bases(board, public)
    board.paste(rivers(), mask=rivers())
    draw_territories(board, public)
    draw_truces(board, public)
    return board
