"""A way for a unit to get somewhere, in terms that belong to neither half."""

from typing import NamedTuple

from rules.core.board import Hex


class Way(NamedTuple):
    """One unit's move, from where it stands to where it ends."""

    unit: str
    path: tuple[Hex, ...]
    flies: bool = False
    by_factory_card: bool = False  # the Move column would not take it that far
