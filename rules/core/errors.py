"""The ways in which the rules say no."""

from collections.abc import Iterator
from typing import TypeAlias

Faults: TypeAlias = Iterator[tuple[str, str]]
"""What is wrong with a position: each a key and a cause."""


class OrderError(ValueError):
    """An order was refused. Its message is for the player who gave it."""


class UnreadableOrderError(OrderError):
    """The text is no order."""


class IllegalOrderError(OrderError):
    """The order breaks the rule whose number is `rule`."""

    def __init__(self, reason: str, rule: str) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} (rule {self.rule})."


class OverrideError(OrderError):
    """A moderator's override cannot be made. The message gives the cause."""


class PositionError(ValueError):
    """A war file cannot be read, or a position is impossible. `key` says where, in the war file's terms."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(key, cause)
        self.key = key
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}" if self.key else self.cause


def refuse_if(refusal: IllegalOrderError | None) -> None:
    """Raise a copy, so that a refusal may be cached without keeping a traceback alive."""
    if refusal is not None:
        raise IllegalOrderError(refusal.reason, refusal.rule)
