"""The first half's overrides, and what they change, as text."""

import re
from collections.abc import Callable, Iterator, Mapping

from rules.core.errors import UnreadableOrderError
from rules.core.events import Change
from rules.core.factions import Faction
from rules.core.notation.belongings import NONE
from rules.core.notation.words import Words, read_command
from rules.core.orders import Override
from rules.core.overrides import notation
from rules.core.overrides.kinds import Set, Shuffle, Value
from rules.core.overrides.values import Facts, differences, write_value
from rules.standard.overrides.keys import KEYS, TABLE_KEYS
from rules.standard.overrides.kinds import Finish, SetTable, SetTogether
from rules.standard.state import Player, PublicView
from rules.standard.terms import Resource

# The first half's overrides as text: the lines of a war file that begin with "gm:".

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


def read_setting(faction: Faction, key: str, text: str) -> Override:
    """Read the value for one of `KEYS`, which may go on to others, as in "D7 with abilities speed"."""
    notation.read_setting(KEYS, faction, key, _WITH.split(text)[0])  # its refusal gives an example for this key
    return read_override(f"{Set.verb} {faction} {key} {text}")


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


# What differs between two public positions of the first half, in the terms of the notation.

_OF_THE_TABLE = ("round", "turn", "column", "structure_bonus", "encounters", "discards", "used_encounters")
_OF_A_PLAYER = (
    *("mat", "coins", "power", "popularity", "character", "workers", "mechs", "abilities", "upgrades", "recruits"),
    *("bonuses", "stars", "revealed", "factory_card", "last_column", "flags", "traps", "auction_price"),
)


def changes(before: PublicView, after: PublicView) -> tuple[Change, ...]:
    return tuple(differences(_facts(before), _facts(after), lambda key: NONE))


def _facts(public: PublicView) -> Facts:
    return {None: dict(_table_facts(public))} | {
        faction: dict(_player(own)) for faction, own in public.factions.items()
    }


def _table_facts(public: PublicView) -> Iterator[tuple[str, Value]]:
    yield from ((key, getattr(public, key)) for key in _OF_THE_TABLE)
    yield from (("first", public.turn_order[0]), ("factory_offer", public.offer_size))
    for place, pile in sorted(public.resources.items()):
        yield f"resources on {place}", " ".join(f"{pile[kind]} {kind}" for kind in Resource if kind in pile)
    yield "open actions", public.open_rows
    yield "owed", tuple(public.owed.benefits) if public.owed else None
    yield "movement", public.movement.stage if public.movement else None
    yield "encounter", "open" if public.encounter else None  # not its card, which a preview would make up
    if combat := public.combat:
        yield from (("combat", f"{combat.territory}, {combat.stage}"), ("sealed orders", combat.sealed))
    if result := public.result:
        yield from (("ending", result.ending), ("winner", result.winner))
    yield from ((name, str(value).lower()) for name, value in public.house_rules)


def _player(player: Player) -> Iterator[tuple[str, Value]]:
    yield from ((key, getattr(player, key)) for key in _OF_A_PLAYER)
    yield from (("cards", player.hand_size), ("objectives", player.objectives_held))
    yield from player.structures.items()
    yield "discounts", tuple(sorted(player.discounts.items()))
    yield "sprung", tuple(sorted(player.sprung.items()))
