"""Describe sketches to the network, as they stand among one set of rivals."""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.computer.standard.judging import features
from bot.computer.standard.judging.features import LEVELS, STAGES
from bot.computer.standard.judging.inputs import Inputs
from bot.computer.standard.judging.network import trained
from bot.computer.standard.model import objectives
from bot.computer.standard.model.forces import VILLAGE, Forces
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.routes import Routes
from bot.computer.standard.model.sketch import Sketch
from rules.core.board import Hex
from rules.core.combat import MAX_BID

_ROOM = 600
_MOST_CARDS = 6
_CARDS = tuple(tuple(3 * min(held, played) + (held > played > 0) for played in range(6)) for held in range(7))
"""What cards add to a bid, by how many are held and how many may be played."""

_NOBODY = 99  # the strength that stands for no enemy in reach


class _Survey(NamedTuple):
    """What the inputs say of the enemies near some forces. Strengths are highest bids, as far as can be guessed."""

    total: int
    prey: int  # the weakest enemy that one fighter can reach
    prey_of_two: int
    threat: int  # the strongest attack on a fighter that stands alone
    threat_to_two: int


class Outline:
    """Adds up the inputs for what anybody can see of sketches, wherever their rivals stand."""

    def __init__(self, inputs: Inputs, *, duel: bool) -> None:
        self._inputs, self._duel = inputs, duel
        self._known: dict[Forces, tuple[int, tuple[int, int, int]]] = {}

    def total(self, own: Sketch, horizon: int) -> int:
        """Add up the rows of those inputs, when a rival is expected to end the half in `horizon` turns."""
        inputs, economy, forces, stock = self._inputs, own.economy, own.forces, own.stock
        known = self._known.get(forces)
        if known is None:
            known = self._known[forces] = self._pieces(forces), forces.prospects(forces.character)
        pieces, (first, second, factory) = known
        needs, crews, supply, popularity = economy.needs, forces.crews, inputs.supply, own.popularity
        effort, stars, hoard = own.effort(), own.stars(), sum(stock)
        left, level = min(effort, horizon), LEVELS[popularity]
        stage = STAGES[left]
        return (
            pieces
            + inputs.economy[economy]
            + supply[needs[0], stock[0], crews[0]]
            + supply[needs[1], stock[1], crews[1]]
            + supply[needs[2], stock[2], crews[2]]
            + supply[needs[3], stock[3], crews[3]]
            + inputs.prospects[first, second, 0 if economy.made.card else factory, forces.routes.pace]
            + inputs.purse[min(5, own.coins), own.power > 0, popularity > 0, len(forces.workers)]
            + inputs.arms[own.power, own.mighty, min(_MOST_CARDS, own.cards)]
            + inputs.stars[stars, level, min(3, own.combats)]
            + inputs.effort[effort, own.effort(sure=True), left, self._duel]
            + inputs.popularity[stage, popularity]
            + inputs.next_rate[stage, popularity] * ((stars + forces.territories + hoard // 2) // 4)
            + inputs.land[stage, level, forces.territories]
            + inputs.hoard[stage, level] * (hoard // 2)
            + inputs.column[features.closed_column(own)]
        )

    def _pieces(self, forces: Forces) -> int:
        inputs, routes, mechs, workers = self._inputs, forces.routes, forces.mechs, len(forces.workers)
        total = inputs.layout[features.layout(forces)] + inputs.villagers[workers, forces.crews[VILLAGE]]
        for place, number in forces.stacks.items():
            carried = place in mechs
            total += inputs.stack[routes, place, carried] * (min(3, number) if carried else 1)
        for place in (forces.character, *mechs):
            total += inputs.fighter[routes, place]
        spare = 1 + len(mechs) + workers - len({forces.character, *mechs, *forces.stacks})
        tokens = len(forces.estate.flags) + len(forces.estate.traps)
        return total + inputs.spare[min(8, spare), len(forces.stacks), tokens, len(forces.around.encounters)]


class Appraiser:
    """Adds up all the inputs of sketches, and remembers what it has found of their forces."""

    def __init__(self, inputs: Inputs, rivals: Rivals) -> None:
        self._inputs, self._rivals = inputs, rivals
        self._outline = Outline(inputs, duel=len(rivals.sketches) == 1)
        self._surveys: dict[Forces, _Survey] = {}
        self._weakest = min(_strength(rival, 1) for rival in rivals.sketches)
        self._defences = {
            place: _strength(rival, fighters) + min(2, rival.forces.stacks.get(place, 0))  # who would cost popularity
            for place, rival in rivals.on.items()
            if (fighters := rival.forces.fighters_on(place))
        }

    def total(self, own: Sketch, horizon: int) -> int:
        """Add up the rows of a sketch's inputs, when a rival is expected to end the half in `horizon` turns."""
        inputs, cards, power = self._inputs, min(_MOST_CARDS, own.cards), min(MAX_BID, own.power)
        contact, prey, prey_of_two, threat, threat_to_two = self._survey(own.forces)
        one, two = power + _CARDS[cards][1], power + _CARDS[cards][2]
        attack, danger = max(one - prey, two - prey_of_two), max(threat - one, threat_to_two - two)
        weakest = (two if own.forces.mechs else one) - self._weakest
        total = (
            self._outline.total(own, horizon)
            + contact
            + inputs.odds[_class(attack), _class(weakest), _class(danger), own.combats > 0]
            + inputs.table[len(self._rivals.sketches), horizon]
        )
        nearest = next_nearest = objectives.OUT_OF_REACH
        for card in own.objectives:
            distance = objectives.distance(own, card)
            total += inputs.objective[card, distance]
            nearest, next_nearest = min(nearest, distance), min(next_nearest, max(nearest, distance))
        return total + inputs.objectives[nearest, next_nearest]

    def _survey(self, forces: Forces) -> _Survey:
        found = self._surveys.get(forces)
        if found is None:
            prey, prey_of_two, near = self._prey(forces)
            threat, threat_to_two, guarded, alone = self._threats(forces)
            total = self._inputs.contact[min(3, near), min(5, guarded), min(5, alone)]
            found = self._surveys[forces] = _Survey(total, prey, prey_of_two, threat, threat_to_two)
        return found

    def _prey(self, forces: Forces) -> tuple[int, int, int]:
        """Find the weakest enemies that one fighter and two can reach, and count those within two Moves."""
        guarded, prey, prey_of_two = forces.around.guarded, _NOBODY, _NOBODY
        reached: set[Hex] = set()
        near: set[Hex] = set()
        for origin in (forces.character, *forces.mechs) if guarded else ():
            soon, later = _reach(forces.routes, origin)
            near |= guarded & later
            for place in guarded & soon:
                prey = min(prey, self._defences[place])
                if place in reached:
                    prey_of_two = min(prey_of_two, self._defences[place])
                reached.add(place)
        return prey, prey_of_two, len(near)

    def _threats(self, forces: Forces) -> tuple[int, int, int, int]:
        """Find the strongest attacks on one fighter and on more, and the most workers at risk with one and without."""
        threats, threat, threat_to_two, guarded, alone = self._rivals.threats, -_NOBODY, -_NOBODY, 0, 0
        for place in forces.held.intersection(threats):
            fighters, workers = forces.fighters_on(place), forces.stacks.get(place, 0)
            if not fighters:
                alone = max(alone, workers)
                continue
            guarded = max(guarded, workers)
            strongest = max([_strength(rival, attackers) for rival, attackers in threats[place]])
            if fighters == 1:
                threat = max(threat, strongest)
            else:
                threat_to_two = max(threat_to_two, strongest)
        return threat, threat_to_two, guarded, alone


def _strength(side: Sketch, fighters: int) -> int:
    return min(MAX_BID, side.power) + _CARDS[min(_MOST_CARDS, side.cards)][fighters]


def _class(lead: int) -> int:
    """Put a lead in a combat into one of a few classes, from 0 for none to speak of."""
    return 0 if lead < -6 else 6 if lead > 3 else (lead + 8) // 2


@lru_cache(maxsize=_ROOM)
def _reach(routes: Routes, origin: Hex) -> tuple[frozenset[Hex], frozenset[Hex]]:
    """Find where a fighter could get to in one Move, and in two."""
    soon = frozenset(routes.vicinity(origin).in_reach)
    return soon, soon.union(*[routes.vicinity(place).in_reach for place in soon])


@cache
def _trained_inputs() -> Inputs:
    return Inputs(trained().row, _ROOM)


def trained_appraiser(rivals: Rivals) -> Appraiser:
    return Appraiser(_trained_inputs(), rivals)
