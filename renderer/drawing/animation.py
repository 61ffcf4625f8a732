"""Writes an animated GIF. Frames are written as they are drawn, and hold only what changed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import TypeAlias, TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from renderer.drawing.palette import Colour

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], object]
"""Is told how many frames are done, and of how many."""

_UNCHANGED = 255
"""The palette's transparent entry."""
_FIRST_MS, _LAST_MS = 1500, 4000
_WHOLE_MS, _QUICKEST_MS, _SLOWEST_MS = 30_000, 400, 1000


def _changes(shown: Image.Image, drawn: Image.Image) -> Image.Image:
    """Return the new frame, transparent wherever it equals the one already shown."""
    old, new = (Image.frombytes("L", image.size, image.tobytes()) for image in (shown, drawn))
    patch = drawn.copy()
    patch.paste(_UNCHANGED, mask=ImageChops.difference(old, new).point([255] + [0] * 255))
    return patch


def gif_chunks(
    parts: Sequence[Sequence[T]], frame: Callable[[T], Image.Image], inks: Sequence[Colour], progress: Progress | None
) -> Iterator[bytes]:
    """Yield the bytes of a looping GIF that has a frame for each scene, and pauses at the end of each part."""
    scenes, ends = list(chain(*parts)), set(accumulate(map(len, parts)))
    palette, shown = _palette(scenes, frame, inks), None
    pace = min(_SLOWEST_MS, max(_QUICKEST_MS, _WHOLE_MS // len(scenes)))
    for done, scene in enumerate(scenes, 1):
        drawn = frame(scene).quantize(palette=palette, dither=Image.Dither.NONE)
        duration = _LAST_MS if done in ends else _FIRST_MS if done == 1 else pace
        if shown is None:
            yield from GifImagePlugin.getheader(drawn.copy(), info={"loop": 0, "optimize": False})[0]
        patch = drawn if shown is None else _changes(shown, drawn)
        yield from GifImagePlugin.getdata(patch, duration=duration, transparency=_UNCHANGED, disposal=1)
        shown = drawn
        if progress:
            progress(done, len(scenes))
    yield b";"


def _palette(scenes: Sequence[T], frame: Callable[[T], Image.Image], inks: Sequence[Colour]) -> Image.Image:
    """Choose one palette for all frames, so that what stands still does not flicker. It has the inks exactly."""
    samples = [frame(scenes[index]) for index in sorted({0, len(scenes) // 2, len(scenes) - 1})]
    strip = Image.new("RGB", (samples[0].width * len(samples), samples[0].height))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * sample.width, 0))
    sampled = strip.resize((strip.width // 3, strip.height // 3), Image.Resampling.NEAREST)
    palette = sampled.quantize(_UNCHANGED - len(inks), Image.Quantize.MEDIANCUT, kmeans=2)
    colours = bytes(palette.getpalette() or ()) + b"".join(bytes.fromhex(ink[1:]) for ink in inks)
    palette.putpalette(colours[: 3 * _UNCHANGED])
    return palette
