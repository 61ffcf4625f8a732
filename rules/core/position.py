"""What a position has in both halves, the limits on its numbers, and how changed copies of it are made."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from rules.core.board import Hex
from rules.core.factions import Ability, Faction, Penalty, Structure

# The numbers that more than one rule depends on.

DIVISIONS = 100
MAX_POWER = 16
MAX_ROUND = 10_000
MAX_MECHS = 4
MAX_TOKENS = 4
MAX_WORKERS = 8
MAX_POPULARITY = 18
MAX_STARS = 6
MECH_CAPACITY = 5
AIRSHIP_CAPACITY = 10
LARGE_GAME = 6
"""From this many factions, Polania's scoring (rule 2.1) and Crimea's wayfare (rule 4.7) change."""

DECK: Mapping[int, int] = {2: 16, 3: 12, 4: 8, 5: 6}
"""How many combat cards there are of each value (rule 1.6)."""


# Changed copies of the frozen dataclasses that make up a state, and the values that are derived from their fields.

T = TypeVar("T")

_DEPENDANTS: defaultdict[type, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
"""For each class and field, the derived values that a change of it outdates."""

_new, _set = object.__new__, object.__setattr__


class _Derived(Generic[T]):
    def __init__(self, compute: Callable[[Any], T], fields: tuple[str, ...]) -> None:
        self._compute, self._fields, self.__doc__ = compute, fields, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name
        for source in self._fields:
            _DEPENDANTS[owner][source].append(name)

    def __get__(self, instance: object, owner: type) -> T:
        if instance is None:  # asked of the class, as inspection tools do
            raise AttributeError(self._name)
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def derived_from(*fields: str) -> Callable[[Callable[[Any], T]], _Derived[T]]:
    """Make a cached property, which `evolve` carries over to a copy unless one of these fields changes."""
    return lambda compute: _Derived(compute, fields)


def evolve(original: T, changes: dict[str, Any], *, keep_derived: bool = False) -> T:
    """Copy with changes, as `dataclasses.replace` does but several times faster, because `__init__` does not run.

    `keep_derived` is for a caller who knows that the changes outdate no derived value.
    """
    kind, before = type(original), original.__dict__
    values = before | changes
    if len(values) != len(before):
        raise TypeError(f"{kind.__name__} lacks one of the fields {sorted(changes)}")
    if not keep_derived and (dependants := _DEPENDANTS.get(kind)):
        for changed in changes:
            if changed in dependants:
                for name in dependants[changed]:
                    values.pop(name, None)
    copy = _new(kind)
    _set(copy, "__dict__", values)
    return copy


def build(kind: type[T], values: dict[str, Any]) -> T:
    """Make a frozen dataclass from all of its fields, in half the time that its `__init__` takes."""
    made = _new(kind)
    _set(made, "__dict__", values)
    return made


# What a position has in both halves: each faction's belongings, the secrets, and who controls a territory.

K = TypeVar("K")


@dataclass(frozen=True)
class FactionState:
    """The public facts that a faction has in both halves."""

    coins: int = 0
    power: int = 0
    hand_size: int = 0
    mechs: tuple[Hex, ...] = ()
    abilities: tuple[Ability, ...] = ()
    structures: Mapping[Structure, Hex] = field(default_factory=dict)
    flags: tuple[Hex, ...] = ()
    traps: tuple[Hex, ...] = ()  # the armed ones, whose penalties are secret
    sprung: Mapping[Hex, Penalty] = field(default_factory=dict)

    @property
    def mine(self) -> Hex | None:
        return self.structures.get(Structure.MINE)

    @property
    def rally_points(self) -> Iterable[Hex]:
        """The territories to which rally leads."""
        return self.flags


class Position(Protocol):
    """The part of either half's public view that the shared rules read."""

    @property
    def factions(self) -> Mapping[Faction, FactionState]:
        """Every faction that began the game."""

    @derived_from()
    def control(self) -> Mapping[Hex, Faction]:
        """The controller of each territory that has one."""

    @derived_from()
    def occupied(self) -> frozenset[Hex]:
        """The territories where anybody has a unit on the ground."""

    @property
    def discards(self) -> tuple[int, ...]:
        """The discarded combat cards, sorted."""


@dataclass(frozen=True)
class BaseSecrets:
    """The secrets that both halves keep, with the seed and the counter that chance runs on."""

    seed: int
    rolls: int = 0
    deck: tuple[int, ...] = ()
    hands: Mapping[Faction, tuple[int, ...]] = field(default_factory=dict)
    penalties: Mapping[Hex, Penalty] = field(default_factory=dict)


def controllers(
    units: Mapping[Faction, Iterable[Hex]],
    structures: Mapping[Faction, Iterable[Hex]],
    traps: Mapping[Faction, Iterable[Hex]],
) -> dict[Hex, Faction]:
    """Apply rule S1.5: a unit controls before a structure, and that before an armed trap.

    Name territories only, and no bases. Of two factions with units on one, the later in `units` controls it.
    """
    return {place: one for claims in (traps, structures, units) for one, places in claims.items() for place in places}


def added(counts: Mapping[K, int], key: K, change: int) -> dict[K, int]:
    """Copy the counts with one changed. Zeros are left out."""
    changed = {**counts, key: counts.get(key, 0) + change}
    if not changed[key]:
        del changed[key]
    return changed


def without_one(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
