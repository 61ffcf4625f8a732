"""The keys of a war file, and what each may hold."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.core.board import Hex
from rules.core.errors import PositionError
from rules.core.factions import Action, Faction, Upgrade
from rules.core.names import HOME, LOST, fold, read_faction, read_hex
from rules.core.notation import fields
from rules.core.notation.fields import list_of, one_of, table_of, up_to
from rules.core.position import limits
from rules.files.tables import (
    STARTS,
    Amount,
    BaseEntry,
    BaseFile,
    Party,
    Places,
    Round,
    Table,
    is_standard,
    read_table,
    top_level,
)

Divisions = Annotated[int, up_to(limits.DIVISIONS * len(Faction))]  # surrenders can bring a faction more than its own
_OF_A_PLAYER = ("mat", "objectives", "revealed", "discounts", "bonuses", "factory_card", "last_column")
_OF_THE_FIRST_HALF = (
    "structure_bonus",
    "encounter_deck",
    "used_encounters",
    "factory_offer",
    "encounters",
    "resources",
)


def _airship(value: object) -> str:
    return LOST if isinstance(value, str) and fold(value) == LOST else fields.place(value)


class FactionEntry(BaseEntry):
    """One [factions.name] table. What is left out is zero, empty or at home."""

    elsewhere = dict.fromkeys(_OF_A_PLAYER, "standard")

    coins: Amount = 0
    power: Annotated[int, up_to(limits.MAX_POWER)] = 0
    upgrades: Annotated[tuple[Upgrade, ...], list_of(one_of("an upgrade", tuple(Upgrade)), 4, repeats=False)] = ()
    airship: Annotated[str, BeforeValidator(_airship)] = HOME

    score: Amount | None = None
    stars: Annotated[int, up_to(6)] = 0
    structure_bonus: Amount = 0
    popularity: Annotated[int, up_to(18)] = 0
    resources: Amount = 0
    recruits: Annotated[int, up_to(4)] = 0
    workers: Annotated[tuple[Hex, ...], list_of(fields.place, 8)] = ()

    divisions: Annotated[dict[Hex, Divisions], table_of(read_hex)] = Field(default={})
    aboard: Annotated[int, up_to(limits.AIRSHIP_CAPACITY)] = 0
    recruitment_pool: Divisions | None = None
    deployment_pool: Divisions = 0
    last_action: Annotated[Action, BeforeValidator(one_of("an action", tuple(Action)))] | None = None
    in_war: Annotated[bool, BeforeValidator(fields.truth)] = True
    inherited: Divisions = 0
    casualties: Divisions = 0
    trophies: Amount = 0


class TruceEntry(Table):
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


class WarFile(BaseFile):
    """A war file whose values are each in range. `begin` judges whether they are possible together."""

    elsewhere = dict.fromkeys(_OF_THE_FIRST_HALF, "standard")

    start: Annotated[Start, BeforeValidator(one_of("a kind of start", STARTS))] = "mobilization"
    dealt: Annotated[bool, BeforeValidator(fields.truth)] = False  # nobody played the standard game, or won it
    standard_winner: Party | None = None
    votes: Annotated[tuple[Faction, ...], list_of(fields.faction, len(Faction), repeats=False)] = ()
    factions: Annotated[dict[Faction, FactionEntry], table_of(read_faction)] = Field(default={})
    truces: Annotated[tuple[TruceEntry, ...], list_of(lambda table: table, 1000)] = ()
    offers: Annotated[tuple[OfferEntry, ...], list_of(lambda table: table, 42)] = ()

    @property
    def first_round(self) -> int:
        """Give the round in which the position stands. Mobilization is round 0."""
        return 0 if self.start == "deployment" else self.round


def read_war_file(data: bytes | str, *, ignore: Collection[str] = ()) -> WarFile:
    """Read TOML or JSON, or raise `PositionError`. The top-level keys in `ignore` are not even looked at.

    A file that begins in the first half is refused: `read_standard_file` reads those.
    """
    return war_file_from(top_level(data, ignore))


def war_file_from(found: dict[str, Any]) -> WarFile:
    if is_standard(found):
        raise PositionError(
            "start",
            "this file begins with the standard game, and only a war can be begun here. Give a finished game with "
            'start = "mobilization", or play this file with `allout judge`.',
        )
    return read_table(WarFile, found)


def write_war_file(war: BaseFile) -> str:
    """Write the file as JSON, with only the keys that it was given."""
    return war.model_dump_json(exclude_unset=True)
