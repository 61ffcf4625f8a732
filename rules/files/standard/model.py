"""The keys of a file with start = "standard", and what each may hold."""

from collections.abc import Callable, Collection
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rules.core.board import Hex
from rules.core.errors import PositionError
from rules.core.factions import Faction
from rules.core.house_rules import HouseRules
from rules.core.names import SECRET, fold, read_faction, read_hex
from rules.core.notation import fields
from rules.core.notation.fields import list_of, one_of, table_of, up_to
from rules.core.position import limits
from rules.files.tables import STARTS, Amount, BaseEntry, BaseFile, Places, is_standard, read_table, top_level
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.terms import BonusTile, BottomAction, Column, Currency, MatName, Resource, Slot, Star
from rules.standard.winning.objectives import HAND_SIZE, OBJECTIVES

_OF_AN_ARMY = (
    *("airship", "aboard", "divisions", "recruitment_pool", "deployment_pool"),
    *("last_action", "in_war", "inherited", "casualties", "trophies"),
)


def _card(cards: Collection[int]) -> Callable[[object], int]:
    return lambda value: fields.within(value, 1, len(cards))


def _cards(cards: Collection[int], most: int, *, hidden: bool = False) -> BeforeValidator:
    """Read a list of cards' numbers, or one alone that cannot be a count. A `hidden` one may be "secret"."""

    def read(value: object) -> int | str:
        return SECRET if hidden and isinstance(value, str) and fold(value) == SECRET else _card(cards)(value)

    def read_all(value: object) -> object:
        if type(value) is not int:
            return fields.listed(value, read, most)
        if hidden and 0 <= value <= most:
            raise ValueError(
                f"{value} could be a count or a card's number. List the cards in [ ], with "
                f'"{SECRET}" for each that is to be dealt.'
            )
        return fields.listed([value], read, most)

    return BeforeValidator(read_all)


def _names(what: str, names: Collection[str]) -> BeforeValidator:
    return list_of(one_of(what, tuple(names)), len(names), repeats=False)


Hidden = tuple[int | Literal["secret"], ...]
Pile = Annotated[dict[Resource, Amount], table_of(one_of("a resource", tuple(Resource)))]


class PlayerEntry(BaseEntry):
    """One [factions.name] table. What is left out has its starting value, or is dealt."""

    elsewhere = dict.fromkeys(_OF_AN_ARMY, "war") | {"score": "mobilization"}

    mat: Annotated[MatName, BeforeValidator(one_of("a mat", tuple(MatName)))] | None = None
    coins: Amount | None = None
    power: Annotated[int, up_to(limits.MAX_POWER)] | None = None
    popularity: Annotated[int, up_to(limits.MAX_POPULARITY)] | None = None
    objectives: Annotated[Hidden, _cards(OBJECTIVES, HAND_SIZE, hidden=True)] | None = None
    revealed: Annotated[tuple[int, ...], _cards(OBJECTIVES, limits.MAX_STARS)] = ()
    workers: Annotated[tuple[Hex, ...], list_of(fields.place, limits.MAX_WORKERS)] | None = None
    upgrades: Annotated[tuple[Slot, ...], _names("a slot", tuple(Slot))] = ()
    discounts: Annotated[
        dict[BottomAction, Annotated[int, up_to(len(Slot))]], table_of(one_of("a bottom action", tuple(BottomAction)))
    ] = Field(default={})
    recruits: Annotated[tuple[BottomAction, ...], _names("a bottom action", tuple(BottomAction))] = ()
    bonuses: Annotated[tuple[Currency, ...], _names("a one-time bonus", tuple(Currency))] = ()
    stars: Annotated[tuple[Star, ...], list_of(one_of("a star", tuple(Star)), limits.MAX_STARS)] = ()
    factory_card: Annotated[int, BeforeValidator(_card(FACTORY_CARDS))] | None = None
    last_column: Annotated[Column, BeforeValidator(one_of("a column", tuple(Column)))] | None = None
    auction_price: Amount = 0


class StandardFile(BaseFile):
    """A file that begins in the first half. Its values are each in range, and `begin_standard` judges the rest."""

    elsewhere = dict.fromkeys(("standard_winner", "votes", "truces", "offers"), "war") | {"dealt": "mobilization"}

    start: Annotated[Literal["standard"], BeforeValidator(one_of("a kind of start", STARTS))]
    structure_bonus: Annotated[BonusTile, BeforeValidator(one_of("a bonus tile", tuple(BonusTile)))] | None = None
    encounter_deck: Annotated[tuple[int, ...], _cards(ENCOUNTER_CARDS, len(ENCOUNTER_CARDS))] = ()
    used_encounters: Annotated[tuple[int, ...], _cards(ENCOUNTER_CARDS, len(ENCOUNTER_CARDS))] = ()
    factory_offer: Annotated[Hidden, _cards(FACTORY_CARDS, len(FACTORY_CARDS), hidden=True)] | None = None
    encounters: Places | None = None
    resources: Annotated[dict[Hex, Pile], table_of(read_hex)] = Field(default={})
    factions: Annotated[dict[Faction, PlayerEntry], table_of(read_faction)] = Field(default={})


def read_standard_file(data: bytes | str, *, ignore: Collection[str] = ()) -> StandardFile:
    """Read a file with start = "standard", or raise `PositionError`. The top-level keys in `ignore` are left out."""
    found = top_level(data, ignore)
    if not is_standard(found):
        raise PositionError("start", 'a file that begins in the first half has start = "standard".')
    return read_table(StandardFile, found)


def new_game(factions: Collection[Faction], seed: int, house_rules: HouseRules | None = None) -> StandardFile:
    """Make the file of a fresh set-up, in which the seed deals everything."""
    entries = {faction: PlayerEntry() for faction in factions}
    file = StandardFile(start="standard", seed=seed, factions=entries)
    return file.model_copy(update={"house_rules": house_rules}) if house_rules else file
