"""What a faction plays for, in points of the score: the score itself, or the strength that it takes to the war."""

from collections.abc import Sequence

from bot.computer.standard.model.economy import Economy
from bot.computer.standard.model.forces import Forces
from bot.computer.standard.model.sketch import Sketch
from rules.core import scoring
from rules.core.board import FACTORY, POINTS
from rules.core.factions import Ability
from rules.standard.terms import Slot

GROWTH = 9.0
"""What one more turn costs: the points that a rival adds in it, as the end comes near."""


class Payoff:
    """Plays for the highest score."""

    doubt = 1.0  # the lead at the end that makes winning likely
    territory = 0.0  # what a usual one adds to its score

    def of_economy(self, economy: Economy) -> float:
        """Price what a mat's improvements add to the score."""
        return 0

    def of_forces(self, forces: Forces) -> float:
        """Price what the pieces on the map add to it."""
        return 0

    def of_arms(self, power: int, cards: int) -> float:
        """Price what power and combat cards add to it."""
        return 0

    def of_leads(self, own: Sketch, rivals: Sequence[Sketch], grown: float) -> float:
        """Price being ahead of the rivals or behind them, if the half ends when each has added so many points."""
        return 0

    def total(self, own: Sketch) -> float:
        """Price all that a faction has, but for its leads."""
        parts = self.of_economy(own.economy) + self.of_forces(own.forces) + self.of_arms(own.power, own.cards)
        return own.score() + parts


DIVISION = 2.5
"""In coins, which the score is paid in. The war sells five for ten coins and a turn."""

_MECH, _POINT, _POWER, _CARD = 5.0, 1.5, 0.6, 1.2
_USEFUL_CARDS = 6
_FAST = {Ability.SPEED: 5.0, Ability.RIVERWALK: 3.0, Ability.TOKA: 3.0, Ability.BURROW: 3.0}
_UPGRADES = {Slot.MOVE: 6.0, Slot.POWER: 2.5, Slot.CARDS: 1.5}


class WarPayoff(Payoff):
    """Plays for the divisions, coins, land, mechs, power and cards with which the war begins (rules 2.3 to 2.5)."""

    doubt = 25.0
    territory = DIVISION + _POINT

    def of_economy(self, economy: Economy) -> float:
        made = economy.made
        mechs = sum(_MECH + _FAST.get(ability, 0) for ability in made.abilities)
        upgrades = sum(_UPGRADES.get(slot, 0) for slot in made.upgrades)
        return DIVISION * scoring.FOR_RECRUIT * len(made.recruits) + mechs + upgrades

    def of_forces(self, forces: Forces) -> float:
        divisions = len(forces.held) + scoring.FOR_FACTORY * (FACTORY in forces.held)
        return DIVISION * divisions + _POINT * sum(map(POINTS.__getitem__, forces.held))

    def of_arms(self, power: int, cards: int) -> float:
        return _POWER * power + _CARD * min(cards, _USEFUL_CARDS)

    def of_leads(self, own: Sketch, rivals: Sequence[Sketch], grown: float) -> float:
        score = own.score() - grown
        rank = 1 + sum(rival.score() >= score for rival in rivals)
        place = scoring.FOR_RANK.get(rank, 0) - scoring.FOR_RANK[2 if rank == 1 else 1]
        popularity = own.popularity - max(rival.popularity for rival in rivals)
        resources = sum(own.stock) - max(sum(rival.stock) for rival in rivals)
        return DIVISION * (place + scoring.FOR_MOST * (_sign(popularity) + _sign(resources)))


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


FOR_SCORE, FOR_WAR = Payoff(), WarPayoff()
