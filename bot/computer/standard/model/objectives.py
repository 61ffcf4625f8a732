"""The objective cards, as far as a sketch can show that they hold. Those about one pile of resources it cannot."""

from collections.abc import Callable, Mapping

from bot.computer.standard.model.sketch import Sketch
from rules.core.board import FACTORY, Hex
from rules.standard.winning.objectives import OBJECTIVES

MOST_POWER = 5
"""The card that asks for the Factory, and for no less power than any rival."""

_WITHOUT_CARD = 17
_LAND = {card: objective.land for card, objective in OBJECTIVES.items() if objective.land}


def _crowded(own: Sketch) -> bool:
    forces = own.forces
    return any(
        workers + forces.fighters_on(place) + (place in forces.estate.sites) >= 6 and place in forces.held
        for place, workers in forces.stacks.items()
    )


def _one_of_everything(own: Sketch) -> bool:
    made = own.economy.made
    return all(own.stock) and all((made.upgrades, made.abilities, made.structures, made.recruits))


_TESTS: Mapping[int, Callable[[Sketch], object]] = {
    MOST_POWER: lambda own: FACTORY in own.forces.held,
    6: lambda own: own.drove_off and own.power >= 7,
    7: lambda own: own.economy.made.card and own.forces.mechs and len(own.forces.workers) <= 3,
    8: lambda own: own.coins <= 2 and own.popularity >= 7 and len(own.forces.workers) >= 4,
    12: lambda own: own.coins >= 20,
    13: _crowded,
    14: _one_of_everything,
    15: lambda own: len(own.forces.workers) == len(own.economy.made.recruits),
    18: lambda own: not own.power and own.popularity >= 13 and len(own.forces.workers) >= 5,
    20: lambda own: not own.forces.mechs and own.popularity >= 7 and len(own.forces.estate.sites) >= 3,
    21: lambda own: max(own.stock) >= 9,
    22: lambda own: own.economy.made.card and not own.economy.made.upgrades,
    23: lambda own: own.cards >= 8 and own.won,
}


def holds(own: Sketch, card: int, rival_power: int) -> bool:
    if card in _LAND:
        return shortfall(own, card) == 0
    return card in _TESTS and bool(_TESTS[card](own)) and (card != MOST_POWER or own.power >= rival_power)


def shortfall(own: Sketch, card: int) -> int | None:
    """Count the territories that a card still asks for. None if it asks for none, or can no longer be met."""
    if card not in _LAND or (card == _WITHOUT_CARD and own.economy.made.card):
        return None
    (groups, needed), held = _LAND[card], own.forces.held
    most = len(held & groups[0]) if len(groups) == 1 else max([len(held & group) for group in groups])
    return max(0, needed - most)


def wanted_land(own: Sketch, within: int) -> frozenset[Hex]:
    """List the territories that count for an objective which is no more than so many short."""
    wanted: frozenset[Hex] = frozenset()
    for card in own.objectives:
        if (short := shortfall(own, card)) is not None and short <= within:
            wanted |= max(_LAND[card][0], key=lambda group: len(own.forces.held & group))
    return wanted
