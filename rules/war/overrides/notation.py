"""Overrides as text: the lines of a war file that begin with "gm:"."""

from collections.abc import Callable, Mapping

from rules.core.errors import UnreadableOrderError
from rules.core.factions import Faction
from rules.core.names import UnknownNameError, fold
from rules.files import fields
from rules.war.house_rules import HouseRules
from rules.war.notation.belongings import NONE
from rules.war.notation.words import Words
from rules.war.overrides import kinds
from rules.war.overrides.armies import KEYS
from rules.war.overrides.kinds import Override
from rules.war.overrides.values import write_value

MODERATOR = "gm"


def read_override(text: str) -> Override:
    """Read an override without its "gm:", such as "set saxony coins 20", or raise `OrderError`."""
    words, hint = Words(Faction.NORDIC, text), ""
    try:
        reader, example = _READERS[words.name("an override", *_READERS)]
        hint = f' Write it like "{example}".'
        override = reader(words)
        words.finish()
    except (UnknownNameError, UnreadableOrderError) as error:
        raise UnreadableOrderError(f"{error}{hint}") from None
    return override


def read_setting(faction: Faction, key: str, text: str) -> kinds.Set:
    """Read the value for one of `KEYS`, or raise `OrderError`."""
    try:
        return _setting(Words(faction, text), key)
    except UnreadableOrderError as error:
        raise UnreadableOrderError(f'{error} A value for {key} looks like "{KEYS[key].example}".') from None


def _set(words: Words) -> Override:
    words.faction = words.other()
    return _setting(words, words.name("a thing to set", *KEYS))


def _setting(words: Words, key: str) -> kinds.Set:
    """Under either key for cards, a count sets the size of the hand and values set its very cards."""
    words.skip("=")
    value = KEYS[key].read(words)
    if key in ("cards", "hand"):
        key = "cards" if isinstance(value, int) else "hand"
    return kinds.Set(words.faction, key, value)


def _turn(words: Words) -> Override:
    return kinds.SetTurn(words.other(), words.number("the round") if words.skip("round") else None)


def _rule(words: Words) -> Override:
    name = words.name("a house rule", *HouseRules.model_fields)
    words.skip("=")
    return kinds.SetRule(name, fold(words.take("its value")))


def _truce(words: Words) -> Override:
    parties = words.other(), words.other()
    if words.skip(NONE):
        return kinds.SetTruce(parties)
    return kinds.SetTruce(parties, *words.term())


def _shuffle(words: Words) -> Override:
    try:
        return kinds.Shuffle(fields.integer(words.take("a seed")))
    except ValueError:
        raise UnreadableOrderError("A seed is a whole number.") from None


_READERS: Mapping[str, tuple[Callable[[Words], Override], str]] = {
    "set": (_set, "set saxony divisions E5=3"),
    "turn": (_turn, "turn saxony round 3"),
    "rule": (_rule, "rule victory_points 30"),
    "truce": (_truce, "truce nordic saxony B7 C6 rounds 3"),
    "skip": (lambda words: kinds.Skip(), "skip"),
    "cancel": (lambda words: kinds.Cancel(words.place() if words.more() else None), "cancel E5"),
    "remove": (lambda words: kinds.Remove(words.other()), "remove saxony"),
    "declare": (lambda words: kinds.Declare(None if words.skip("draw") else words.other()), "declare draw"),
    "abort": (lambda words: kinds.Abort(), "abort"),
    "shuffle": (_shuffle, "shuffle 7"),
}


def write_override(override: Override) -> str:
    """As `read_override` takes it. It may hold a secret."""
    return " ".join(str(word) for word in (override.verb, *_details(override)) if word is not None)


def _details(override: Override) -> tuple[object, ...]:
    match override:
        case kinds.Set(faction, key, value):
            return faction, key, write_value(value)
        case kinds.SetTurn(faction, number):
            return faction, None if number is None else f"round {number}"
        case kinds.SetTruce(parties, territories, rounds):
            return (*parties, *territories, "rounds", rounds) if territories else (*parties, NONE)
        case kinds.Declare(winner):
            return (winner or "draw",)
    return tuple(vars(override).values())
