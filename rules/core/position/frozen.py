"""Changed copies of the frozen dataclasses that make up a state, and the values that are derived from their fields."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

K = TypeVar("K")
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


def added(counts: Mapping[K, int], key: K, change: int) -> dict[K, int]:
    """Copy the counts with one changed. Zeros are left out."""
    changed = {**counts, key: counts.get(key, 0) + change}
    if not changed[key]:
        del changed[key]
    return changed


def without_one(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]
