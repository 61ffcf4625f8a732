"""Decode a war file, however it was saved, into plain data of a sane size."""

import json
import re
import tomllib
from typing import Any

from rules.core.errors import PositionError
from rules.core.phrases import quote, shorten

MAX_BYTES = 1024 * 1024
_MAX_DEPTH = 6
_MAX_VALUES = 30_000
_MAX_BITS = 256
_TOO_DEEP = "This file is nested far deeper than a war file can be."
_TOO_LONG = "a number in it is far too long."

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_PHONE_PUNCTUATION = str.maketrans(
    {0x201C: '"', 0x201D: '"', 0x201E: '"', 0x2018: "'", 0x2019: "'", 0xA0: " ", 0x202F: " ", 0x3000: " "}
    | dict.fromkeys((0x200B, 0xFEFF, 0x1A), "")
)
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|\'\'\'.*?(?:\'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#[^\n]*+',
    re.DOTALL,
)
"""Each kind matches even if it is never closed, so that no part of a file is scanned twice."""

_MANY_DOTS = re.compile(r"(?:\.[^.=,\n]*+){12}")
_CODE_FENCE = re.compile(r"^```[A-Za-z]*+ *+$", re.MULTILINE)
_SPACED_HEADER = re.compile(
    r"^([ \t]*+\[ *+factions *+\. *+)([a-z]++(?: ++[a-z]++){1,3})", re.IGNORECASE | re.MULTILINE
)


def decode(data: bytes | str) -> dict[str, Any]:
    if len(data) > MAX_BYTES:
        raise PositionError("", "A war file is at most 1 MB, and this is larger.")
    text = (data if isinstance(data, str) else _text(data)).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        found = _parse(text)
    except PositionError:
        if (mended := _mend(text)) == text:
            raise
        found = _parse(mended)
    _check_size(found)
    return found


def _text(data: bytes) -> str:
    from charset_normalizer import from_bytes  # here, since it would take 3 MB in each worker, which reads no file

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False)
    found = min(readings, key=lambda one: one.encoding != "utf_8", default=None)  # it rates invisible characters low
    if found is None or "\0" in str(found):
        raise PositionError("", "This is not a text file. Save the war as plain text, in UTF-8.")
    return str(found)


def _mend(text: str) -> str:
    """Undo what phones and chats do to text, and quote a name such as [factions.Rusviet Union]."""
    return _SPACED_HEADER.sub(r'\1"\2"', _CODE_FENCE.sub("", text.translate(_PHONE_PUNCTUATION)))


def _parse(text: str) -> dict[str, Any]:
    is_json = text.lstrip().startswith("{")
    if not is_json:
        _check_outline(_TEXT_OR_COMMENT.sub("x", text))
    try:
        found: dict[str, Any] = json.loads(text, object_pairs_hook=_once_each) if is_json else tomllib.loads(text)
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise _syntax_error(text, "JSON" if is_json else "TOML", str(error)) from None
    except RecursionError:
        raise PositionError("", _TOO_DEEP) from None
    except PositionError:
        raise
    except ValueError:
        raise PositionError("", f"This file cannot be read: {_TOO_LONG}") from None
    return found


def _check_outline(outline: str) -> None:
    """Keep from tomllib what it would take long over: a key of many parts, or a great many values."""
    if _MANY_DOTS.search(outline):
        raise PositionError("", _TOO_DEEP)
    if sum(map(outline.count, ".,=[")) > _MAX_VALUES:
        raise PositionError("", "This file holds far more values than a war file can.")


def _syntax_error(text: str, language: str, message: str) -> PositionError:
    lines = text.rstrip().split("\n")
    found = re.search(r"line (\d+),? column \d+", message)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    cause = shorten(re.split(r" \(at |: line \d", message)[0], 100)
    if cause.startswith("Invalid value"):
        cause += '; words need quotes, as in character = "E4"'
    elif cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = "it gives a key or a table for the second time"
    return PositionError(f"line {number}", f"{quote(lines[number - 1].strip())} is not valid {language}: {cause}.")


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise PositionError(shorten(key), "this key is given twice.")
        table[key] = value
    return table


def _check_size(found: dict[str, Any]) -> None:
    level: list[tuple[str, Any]] = [("", found)]
    for _ in range(_MAX_DEPTH):
        deeper: list[tuple[str, Any]] = []
        for key, value in level:
            if isinstance(value, dict):
                deeper += [(f"{key}.{shorten(name)}".lstrip("."), inner) for name, inner in value.items()]
            elif isinstance(value, list):
                deeper += [(key, inner) for inner in value]
            elif isinstance(value, int) and value.bit_length() > _MAX_BITS:
                raise PositionError(key, _TOO_LONG)
            if len(deeper) > _MAX_VALUES:
                raise PositionError(key, "this holds far more than a war file can.")
        level = deeper
    if level:
        raise PositionError(level[0][0], _TOO_DEEP)
