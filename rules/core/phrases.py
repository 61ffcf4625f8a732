"""Small helpers for writing English: counts, lists and quotations."""

from collections.abc import Iterable

_QUOTE_LIMIT = 40


def count(number: int, noun: str) -> str:
    """Write a number with its noun, such as "1 division" or "3 divisions"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def series(items: Iterable[object], last: str = "and") -> str:
    """Write a list, such as "D7, E6 and E7"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def either(items: Iterable[object]) -> str:
    return series(items, "or")


def shorten(text: str, limit: int = _QUOTE_LIMIT) -> str:
    """Make somebody's text short and printable."""
    kept = text if len(text) <= limit else text[: limit - 1] + "…"
    return "".join(letter if letter.isprintable() else " " for letter in kept)


def quote(text: str) -> str:
    return f'"{shorten(text)}"'
