"""Read and write the overrides that both halves have: the lines of a war file that begin with "gm:"."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.house_rules import HouseRules
from rules.core.names import fold
from rules.core.notation import fields
from rules.core.notation.words import Words
from rules.core.orders import Override
from rules.core.overrides import kinds
from rules.core.overrides.keys import Key
from rules.core.overrides.values import write_value

MODERATOR = "gm"


def read_setting(keys: Mapping[str, Key], faction: Faction, key: str, text: str) -> kinds.Set:
    """Read the value for one of the keys, or raise `OrderError`."""
    try:
        setting = _setting(keys, words := Words(faction, text), key)
        words.finish()
    except UnreadableOrderError as error:
        raise UnreadableOrderError(f'{error} A value for {key} looks like "{keys[key].example}".') from None
    return setting


def _set(keys: Mapping[str, Key], words: Words) -> Override:
    words.faction = words.other()
    return _setting(keys, words, words.name("a thing to set", *keys))


def _setting(keys: Mapping[str, Key], words: Words, key: str) -> kinds.Set:
    """Read a key's value. For "cards" and "hand" alike, a count sets the hand's size and values set its cards."""
    words.skip("=")
    value = keys[key].read(words)
    if key in ("cards", "hand"):
        key = "cards" if isinstance(value, int) else "hand"
    return kinds.Set(words.faction, key, value)


def _turn(words: Words) -> Override:
    return kinds.SetTurn(words.other(), words.number("the round") if words.skip("round") else None)


def _rule(words: Words) -> Override:
    name = words.name("a house rule", *HouseRules.model_fields)
    words.skip("=")
    return kinds.SetRule(name, fold(words.take("its value")))


def _shuffle(words: Words) -> Override:
    try:
        return kinds.Shuffle(fields.integer(words.take("a seed")))
    except ValueError:
        raise UnreadableOrderError("A seed is a whole number.") from None


def shared_readers(keys: Mapping[str, Key], example: str) -> dict[str, tuple[Callable[[Words], Override], str]]:
    """Give each first word its reader and an example. `keys` and `example` are the half's own for "set"."""
    return {
        "set": (partial(_set, keys), example),
        "turn": (_turn, "turn saxony round 3"),
        "rule": (_rule, "rule victory_points 30"),
        "skip": (lambda words: kinds.Skip(), "skip"),
        "cancel": (lambda words: kinds.Cancel(words.place() if words.more() else None), "cancel E5"),
        "abort": (lambda words: kinds.Abort(), "abort"),
        "shuffle": (_shuffle, "shuffle 7"),
    }


def write_override(override: Override) -> str:
    """Write an override as it is read. It may hold a secret."""
    match override:
        case kinds.Set(faction, key, value):
            details: tuple[object, ...] = faction, key, write_value(value)
        case kinds.SetTurn(faction, number):
            details = faction, None if number is None else f"round {number}"
        case _:
            details = tuple(vars(override).values())
    return " ".join(str(word) for word in (override.verb, *details) if word is not None)
