"""Encodes a picture as an image file."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from types import MappingProxyType
from typing import Any

from PIL import Image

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


_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    "png": {"compress_level": 6},
    "jpeg": {
        "qtables": [_quantization_table(8, 13, 4.2), _quantization_table(5, 15, 11)],
        "subsampling": "4:4:4",
        "optimize": True,
    },
    "webp": {"quality": 88, "method": 2},
    "gif": {},
}
_FINE_JPEG: Mapping[str, Any] = {"qtables": [_quantization_table(4, 5, 1.6), _quantization_table(3, 6, 4)]}
_TIGHTER_JPEGS: Sequence[Mapping[str, Any]] = [
    {
        "progressive": True,
        "qtables": [_quantization_table(8, 13 * scale, 4.2 * scale), _quantization_table(5, 15 * scale, 11 * scale)],
    }
    for scale in (1, 1.12, 1.25, 1.4, 1.7, 2.1, 2.6)
]
"""For a file that is too large. The first has the very same pixels, and is only slower to write."""


def check_format(image_format: str) -> None:
    if image_format not in _OPTIONS:
        raise ValueError(f"A map cannot be drawn as {quote(image_format)}; use {either(_OPTIONS)}.")


def encode(picture: Image.Image, image_format: str, *, fine: bool = False) -> bytes:
    """Return the picture's file. `fine` raises a JPEG's quality, for pictures much simpler than the map."""
    options = _OPTIONS[image_format]
    if image_format != "jpeg":
        return _saved(picture, image_format, options)
    for changes in (_FINE_JPEG if fine else {}, *_TIGHTER_JPEGS):
        if len(file := _saved(picture, image_format, {**options, **changes})) < MOST_BYTES:
            break
    return file


def _saved(picture: Image.Image, image_format: str, options: Mapping[str, Any]) -> bytes:
    file = BytesIO()
    picture.save(file, image_format, **options)
    return file.getvalue()
