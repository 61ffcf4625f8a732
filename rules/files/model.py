"""The keys of a war file, and what each may hold."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from rules.core import limits
from rules.core.board import TERRAIN, Hex
from rules.core.errors import PositionError
from rules.core.factions import Ability, Action, Faction, Penalty, Structure, Upgrade
from rules.core.house_rules import HouseRules, read_house_rule
from rules.core.names import HOME, fold, read_faction, read_hex, read_name
from rules.core.names import LOST as LOST
from rules.core.names import SECRET as SECRET
from rules.core.notation import fields
from rules.core.notation.fields import KeyedError, list_of, one_of, table_of, up_to
from rules.core.phrases import quote, shorten
from rules.files.decoding import decode

MAX_ORDERS = 20_000
_CARDS = sum(limits.DECK.values())

Amount = Annotated[int, up_to(1_000_000)]
Divisions = Annotated[int, up_to(limits.DIVISIONS * len(Faction))]  # surrenders can bring a faction more than its own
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


def _known_keys(value: object, what: str, names: Collection[str]) -> dict[str, Any]:
    def read_key(typed: str) -> str:
        if fold(typed) not in names and fold(typed) in WarFile.model_fields:
            raise ValueError(f"{quote(typed)} belongs at the top of the file, above the first [table].")
        return read_name(typed, what, names)

    return {key: inner for key, inner in fields.keyed(value, read_key).items() if inner is not None}


def _hand(value: object) -> object:
    return fields.listed(value, fields.card, _CARDS) if isinstance(value, list) else fields.within(value, 0, _CARDS)


def _airship(value: object) -> str:
    return LOST if isinstance(value, str) and fold(value) == LOST else fields.place(value)


def _house_rules(value: object) -> dict[str, object]:
    read: dict[str, object] = {}
    for name, given in _known_keys(value, "a house rule", HouseRules.model_fields).items():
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


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, value: object) -> object:
        return value if isinstance(value, cls) else _known_keys(value, "a key here", cls.model_fields)


class FactionEntry(_Table):
    """One [factions.name] table. What is left out is zero, empty or at home."""

    coins: Amount = 0
    power: Annotated[int, up_to(limits.MAX_POWER)] = 0
    cards: Annotated[tuple[int, ...] | int, BeforeValidator(_hand)] = 0
    upgrades: Annotated[tuple[Upgrade, ...], list_of(one_of("an upgrade", tuple(Upgrade)), 4, repeats=False)] = ()
    abilities: Annotated[tuple[Ability, ...], list_of(one_of("an ability", tuple(Ability)), 4, repeats=False)] = ()
    character: Place = HOME
    mechs: Annotated[tuple[Hex, ...], list_of(fields.place, limits.MAX_MECHS)] = ()
    airship: Annotated[str, BeforeValidator(_airship)] = HOME
    structures: Annotated[dict[Structure, Place], table_of(one_of("a structure", tuple(Structure)))] = {}
    flags: Annotated[tuple[Hex, ...], list_of(fields.place, limits.MAX_TOKENS, repeats=False)] = ()
    traps: ArmedTraps = {}
    sprung: Traps = {}

    score: Amount | None = None
    stars: Annotated[int, up_to(6)] = 0
    structure_bonus: Amount = 0
    popularity: Annotated[int, up_to(18)] = 0
    resources: Amount = 0
    recruits: Annotated[int, up_to(4)] = 0
    workers: Annotated[tuple[Hex, ...], list_of(fields.place, 8)] = ()

    divisions: Annotated[dict[Hex, Divisions], table_of(read_hex)] = {}
    aboard: Annotated[int, up_to(limits.AIRSHIP_CAPACITY)] = 0
    recruitment_pool: Divisions | None = None
    deployment_pool: Divisions = 0
    last_action: Annotated[Action, BeforeValidator(one_of("an action", tuple(Action)))] | None = None
    in_war: Annotated[bool, BeforeValidator(fields.truth)] = True
    inherited: Divisions = 0
    casualties: Divisions = 0
    trophies: Amount = 0


class TruceEntry(_Table):
    """One [[truces]] table: territories that are covered `until` the end of a round."""

    between: Annotated[tuple[Faction, ...], list_of(fields.faction, 2, repeats=False)] = ()
    territories: Places = ()
    until: Round | None = None


class OfferEntry(TruceEntry):
    """One [[offers]] table. The first faction offers the truce, and the offer stands `until` the end of a round."""

    rounds: Annotated[int, BeforeValidator(lambda value: fields.within(value, 1, 10))] = 1


Start = Literal["mobilization", "war", "deployment"]
_ARMY_KEYS = ("divisions", "aboard", "recruitment_pool", "last_action", "in_war", "inherited", "casualties", "trophies")
_TABLE_KEYS = ("turn", "first", "standard_winner", "discards", "truces")
KEYS_OF: dict[Start, tuple[str, ...]] = {
    "mobilization": ("dealt", "score", "stars", "structure_bonus", "popularity", "resources", "recruits", "workers"),
    "war": (*_ARMY_KEYS, *_TABLE_KEYS, "round", "votes", "offers"),
    "deployment": (*_ARMY_KEYS, *_TABLE_KEYS, "deployment_pool"),
}
"""The keys, of the file or of a faction, that each kind of start takes and some other kind does not."""


class WarFile(_Table):
    """A war file whose values are each in range. `begin` judges whether they are possible together."""

    start: Annotated[Start, BeforeValidator(one_of("a kind of start", KEYS_OF))] = "mobilization"
    seed: Annotated[int, BeforeValidator(fields.integer)] = 0
    dealt: Annotated[bool, BeforeValidator(fields.truth)] = False  # nobody played the standard game, or won it
    turn: Party | None = None
    first: Party | None = None
    round: Round = 1
    standard_winner: Party | None = None
    discards: Annotated[tuple[int, ...], list_of(fields.card, _CARDS)] = ()
    votes: Annotated[tuple[Faction, ...], list_of(fields.faction, len(Faction), repeats=False)] = ()
    deck: Annotated[tuple[int, ...], list_of(fields.card, _CARDS)] = ()
    orders: Annotated[tuple[str, ...], BeforeValidator(_order_lines)] = ()
    house_rules: Annotated[HouseRules, BeforeValidator(_house_rules)] = HouseRules()
    factions: Annotated[dict[Faction, FactionEntry], table_of(read_faction)] = {}
    truces: Annotated[tuple[TruceEntry, ...], list_of(lambda table: table, 1000)] = ()
    offers: Annotated[tuple[OfferEntry, ...], list_of(lambda table: table, 42)] = ()

    @property
    def first_round(self) -> int:
        """Give the round in which the position stands. Mobilization is round 0."""
        return 0 if self.start == "deployment" else self.round


def read_war_file(data: bytes | str, *, ignore: Collection[str] = ()) -> WarFile:
    """Read TOML or JSON, or raise `PositionError`. The top-level keys in `ignore` are not even looked at."""
    return war_file_from(_join_factions({key: value for key, value in decode(data).items() if fold(key) not in ignore}))


def _join_factions(found: dict[str, Any]) -> dict[str, Any]:
    """To TOML, [Factions.togawa] and [factions.saxony] lie in two tables. They are one, unless a name is in both."""
    tables = {key: value for key, value in found.items() if fold(key) == "factions" and isinstance(value, dict)}
    joined = {name: entry for table in tables.values() for name, entry in table.items()}
    if len(tables) < 2 or len(joined) < sum(map(len, tables.values())):
        return found
    return {key: value for key, value in found.items() if key not in tables} | {next(iter(tables)): joined}


def war_file_from(found: dict[str, Any]) -> WarFile:
    try:
        return WarFile.model_validate(found)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        cause = first.get("ctx", {}).get("error", first["msg"])
        keys = (*first["loc"], *([cause.key] if isinstance(cause, KeyedError) else []))
        raise PositionError(".".join(shorten(str(key), 20) for key in keys), str(cause)) from None


def write_war_file(war: WarFile) -> str:
    """The file as JSON, with only the keys that it was given."""
    return war.model_dump_json(exclude_unset=True)
