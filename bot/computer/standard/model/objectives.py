"""The objective cards, as far as a sketch can show that they hold. Those about one pile of resources it cannot."""

from collections.abc import Callable, Mapping

from bot.computer.standard.model.sketch import Sketch
from rules.core.board import FACTORY, Hex
from rules.standard.winning.objectives import OBJECTIVES

MOST_POWER = 5
"""The card that asks for the Factory, and for no less power than any rival."""

OUT_OF_REACH = 6
"""No objective's distance is counted past this."""

_WITHOUT_CARD = 17
_LAND = {card: objective.land for card, objective in OBJECTIVES.items() if objective.land}


def _crowd(own: Sketch) -> int:
    """Count the pieces on the fullest territory that has a worker."""
    forces, most = own.forces, 0
    for place, workers in forces.stacks.items():
        if place in forces.held:
            most = max(most, workers + forces.fighters_on(place) + (place in forces.estate.sites))
    return most


def _kinds_lacking(own: Sketch) -> int:
    """Count the kinds of improvement and of resource of which it has none."""
    made = own.economy.made
    return own.stock.count(0) + (made.upgrades, made.abilities, made.structures, made.recruits).count(())


_TESTS: Mapping[int, Callable[[Sketch], object]] = {
    MOST_POWER: lambda own: FACTORY in own.forces.held,
    6: lambda own: own.drove_off and own.power >= 7,
    7: lambda own: own.economy.made.card and own.forces.mechs and len(own.forces.workers) <= 3,
    8: lambda own: own.coins <= 2 and own.popularity >= 7 and len(own.forces.workers) >= 4,
    12: lambda own: own.coins >= 20,
    13: lambda own: _crowd(own) >= 6,
    14: lambda own: not _kinds_lacking(own),
    15: lambda own: len(own.forces.workers) == len(own.economy.made.recruits),
    18: lambda own: not own.power and own.popularity >= 13 and len(own.forces.workers) >= 5,
    20: lambda own: not own.forces.mechs and own.popularity >= 7 and len(own.forces.estate.sites) >= 3,
    21: lambda own: max(own.stock) >= 9,
    22: lambda own: own.economy.made.card and not own.economy.made.upgrades,
    23: lambda own: own.cards >= 8 and own.won,
}


def _turns(lacking: int, per_turn: int) -> int:
    return max(0, -(-lacking // per_turn))


def _unless(lost: object, turns: int) -> int:
    return OUT_OF_REACH if lost else turns


_DISTANCES: Mapping[int, Callable[[Sketch], int]] = {
    MOST_POWER: lambda own: 2 * (FACTORY not in own.forces.held) + _turns(9 - own.power, 3),
    6: lambda own: 1 + _turns(7 - own.power, 3),
    7: lambda own: _unless(len(own.forces.workers) > 3, 3 * (not own.economy.made.card) + (not own.forces.mechs)),
    8: lambda own: _turns(own.coins - 2, 2) + _turns(7 - own.popularity, 2) + (len(own.forces.workers) < 4),
    12: lambda own: _turns(20 - own.coins, 3),
    13: lambda own: 6 - _crowd(own),
    14: lambda own: _turns(3 * _kinds_lacking(own), 4),
    15: lambda own: _unless(len(own.forces.workers) > 4, abs(len(own.forces.workers) - len(own.economy.made.recruits))),
    18: lambda own: _turns(own.power, 4) + _turns(13 - own.popularity, 2),
    20: lambda own: _unless(
        own.forces.mechs, _turns(3 - len(own.forces.estate.sites), 1) + _turns(7 - own.popularity, 2)
    ),
    21: lambda own: _turns(9 - max(own.stock), 2),
    22: lambda own: _unless(own.economy.made.upgrades, 2),
    23: lambda own: _turns(8 - own.cards, 2) + (not own.won),
}


def distance(own: Sketch, card: int) -> int:
    """Estimate the turns of work that a card still asks for."""
    turns = _DISTANCES[card](own) if card in _DISTANCES else shortfall(own, card)
    return OUT_OF_REACH if turns is None else min(OUT_OF_REACH, turns)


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
