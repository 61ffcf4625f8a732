"""Collects from the rules what a mat shows, for both its picture and its text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from renderer.drawing.symbols import Icon
from renderer.standard.key import CURRENCY_ICONS, RESOURCE_ICONS
from rules.core.factions import ABILITIES, Faction, Structure
from rules.core.position.limits import MAX_STARS
from rules.standard import mat
from rules.standard.components import FACTION_ABILITY, MATS, Gains
from rules.standard.components.phrases import FACTION_ABILITIES, ability_effect
from rules.standard.state import Player, PublicView
from rules.standard.terms import Benefit, BottomAction, Column, Currency, Slot, Star
from rules.standard.winning import stars


class AbilityLine(NamedTuple):
    """An ability's name, what it does, and whether the faction has it now."""

    name: str
    effect: str
    unlocked: bool


def abilities(public: PublicView, faction: Faction) -> Iterator[AbilityLine]:
    """Yield the faction's own ability, and then the four that its mechs unlock."""
    own = FACTION_ABILITY[faction]
    yield AbilityLine(own.capitalize(), FACTION_ABILITIES[own], True)
    for ability in ABILITIES[faction]:
        name = ability.label.replace("'", "’").capitalize()
        effect = ability_effect(ability, faction, len(public.factions))
        yield AbilityLine(name, effect, ability in public.factions[faction].abilities)


class Amount(NamedTuple):
    """So many of something. `upgraded` is None unless it is a value that an upgrade raises."""

    icon: Icon
    number: int
    upgraded: bool | None = None

    @property
    def noun(self) -> str:
        singular, plural = _NOUNS.get(self.icon, (self.icon, self.icon))
        return singular if self.number == 1 else plural

    def __str__(self) -> str:
        return f"{self.number} {self.noun}"


class Use(StrEnum):
    """Why a column is marked."""

    CHOSEN = "chosen this turn"
    CLOSED = "closed"
    REPEATABLE = "may be repeated"


@dataclass(frozen=True)
class ColumnFacts:
    """One of the mat's four columns as it stands now."""

    top: Column
    use: Use | None
    cost: list[Amount]
    gain_one_of: list[Amount]
    structure: Structure  # the one that belongs with the top action
    structure_gain: Amount | None
    bottom: BottomAction
    price: Amount
    least_price: int
    effect: Amount
    used_up: bool  # all its upgrades, mechs, structures or recruits are in play
    coins: list[Amount]
    recruit_pay: Amount


_NOUNS: Mapping[Icon, tuple[str, str]] = {
    Icon.COIN: ("coin", "coins"),
    Icon.CARD: ("card", "cards"),
    Icon.MOVE: ("unit", "units"),
    Icon.TERRITORY: ("territory", "territories"),
    Icon.ANY_RESOURCE: ("resource", "resources"),
}
BENEFIT_ICONS: Mapping[Benefit, Icon] = {
    Benefit.UPGRADE: Icon.UPGRADE,
    Benefit.DEPLOY: Icon.MECH,
    Benefit.BUILD: Icon.STRUCTURE,
    Benefit.ENLIST: Icon.RECRUIT,
    Benefit.RESOURCES: Icon.ANY_RESOURCE,
    Benefit.PRODUCE: Icon.TERRITORY,
}
_SLOTS: Mapping[Column, Mapping[Slot, Icon]] = {
    Column.MOVE: {Slot.MOVE: Icon.MOVE, Slot.COINS: Icon.COIN},
    Column.BOLSTER: {Slot.POWER: Icon.POWER, Slot.CARDS: Icon.CARD},
    Column.TRADE: {Slot.POPULARITY: Icon.POPULARITY},
    Column.PRODUCE: {Slot.PRODUCE: Icon.TERRITORY},
}
_STARS = dict(zip(BottomAction, (Star.UPGRADES, Star.MECHS, Star.STRUCTURES, Star.RECRUITS), strict=True))
_OTHER_STRUCTURES = {Column.PRODUCE: Structure.MILL, Column.MOVE: Structure.MINE}


def player_of(public: PublicView, faction: Faction) -> Player:
    if faction not in public.factions:
        raise ValueError(f"{faction.label} is not in this game, so it has no mat.")
    return public.factions[faction]


def columns(public: PublicView, faction: Faction) -> Iterator[ColumnFacts]:
    """Yield the mat's columns from left to right."""
    player = public.factions[faction]
    for column in MATS[player.mat].columns:
        top, bottom = column.top, column.bottom
        structure, extra = mat.STRUCTURE_GAIN.get(top) or (_OTHER_STRUCTURES[top], None)
        resources = [Amount(Icon.ANY_RESOURCE, mat.TRADED_RESOURCES)] if top is Column.TRADE else []
        slots = [
            Amount(icon, mat.slot_value(player, slot), slot in player.upgrades) for slot, icon in _SLOTS[top].items()
        ]
        reached, goal = progress(faction, player, _STARS[bottom])
        yield ColumnFacts(
            top=top,
            use=use_of(public, faction, top),
            cost=amounts(mat.top_cost(player, top)),
            gain_one_of=[*resources, *slots],
            structure=structure,
            structure_gain=Amount(CURRENCY_ICONS[extra], 1) if extra else None,
            bottom=bottom,
            price=Amount(RESOURCE_ICONS[mat.PAID_IN[bottom]], mat.bottom_cost(player, bottom)),
            least_price=column.min_cost,
            effect=Amount(BENEFIT_ICONS[Benefit(bottom)], 1),
            used_up=reached == goal,
            coins=amounts({Currency.COINS: column.coins}),
            recruit_pay=Amount(CURRENCY_ICONS[mat.RECRUIT_PAY[bottom]], 1),
        )


def use_of(public: PublicView, faction: Faction, column: Column) -> Use | None:
    player = public.factions[faction]
    if column is not player.last_column:
        return None
    if faction is public.turn and column is public.column:
        return Use.CHOSEN
    return Use.REPEATABLE if column in mat.open_columns(faction, player) else Use.CLOSED


def progress(faction: Faction, player: Player, star: Star) -> tuple[int, int | None]:
    """Count what a faction has towards a kind of star, and the goal or limit, if there is one."""
    if star in stars.GOALS:
        return dict(zip(stars.GOALS, stars.progress(player), strict=True))[star], stars.GOALS[star]
    limit = stars.limit(faction, star)
    return player.stars.count(star), limit if limit < MAX_STARS else None


def amounts(currencies: Mapping[Currency, int]) -> list[Amount]:
    return [Amount(CURRENCY_ICONS[currency], number) for currency, number in currencies.items() if number]


def gained(gains: Gains) -> list[Amount]:
    """List what one of a Factory card's choices gives."""
    return [*(Amount(BENEFIT_ICONS[one], most) for one, most in gains.benefits.items()), *amounts(gains.currencies)]
