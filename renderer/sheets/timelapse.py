"""The whole war as an animated GIF. Frames are written as they are drawn, and hold only what changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from PIL import GifImagePlugin, Image, ImageChops

from renderer.board import draw_board, layout_of
from renderer.descriptions import first_that_fits, titled
from renderer.geometry import WIDTH
from renderer.headings import draw_headings
from renderer.ink.palette import CREAM, FLAME, INK, LIVERY, RUBRIC
from renderer.scene import Scene
from renderer.sheets.scores import HEIGHT, draw_scores
from renderer.words import headline, stage, subject
from rules.core.phrases import count, series

MOST_BYTES = 7_900_000
MOST_FRAMES = 120

_UNCHANGED = 255
"""The palette's transparent entry."""
_FIRST_MS, _LAST_MS = 1500, 4000
_WHOLE_MS, _QUICKEST_MS, _SLOWEST_MS = 30_000, 400, 1000


def draw_timelapse(scenes: Sequence[Scene], progress: Callable[[int, int], object] | None = None) -> bytes:
    """A frame for each scene, or of a long war evenly spaced ones, the first and the last among them.

    `progress` is told how many frames are done, and of how many. It starts again if the file has to be thinned.
    """
    if not scenes:
        raise ValueError("A time-lapse needs at least one position.")
    frames = min(len(scenes), MOST_FRAMES)
    while len(file := b"".join(_gif(_spaced(scenes, frames), progress))) > MOST_BYTES and frames > 2:
        frames = max(2, int(frames * 0.9 * MOST_BYTES / len(file)))
    return file


def timelapse_alt_text(last: Scene) -> str:
    public = last.public
    points = series(f"{faction.label} {public.points(faction)}" for faction in public.survivors())
    length = f"turn by turn, over {count(public.round, 'round')}" if public.round else "before its first turn"
    opening = f"An animation of the map of {titled(last.title)}, {length}"
    return first_that_fits([[opening, headline(public), f"Points in the last frame: {points or 'none'}"]])


def _spaced(scenes: Sequence[Scene], frames: int) -> list[Scene]:
    """After a gap, what changed hands is judged from the frame before."""
    if frames >= len(scenes):
        return list(scenes)
    chosen = [scenes[round(index * (len(scenes) - 1) / (frames - 1))] for index in range(frames)]
    return [chosen[0], *(replace(scene, before=earlier.public) for earlier, scene in pairwise(chosen))]


def _gif(scenes: list[Scene], progress: Callable[[int, int], object] | None) -> Iterator[bytes]:
    palette, shown = _palette(scenes), None
    pace = min(_SLOWEST_MS, max(_QUICKEST_MS, _WHOLE_MS // len(scenes)))
    for done, scene in enumerate(scenes, 1):
        drawn = frame(scene).quantize(palette=palette, dither=Image.Dither.NONE)
        duration = _LAST_MS if done == len(scenes) else _FIRST_MS if done == 1 else pace
        if shown is None:
            yield from GifImagePlugin.getheader(drawn.copy(), info={"loop": 0, "optimize": False})[0]
        patch = drawn if shown is None else _changes(shown, drawn)
        yield from GifImagePlugin.getdata(patch, duration=duration, transparency=_UNCHANGED, disposal=1)
        shown = drawn
        if progress:
            progress(done, len(scenes))
    yield b";"


def frame(scene: Scene) -> Image.Image:
    public = scene.public
    picture = Image.new("RGB", (WIDTH, WIDTH + HEIGHT), None)
    draw_board(picture, layout_of(scene))
    draw_headings(picture, scene.title, stage(public), headline(public), subject(public))
    draw_scores(picture, public)
    return picture.reduce(2)


def _palette(scenes: list[Scene]) -> Image.Image:
    """One for all frames, so that what stands still does not flicker. The strong inks are in it exactly."""
    samples = [frame(scenes[index]) for index in sorted({0, len(scenes) // 2, len(scenes) - 1})]
    strip = Image.new("RGB", (samples[0].width * len(samples), samples[0].height))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * sample.width, 0))
    inks = [INK, CREAM, RUBRIC, FLAME, *(livery.fill for livery in LIVERY.values())]
    thinned = strip.resize((strip.width // 3, strip.height // 3), Image.Resampling.NEAREST)
    palette = thinned.quantize(_UNCHANGED - len(inks), Image.Quantize.MEDIANCUT, kmeans=2)
    colours = bytes(palette.getpalette() or ()) + b"".join(bytes.fromhex(ink[1:]) for ink in inks)
    palette.putpalette(colours[: 3 * _UNCHANGED])
    return palette


def _changes(shown: Image.Image, drawn: Image.Image) -> Image.Image:
    old, new = (Image.frombytes("L", image.size, image.tobytes()) for image in (shown, drawn))
    patch = drawn.copy()
    patch.paste(_UNCHANGED, mask=ImageChops.difference(old, new).point([255] + [0] * 255))
    return patch
