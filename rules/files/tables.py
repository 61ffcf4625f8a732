"""The keys that every kind of war file has, and how a file's tables are read."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from rules.core.board import TERRAIN, Hex
from rules.core.errors import PositionError
from rules.core.factions import Ability, Faction, Penalty, Structure
from rules.core.house_rules import HouseRules, read_house_rule
from rules.core.names import HOME, SECRET, fold, read_hex, read_name
from rules.core.notation import fields
from rules.core.notation.fields import KeyedError, list_of, one_of, table_of, up_to
from rules.core.phrases import quote, shorten
from rules.core.position import limits
from rules.files.decoding import decode

STARTS = ("standard", "mobilization", "war", "deployment")
MAX_ORDERS = 20_000
CARDS = sum(limits.DECK.values())
_AT_THE_TOP = (
    *("dealt", "standard_winner", "votes", "truces", "offers", "factions"),
    *("structure_bonus", "encounter_deck", "used_encounters", "factory_offer", "encounters", "resources"),
)
"""The top-level keys that `BaseFile` leaves to the kinds of file."""

M = TypeVar("M", bound="Table")
Amount = Annotated[int, up_to(1_000_000)]
Round = Annotated[int, BeforeValidator(lambda value: fields.within(value, 1, limits.MAX_ROUND + 10))]
Party = Annotated[Faction, BeforeValidator(fields.faction)]
Places = Annotated[tuple[Hex, ...], list_of(fields.place, len(TERRAIN), repeats=False)]
Place = Annotated[Hex, BeforeValidator(fields.place)]
Traps = Annotated[
    dict[Hex, Annotated[Penalty, BeforeValidator(one_of("a trap's penalty", tuple(Penalty)))]], table_of(read_hex)
]
ArmedTraps = Annotated[
    dict[Hex, Annotated[Penalty | Literal["secret"], BeforeValidator(one_of("a trap's penalty", (*Penalty, SECRET)))]],
    table_of(read_hex),
]


def _known_keys(value: object, what: str, names: Collection[str], elsewhere: Mapping[str, str]) -> dict[str, Any]:
    def read_key(typed: str) -> str:
        if (key := fold(typed)) not in names and key in elsewhere:
            raise ValueError(f'this key belongs to start = "{elsewhere[key]}".')
        if key not in names and key in (*BaseFile.model_fields, *_AT_THE_TOP):
            raise ValueError(f"{quote(typed)} belongs at the top of the file, above the first [table].")
        return read_name(typed, what, names)

    return {key: inner for key, inner in fields.keyed(value, read_key).items() if inner is not None}


def _hand(value: object) -> object:
    return fields.listed(value, fields.card, CARDS) if isinstance(value, list) else fields.within(value, 0, CARDS)


def _house_rules(value: object) -> dict[str, object]:
    read: dict[str, object] = {}
    for name, given in _known_keys(value, "a house rule", HouseRules.model_fields, {}).items():
        try:
            read[name] = read_house_rule(name, given)
        except ValueError as error:
            raise KeyedError(name, str(error)) from None
    return read


def _order_lines(value: object) -> list[str]:
    parts = [fields.text(part, "lines of orders") for part in (value if isinstance(value, list) else [value])]
    lines = [kept for part in parts for line in part.split("\n") if (kept := line.partition("#")[0].strip())]
    if len(lines) > MAX_ORDERS:
        raise ValueError(f"a war file holds at most {MAX_ORDERS:,} orders, and this has {len(lines):,}.")
    return lines


class Table(BaseModel):
    """A table whose keys may be spelled in any of the ways that people type them."""

    model_config = ConfigDict(frozen=True)
    elsewhere: ClassVar[Mapping[str, str]] = {}  # the keys of the other half, each with a start that takes it

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object) -> object:
        return value if isinstance(value, cls) else _known_keys(value, "a key here", cls.model_fields, cls.elsewhere)


class BaseEntry(Table):
    """The keys that a [factions.name] table has in both halves."""

    cards: Annotated[tuple[int, ...] | int, BeforeValidator(_hand)] = 0
    abilities: Annotated[tuple[Ability, ...], list_of(one_of("an ability", tuple(Ability)), 4, repeats=False)] = ()
    character: Place = HOME
    mechs: Annotated[tuple[Hex, ...], list_of(fields.place, limits.MAX_MECHS)] = ()
    structures: Annotated[dict[Structure, Place], table_of(one_of("a structure", tuple(Structure)))] = {}
    flags: Annotated[tuple[Hex, ...], list_of(fields.place, limits.MAX_TOKENS, repeats=False)] = ()
    traps: ArmedTraps = {}
    sprung: Traps = {}


class BaseFile(Table):
    """The top-level keys that a file has in both halves."""

    start: str
    seed: Annotated[int, BeforeValidator(fields.integer)] = 0
    turn: Party | None = None
    first: Party | None = None
    round: Round = 1
    discards: Annotated[tuple[int, ...], list_of(fields.card, CARDS)] = ()
    deck: Annotated[tuple[int, ...], list_of(fields.card, CARDS)] = ()
    orders: Annotated[tuple[str, ...], BeforeValidator(_order_lines)] = ()
    house_rules: Annotated[HouseRules, BeforeValidator(_house_rules)] = HouseRules()


def top_level(data: bytes | str, ignore: Collection[str] = ()) -> dict[str, Any]:
    """Decode a file, and leave out the top-level keys in `ignore`. Raises `PositionError`."""
    return _join_factions({key: value for key, value in decode(data).items() if fold(key) not in ignore})


def is_standard(found: Mapping[str, Any]) -> bool:
    """Decide whether a decoded file begins in the first half. Raises `PositionError` for an unknown start."""
    starts = [value for key, value in found.items() if fold(key) == "start" and value is not None]
    try:
        return "standard" in map(one_of("a kind of start", STARTS), starts)
    except ValueError as error:
        raise PositionError("start", str(error)) from None


def _join_factions(found: dict[str, Any]) -> dict[str, Any]:
    """To TOML, [Factions.togawa] and [factions.saxony] lie in two tables. They are one, unless a name is in both."""
    tables = {key: value for key, value in found.items() if fold(key) == "factions" and isinstance(value, dict)}
    joined = {name: entry for table in tables.values() for name, entry in table.items()}
    if len(tables) < 2 or len(joined) < sum(map(len, tables.values())):
        return found
    return {key: value for key, value in found.items() if key not in tables} | {next(iter(tables)): joined}


def read_table(kind: type[M], found: dict[str, Any]) -> M:
    """Check each value's type and range, or raise `PositionError` with the key of the first that is wrong."""
    try:
        return kind.model_validate(found)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = first.get("ctx", {}).get("error", first["msg"])
        keys = (*first["loc"], *([cause.key] if isinstance(cause, KeyedError) else []))
        raise PositionError(".".join(shorten(str(key), 20) for key in keys), str(cause)) from None
