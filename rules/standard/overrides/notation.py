"""The first half's overrides as text: the lines of a war file that begin with "gm:"."""

import re
from collections.abc import Callable, Mapping

from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.notation.words import Words, read_command
from rules.core.orders import Override
from rules.core.overrides import notation
from rules.core.overrides.kinds import Set, Shuffle
from rules.core.overrides.values import write_value
from rules.standard.overrides.factions import KEYS
from rules.standard.overrides.kinds import Finish, SetTable, SetTogether
from rules.standard.overrides.table import TABLE_KEYS

_WITH = re.compile(r"\swith\s", re.IGNORECASE)


def read_override(text: str) -> Override:
    """Read an override without its "gm:", such as "set rusviet mechs D7 with abilities speed". Raises `OrderError`."""
    Words(Faction.NORDIC, text)  # refuses an overlong line as a whole
    head, *further = _WITH.split(text)
    first = _read(head)
    if not further:
        return first
    if not isinstance(first, Set):
        raise UnreadableOrderError('Only "set" takes "with", as in "set rusviet mechs D7 with abilities speed".')
    others = (_read(f"{Set.verb} {first.faction} {part}") for part in further)
    return SetTogether((first, *(part for part in others if isinstance(part, Set))))


def _read(text: str) -> Override:
    return read_command(Words(Faction.NORDIC, text), "an override", _READERS)


def _table(words: Words) -> Override:
    key = words.name("a thing to set", *TABLE_KEYS)
    words.skip("=")
    try:
        return SetTable(key, TABLE_KEYS[key].read(words))
    except UnreadableOrderError as error:
        raise UnreadableOrderError(f'{error} A value for {key} looks like "{TABLE_KEYS[key].example}".') from None


_READERS: Mapping[str, tuple[Callable[[Words], Override], str]] = {
    **notation.shared_readers(KEYS, "set rusviet workers D7 D7 E7"),
    "table": (_table, "table resources D7 2 oil 1 food"),
    "finish": (lambda words: Finish(), "finish"),
}


def write_override(override: Override) -> str:
    """Write an override as `read_override` takes it. It may hold a secret."""
    match override:
        case SetTogether((first, *further)):
            settings = (f"{part.key} {write_value(part.value)}" for part in further)
            return " with ".join([notation.write_override(first), *settings])
        case SetTable(key, value):
            return f"{override.verb} {key} {write_value(value)}"
    return notation.write_override(override)


def redact(written: str) -> str:
    """Cut the secrets out of a written override. Any other text is returned as it is."""
    match written.split():
        case [Shuffle.verb, *_]:
            return Shuffle.verb
        case [SetTable.verb, key, *_] if TABLE_KEYS[key].secret:
            return f"{SetTable.verb} {key}"
        case [Set.verb, faction, *settings]:
            parts = (part.partition(" ") for part in _WITH.split(" ".join(settings)))
            shown = (key if KEYS[key].secret else f"{key} {value}" for key, _, value in parts)
            return f"{Set.verb} {faction} {' with '.join(shown)}"
    return written
