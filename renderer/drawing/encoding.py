"""Encodes pictures as image files, still or animated."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import accumulate, chain
from types import MappingProxyType
from typing import Any, TypeAlias, TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from renderer.drawing.palette import Colour
from rules.core.phrases import either, quote

FORMATS: Mapping[str, str] = MappingProxyType(
    {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "webp": "webp", "gif": "gif"}
)
"""The image format for each lower-case file suffix."""

POST_FORMAT = "jpeg"
POST_SUFFIX = "jpg"
"""The format in which a still picture is drawn unless another is asked for, and the end of its file's name."""

MOST_BYTES = 600_000
"""A JPEG stays below this."""


def _quantization_table(flat: int, first: float, step: float) -> list[int]:
    """Build a JPEG table that coarsens evenly with frequency. The standard one blurs fine lines."""
    return [round(first + step * (x + y)) if x + y else flat for y in range(8) for x in range(8)]


def _map_tables(coarseness: float) -> list[list[int]]:
    return [
        _quantization_table(8, 13 * coarseness, 4.2 * coarseness),
        _quantization_table(5, 15 * coarseness, 11 * coarseness),
    ]


_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    "png": {"compress_level": 6},
    "jpeg": {"subsampling": "4:4:4"},
    "webp": {"quality": 88, "method": 2},
    "gif": {},
}
_FINE_TABLES = [_quantization_table(4, 5, 1.6), _quantization_table(3, 6, 4)]
_COARSENESS = (1, 1.12, 1.25, 1.4, 1.7, 2.1, 2.6)
_MOST_PIXELS = 3_250_000
"""A map with more would seldom fit with the finest tables, so it starts with the next."""


def check_format(image_format: str) -> None:
    if image_format not in _OPTIONS:
        raise ValueError(f"A map cannot be drawn as {quote(image_format)}; use {either(_OPTIONS)}.")


def encode(picture: Image.Image, image_format: str, *, fine: bool = False) -> bytes:
    """Return the picture's file. `fine` raises a JPEG's quality, for pictures much simpler than the map."""
    options = _OPTIONS[image_format]
    if image_format != "jpeg":
        return _saved(picture, image_format, options)
    for changes in _jpeg_attempts(picture.width * picture.height, fine=fine):
        if len(file := _saved(picture, image_format, {**options, **changes})) < MOST_BYTES:
            break
    return file


def _jpeg_attempts(pixels: int, *, fine: bool) -> Iterator[Mapping[str, Any]]:
    """Yield ways to ever smaller files. Optimized and progressive ones keep the pixels, in 2.5 and 6 times the time."""
    steps = _COARSENESS[1:] if pixels > _MOST_PIXELS else _COARSENESS
    tables = _FINE_TABLES if fine else _map_tables(steps[0])
    yield {"qtables": tables}
    yield {"qtables": tables, "optimize": True}
    for coarseness in steps:
        yield {"qtables": _map_tables(coarseness), "progressive": True}


def _saved(picture: Image.Image, image_format: str, options: Mapping[str, Any]) -> bytes:
    file = BytesIO()
    picture.save(file, image_format, **options)
    return file.getvalue()


# Writes an animated GIF. Frames are written as they are drawn, and hold only what changed.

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
