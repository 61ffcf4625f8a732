"""A force as one number, so that the search can add and look up thousands of them for each decision."""

from typing import TypeAlias

from rules.core.board import COORDINATES, Hex
from rules.war.state import Army, Force

Stack: TypeAlias = int
"""Its divisions, plus `MECH` for each mech, plus `CHARACTER`."""

MECH = 1 << 16
CHARACTER = 1 << 20


def stacks_of(army: Army) -> dict[Hex, Stack]:
    """For every hex of the board."""
    stacks = dict.fromkeys(COORDINATES, 0) | dict(army.divisions)
    for place in army.mechs:
        stacks[place] += MECH
    if army.character:
        stacks[army.character] += CHARACTER
    return stacks


def force_of(stack: Stack) -> Force:
    return Force(stack % MECH, stack % CHARACTER // MECH, stack >= CHARACTER)
