"""The numbers on the mats, the cards and the tiles, loaded from components.toml and validated."""

import tomllib
from collections.abc import Collection, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from rules.core.board import Hex, gates
from rules.core.factions import Ability as Ability
from rules.core.factions import Faction
from rules.core.phrases import count as count
from rules.core.phrases import either as either
from rules.core.phrases import series as series
from rules.core.position.limits import LARGE_GAME as LARGE_GAME
from rules.core.steps import RIVERWALK as RIVERWALK
from rules.standard.terms import (
    Benefit,
    BonusTile,
    BottomAction,
    Column,
    Currency,
    FactionAbility,
    MatName,
    Resource,
    Slot,
)

MAT_COLUMNS = (Column.MOVE, Column.BOLSTER, Column.TRADE, Column.PRODUCE)
_Once = Annotated[int, Field(ge=0, le=1)]


class _Component(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class MatColumn(_Component):
    """A top action over a bottom action, with that one's cost, its least cost and its coins."""

    top: Column
    bottom: BottomAction
    cost: PositiveInt
    min_cost: PositiveInt
    coins: NonNegativeInt


class Mat(_Component):
    """A player mat. Its columns run from left to right."""

    rank: PositiveInt
    popularity: NonNegativeInt
    coins: NonNegativeInt
    columns: tuple[MatColumn, ...]

    @cached_property
    def by_top(self) -> Mapping[Column, MatColumn]:
        return {column.top: column for column in self.columns}

    @cached_property
    def by_bottom(self) -> Mapping[BottomAction, MatColumn]:
        return {column.bottom: column for column in self.columns}

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_all("top action", [column.top for column in self.columns], MAT_COLUMNS)
        _check_all("bottom action", [column.bottom for column in self.columns], tuple(BottomAction))
        discounts = [column.cost - column.min_cost for column in self.columns]
        if min(discounts) < 0 or sum(discounts) != len(Slot):
            raise ValueError(f"the costs must fall by {len(Slot)} in all, one for each upgrade")
        return self


class FactionStart(_Component):
    """What a faction begins with (rule S1.1)."""

    power: NonNegativeInt
    cards: NonNegativeInt
    workers: tuple[Hex, Hex]
    ability: FactionAbility


class Gains(_Component):
    """What an encounter option or a Factory card gives."""

    coins: NonNegativeInt = 0
    power: NonNegativeInt = 0
    popularity: NonNegativeInt = 0
    cards: NonNegativeInt = 0
    food: NonNegativeInt = 0
    wood: NonNegativeInt = 0
    metal: NonNegativeInt = 0
    oil: NonNegativeInt = 0
    workers: NonNegativeInt = 0
    upgrade: _Once = 0
    deploy: _Once = 0
    build: _Once = 0
    enlist: _Once = 0
    any_resources: NonNegativeInt = 0
    produce_territories: NonNegativeInt = 0

    @cached_property
    def currencies(self) -> Mapping[Currency, int]:
        return {currency: amount for currency in Currency if (amount := getattr(self, currency))}

    @cached_property
    def resources(self) -> Mapping[Resource, int]:
        return {resource: amount for resource in Resource if (amount := getattr(self, resource))}

    @cached_property
    def benefits(self) -> Mapping[Benefit, int]:
        """The gains that need a choice, each with the most resources or territories that it allows, or else 1."""
        amounts = {Benefit(action): getattr(self, action) for action in BottomAction}
        amounts |= {Benefit.RESOURCES: self.any_resources, Benefit.PRODUCE: self.produce_territories}
        return {benefit: amount for benefit, amount in amounts.items() if amount}


class EncounterOption(_Component):
    """One of the three options of an encounter card (section S7)."""

    cost: Mapping[Currency, PositiveInt]
    gain: Gains


class FactoryCard(_Component):
    """The top action of a Factory card: its cost, and its gain or two gains to choose between (rule S8.2)."""

    cost: Mapping[Currency, PositiveInt]
    gain_one_of: Annotated[tuple[Gains, ...], Field(min_length=1, max_length=2)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.cost.get(Currency.CARDS, 0) > 1:
            raise ValueError("a Factory card costs at most one combat card")
        if any(gains.resources or gains.workers for gains in self.gain_one_of):
            raise ValueError("a Factory card has no territory for named resources or workers")
        if len(self.gain_one_of) > 1 and any(gains.currencies for gains in self.gain_one_of):
            raise ValueError("of two gains to choose between, each must need a choice")
        return self


class Components(_Component):
    """All that components.toml holds."""

    mats: Mapping[MatName, Mat]
    factions: Mapping[Faction, FactionStart]
    structure_bonus: Mapping[BonusTile, Annotated[tuple[NonNegativeInt, ...], Field(min_length=1)]]
    encounters: Mapping[int, tuple[EncounterOption, EncounterOption, EncounterOption]]
    factory_cards: Mapping[int, FactoryCard]

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_all("mat", self.mats, tuple(MatName))
        _check_all("rank", [mat.rank for mat in self.mats.values()], range(1, len(MatName) + 1))
        _check_all("faction", self.factions, tuple(Faction))
        _check_all("structure bonus tile", self.structure_bonus, tuple(BonusTile))
        _check_all("encounter card", self.encounters, range(1, len(self.encounters) + 1))
        _check_all("Factory card", self.factory_cards, range(1, len(self.factory_cards) + 1))
        for faction, start in self.factions.items():
            _check_all(f"starting worker of {faction}", start.workers, gates(faction, river_gate=False))
        for number, options in self.encounters.items():
            if all(option.cost for option in options) or any(Currency.CARDS in option.cost for option in options):
                raise ValueError(f"encounter card {number} needs a free option, and none that costs a combat card")
        return self


def _check_all(what: str, found: Collection[object], wanted: Collection[object]) -> None:
    if len(found) != len(wanted) or set(found) != set(wanted):
        raise ValueError(f"each {what} must be there once: {', '.join(map(str, wanted))}")


def read_components(text: str) -> Components:
    """Read and validate the components, or raise `ValueError`."""
    return Components.model_validate(tomllib.loads(text))


_COMPONENTS = read_components(files(__name__).joinpath("components.toml").read_text("utf-8"))
MATS = _COMPONENTS.mats
STARTS = _COMPONENTS.factions
BONUS_COINS = _COMPONENTS.structure_bonus
ENCOUNTER_CARDS = _COMPONENTS.encounters
FACTORY_CARDS = _COMPONENTS.factory_cards
FACTION_ABILITY: Mapping[Faction, FactionAbility] = {faction: start.ability for faction, start in STARTS.items()}
