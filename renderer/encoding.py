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

_OPTIONS: Mapping[str, Mapping[str, Any]] = {
    "png": {"compress_level": 5},
    "jpeg": {"quality": 80, "subsampling": "4:4:4"},
    "webp": {"quality": 90, "method": 1},
    "gif": {"optimize": False},
}
_PALETTED = {"png", "gif"}
"""The art is flat, so 256 colours do for it, and make a PNG a third of the size."""


def check_format(image_format: str) -> None:
    if image_format not in _OPTIONS:
        raise ValueError(f"A map cannot be drawn as {quote(image_format)}; use {either(_OPTIONS)}.")


def encode(picture: Image.Image, image_format: str) -> bytes:
    if image_format in _PALETTED:
        picture = picture.quantize(method=Image.Quantize.FASTOCTREE)
    file = BytesIO()
    picture.save(file, image_format, **_OPTIONS[image_format])
    return file.getvalue()
