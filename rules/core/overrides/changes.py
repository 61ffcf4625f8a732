"""Compare the public facts of two positions, in the terms of the notation."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from rules.core.events import Change
from rules.core.factions import Faction
from rules.core.overrides.kinds import Value
from rules.core.overrides.values import write_value

Facts: TypeAlias = Mapping[Faction | None, Mapping[str, Value]]
"""The values of each faction's keys, and under None those of the whole table."""


def differences(before: Facts, after: Facts, absent: Callable[[str], str]) -> Iterator[Change]:
    """Yield what differs, the table's first. `absent` gives the value of a key that one side lacks."""
    for owner in (None, *Faction):
        sides = before.get(owner, {}), after.get(owner, {})
        for key in {**sides[1], **sides[0]}:
            old, new = (write_value(facts[key]) if key in facts else absent(key) for facts in sides)
            if old != new:
                yield Change(owner, key, old, new)
