"""A whole game as an animated GIF, with a frame for each turn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from renderer.board.alt_text import first_that_fits, game_title
from renderer.drawing.animation import Progress, gif_chunks
from renderer.war.map import frame
from renderer.war.scene import Scene
from renderer.war.words import headline
from rules.core.phrases import count, series

MOST_BYTES = 7_900_000
MOST_FRAMES = 120


def draw_timelapse(scenes: Sequence[Scene], progress: Progress | None = None) -> bytes:
    """Draw a frame for each scene, or for a long game evenly spaced ones, the first and the last among them.

    `progress` starts again if the file comes out too large and frames must be dropped.
    """
    if not scenes:
        raise ValueError("A time-lapse needs at least one position.")
    frames = min(len(scenes), MOST_FRAMES)
    while len(file := b"".join(gif_chunks(_spaced(scenes, frames), frame, progress))) > MOST_BYTES and frames > 2:
        frames = max(2, int(frames * 0.9 * MOST_BYTES / len(file)))
    return file


def timelapse_alt_text(last: Scene) -> str:
    """Describe the animation that ends with this scene."""
    public = last.public
    points = series(f"{faction.label} {public.points(faction)}" for faction in public.survivors())
    length = f"turn by turn, over {count(public.round, 'round')}" if public.round else "before its first turn"
    opening = f"An animation of the map of {game_title(last.title)}, {length}"
    return first_that_fits([[opening, headline(public), f"Points in the last frame: {points or 'none'}"]])


def _spaced(scenes: Sequence[Scene], frames: int) -> list[Scene]:
    """Choose evenly spaced scenes. After a gap, what changed hands is judged from the frame before."""
    if frames >= len(scenes):
        return list(scenes)
    chosen = [scenes[round(index * (len(scenes) - 1) / (frames - 1))] for index in range(frames)]
    return [chosen[0], *(replace(scene, before=earlier.public) for earlier, scene in pairwise(chosen))]
