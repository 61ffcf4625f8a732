"""Fit text into Discord messages, and keep other people's text inert."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable

MESSAGE_LIMIT = 2000
PHONE_LINES = 22
"""The lines of a reply that a phone of 390 by 844 pixels shows at once, with two rows of buttons."""
_PHONE_WIDTH, _PHONE_WIDTH_SMALL = 40, 48  # in characters
_STAMP = re.compile(r"<t:\d+:(\w)>")
_STAMPS_SHOWN = {"R": "in 23 hours", "t": "12:00 PM", "f": "September 30, 2026 12:00 PM"}
_PERCENT_STEP = 5
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]|(?<=^\d)\.")
_ADDRESS = re.compile(r"[.:]\S*")  # a slash makes a link only after a dot or a colon
_SLASH = re.compile(r"(?<=\w)/|/(?=/)")
_JOINERS = "\u200c\u200d"  # emoji and several scripts need these


def one_line(text: str) -> str:
    """Remove line breaks, control characters, and marks that turn the writing direction."""
    words = " ".join(text.split())
    if words.isprintable():
        return words
    return "".join(one for one in words if unicodedata.category(one) not in ("Cc", "Cf", "Cs") or one in _JOINERS)


def plain(text: str) -> str:
    """Escape a user's text so that it shows as typed, with no markdown, link or mention."""
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], one_line(text))
    return _ADDRESS.sub(lambda found: _SLASH.sub(r"\\/", found[0]), escaped).replace("@", "@\u200b")


def percent(chance: float) -> str:
    """Round a chance to five per cent, since the odds are sampled."""
    rounded = _PERCENT_STEP * round(100 * chance / _PERCENT_STEP)
    if rounded == 0:
        return f"under {_PERCENT_STEP}%"
    return f"over {100 - _PERCENT_STEP}%" if rounded == 100 else f"{rounded}%"


def phone_lines(blocks: Iterable[str]) -> int:
    """Estimate the lines that a text takes on a phone, once it is wrapped."""
    shown = _STAMP.sub(lambda stamp: _STAMPS_SHOWN[stamp[1]], re.sub(r"\*\*|`|\\(?=\W)", "", "\n".join(blocks)))
    return sum(
        len(textwrap.wrap(line.removeprefix("-# "), _PHONE_WIDTH_SMALL if line.startswith("-# ") else _PHONE_WIDTH))
        or 1
        for line in shown.split("\n")
    )


def pages(blocks: Iterable[str], limit: int = MESSAGE_LIMIT) -> list[str]:
    """Join the blocks into as few messages as hold them. Nothing is cut off."""
    found: list[str] = []
    for piece in (piece for block in blocks for piece in _pieces(block, limit)):
        if found and len(found[-1]) + 1 + len(piece) <= limit:
            found[-1] += "\n" + piece
        else:
            found.append(piece)
    return [page.strip() for page in found if page.strip()]


def _pieces(block: str, limit: int) -> list[str]:
    if len(block) <= limit:
        return [block]
    lines = block.split("\n")
    return [line[start : start + limit] for line in lines for start in range(0, len(line), limit)]
