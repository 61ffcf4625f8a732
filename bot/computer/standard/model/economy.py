"""A faction's mat as it has been improved so far, with the numbers that follow from it.

The four bottom actions go by their index in `ACTIONS`, and so does the resource that pays for each.
"""

from functools import lru_cache
from typing import NamedTuple

from rules.core.factions import Ability, Faction, Structure
from rules.standard import mat
from rules.standard.components import FACTION_ABILITY, MAT_COLUMNS, MATS
from rules.standard.state import Player
from rules.standard.terms import BottomAction, Column, Currency, FactionAbility, MatName, Slot, Star
from rules.standard.winning import stars

ACTIONS = tuple(BottomAction)
UPGRADE, DEPLOY, BUILD, ENLIST = range(len(ACTIONS))
RESOURCES = tuple(mat.PAID_IN[action] for action in ACTIONS)
STARS = (Star.UPGRADES, Star.MECHS, Star.STRUCTURES, Star.RECRUITS)

_ACTION_EFFORT, _RESOURCE_EFFORT = 0.55, 0.12  # in turns, which do other work as well


class Improvements(NamedTuple):
    """All that a faction has done to its mat. Every tuple but the costs is sorted."""

    faction: Faction
    mat: MatName
    costs: tuple[int, ...]
    upgrades: tuple[Slot, ...]
    abilities: tuple[Ability, ...]
    structures: tuple[Structure, ...]
    recruits: tuple[BottomAction, ...]
    bonuses: tuple[Currency, ...]
    card: int | None  # from the Factory

    @classmethod
    def of(cls, faction: Faction, player: Player) -> "Improvements":
        costs = tuple(mat.bottom_cost(player, action) for action in ACTIONS)
        made = player.upgrades, player.abilities, tuple(sorted(player.structures)), player.recruits, player.bonuses
        return cls(faction, player.mat, costs, *made, player.factory_card)


class Need(NamedTuple):
    """What one bottom action still asks for, and gives."""

    action: int
    lacking: int  # improvements
    cost: int
    coins: int
    top: Column


class Economy:
    """The costs and gains of a mat. Get one from `economy`, and never change it."""

    __slots__ = ("below", "coerces", "efforts", "finished", "made", "needs", "relentless", "slots")

    def __init__(self, made: Improvements) -> None:
        columns, ability = MATS[made.mat], FACTION_ABILITY[made.faction]
        had = len(made.upgrades), len(made.abilities), len(made.structures), len(made.recruits)
        self.made = made
        self.coerces, self.relentless = ability is FactionAbility.COERCION, ability is FactionAbility.RELENTLESS
        self.slots = {slot: base + (slot in made.upgrades) for slot, base in mat.SLOT_BASE.items()}
        self.below = {top: ACTIONS.index(columns.by_top[top].bottom) for top in MAT_COLUMNS}
        self.needs = tuple(
            Need(action, stars.GOALS[STARS[action]] - had[action], made.costs[action], column.coins, column.top)
            for action, column in enumerate(map(columns.by_bottom.__getitem__, ACTIONS))
        )
        self.efforts = [
            one.lacking * (_ACTION_EFFORT + one.cost * _RESOURCE_EFFORT) for one in self.needs if one.lacking
        ]
        self.finished = len(ACTIONS) - len(self.efforts)  # each is a star

    def reducible(self) -> list[int]:
        """List the actions whose cost an upgrade can lower."""
        columns = MATS[self.made.mat].by_bottom
        return [need.action for need in self.needs if need.cost > columns[ACTIONS[need.action]].min_cost]


@lru_cache(maxsize=1024)
def economy(made: Improvements) -> Economy:
    return Economy(made)


def upgraded(before: Economy, slot: Slot, action: int) -> Economy:
    made, costs = before.made, list(before.made.costs)
    costs[action] -= 1
    return economy(made._replace(upgrades=tuple(sorted((*made.upgrades, slot))), costs=tuple(costs)))


def deployed(before: Economy, ability: Ability) -> Economy:
    return economy(before.made._replace(abilities=tuple(sorted((*before.made.abilities, ability)))))


def built(before: Economy, structure: Structure) -> Economy:
    return economy(before.made._replace(structures=tuple(sorted((*before.made.structures, structure)))))


def enlisted(before: Economy, action: BottomAction, bonus: Currency) -> Economy:
    made = before.made
    recruits, bonuses = tuple(sorted((*made.recruits, action))), tuple(sorted((*made.bonuses, bonus)))
    return economy(made._replace(recruits=recruits, bonuses=bonuses))


def with_card(before: Economy, card: int) -> Economy:
    return economy(before.made._replace(card=card))
