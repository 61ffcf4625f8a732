"""From a picture to the bytes of a file."""

from collections.abc import Mapping
from io import BytesIO
from types import MappingProxyType
from typing import Any

from PIL import Image

from rules.phrases import either, quote

FORMATS: Mapping[str, str] = MappingProxyType(
    {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "webp": "webp", "gif": "gif"}
)
"""The image format for each lower-case file suffix."""

POST_FORMAT = "jpeg"
POST_SUFFIX = "jpg"
"""The format in which a still picture is drawn unless another is asked for, and the end of its file's name."""


def _ramp(flat: int, first: float, step: float) -> list[int]:
    """A JPEG table that coarsens evenly with frequency. The standard one is for photographs, and blurs fine lines."""
    return [round(first + step * (x + y)) if x + y else flat for y in range(8) for x in range(8)]


_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    "png": {"compress_level": 6},
    "jpeg": {"qtables": [_ramp(8, 13, 4.2), _ramp(5, 15, 11)], "subsampling": "4:4:4", "optimize": True},
    "webp": {"quality": 88, "method": 2},
    "gif": {},
}
_FINE_JPEG: Mapping[str, Any] = {**_OPTIONS["jpeg"], "qtables": [_ramp(4, 5, 1.6), _ramp(3, 6, 4)]}


def check_format(image_format: str) -> None:
    if image_format not in _OPTIONS:
        raise ValueError(f"A map cannot be drawn as {quote(image_format)}; use {either(_OPTIONS)}.")


def encode(picture: Image.Image, image_format: str, *, fine: bool = False) -> bytes:
    """A picture with much less in it than the map can afford to be `fine`."""
    file = BytesIO()
    picture.save(file, image_format, **(_FINE_JPEG if fine and image_format == "jpeg" else _OPTIONS[image_format]))
    return file.getvalue()
