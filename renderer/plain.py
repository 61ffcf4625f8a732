"""The other pictures, in their plainest form: each is the map of its position."""

from collections.abc import Callable, Sequence
from io import BytesIO

from renderer.encoding import POST_FORMAT
from renderer.history import History
from renderer.picture import compose, draw_map
from renderer.scene import Scene, Setup
from renderer.words import alt_text
from rules import Faction, HouseRules, PublicView
from rules.state import Army


def draw_battle(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    return draw_map(scene, image_format)


def battle_alt_text(scene: Scene) -> str:
    return alt_text(scene)


def draw_closing(scene: Scene, history: History, image_format: str = POST_FORMAT) -> bytes:
    return draw_map(scene, image_format)


def closing_alt_text(scene: Scene, history: History) -> str:
    return alt_text(scene)


def draw_setup(setup: Setup, image_format: str = POST_FORMAT) -> bytes:
    public = PublicView(HouseRules(), dict.fromkeys(Faction, Army()), tuple(Faction), Faction.NORDIC)
    return draw_map(Scene(public, setup.title, setup.names), image_format)


def setup_alt_text(setup: Setup) -> str:
    return "The board, with the name of each hex."


def draw_timelapse(scenes: Sequence[Scene], progress: Callable[[int, int], object] | None = None) -> bytes:
    first, last = (compose(scenes[index]).reduce(2) for index in (0, -1))
    file = BytesIO()
    first.save(file, "gif", save_all=True, append_images=[last], duration=1000, loop=0)
    if progress:
        progress(2, 2)
    return file.getvalue()


def timelapse_alt_text(last: Scene) -> str:
    return alt_text(last)
