"""The other factions as one faction's plan sees them: standing still, and nearing the end of the half."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.computer.standard.model import combat
from bot.computer.standard.model.economy import ACTIONS
from bot.computer.standard.model.forces import SIZE
from bot.computer.standard.model.sketch import Sketch, pay_recruit
from rules.core.board import Hex
from rules.core.position.limits import MAX_STARS
from rules.standard.terms import BonusTile, Column, Slot

USUAL_FACTORY_CARD = 6
"""It stands for the card that the Factory's offer will give."""

STAR = 9.0  # in points: a rival's star for a combat
SENT_HOME = 2.6  # one unit
TERRITORY, RESOURCE = 2.0, 1.2
_TAKES_ITS_CHANCE, _RAIDS = 0.8, 0.3  # how often a rival attacks a weaker fighter, and lone workers
_GOOD_CHANCE = 0.6


@dataclass(frozen=True)
class Rivals:
    """All that a plan takes as given."""

    sketches: Sequence[Sketch]
    tile: BonusTile
    piles: Mapping[Hex, Sequence[int]] = field(default_factory=dict)  # the resources that the faction does not control
    traps: frozenset[Hex] = frozenset()  # armed against it
    hand: tuple[int, ...] = ()  # its own combat cards, the best first
    factory_card: int = USUAL_FACTORY_CARD

    @cached_property
    def on(self) -> Mapping[Hex, Sketch]:
        """The rival that has a unit on each territory."""
        return {
            place: rival
            for rival in self.sketches
            for place in (rival.forces.character, *rival.forces.mechs, *rival.forces.stacks)
            if SIZE[place]
        }

    @cached_property
    def guarded(self) -> frozenset[Hex]:
        return frozenset(place for place, rival in self.on.items() if rival.forces.fighters_on(place))

    @cached_property
    def built(self) -> frozenset[Hex]:
        return frozenset(place for rival in self.sketches for place in rival.forces.estate.sites)

    @cached_property
    def tokens(self) -> frozenset[Hex]:
        return frozenset(place for one in self.sketches for place in one.forces.estate.flags + one.forces.estate.traps)

    @cached_property
    def power(self) -> int:
        return max(rival.power for rival in self.sketches)

    @cached_property
    def horizon(self) -> int:
        """The turns in which the first of them is expected to place its sixth star."""
        return min(rival.effort() for rival in self.sketches)

    @cached_property
    def last_pay(self) -> frozenset[int]:
        """The bottom actions for which a recruit's pay would bring one of them its sixth star."""
        near = [rival for rival in self.sketches if rival.stars() == MAX_STARS - 1]
        return frozenset(
            action
            for rival in near
            for action in map(ACTIONS.index, rival.economy.made.recruits)
            if pay_recruit(rival.copy(), action).stars() == MAX_STARS
        )

    def attack(self, own: Sketch, fighters: int, place: Hex) -> combat.Attack:
        return combat.attack(own, fighters, self.on[place], place, () if own.fought else self.hand[: own.cards])

    def harm(self, place: Hex) -> float:
        """Estimate what the rival on a territory would lose with it, shared among all the rivals."""
        forces = self.on[place].forces
        units = SENT_HOME * (forces.stacks.get(place, 0) + forces.fighters_on(place))
        return (units + TERRITORY * SIZE[place] + RESOURCE * sum(self.piles.get(place, ()))) / len(self.sketches)

    def could_beat(self, own: Sketch, place: Hex) -> bool:
        """Say whether a rival's next turn could bring a good attack on the fighters in a territory."""
        threats = self.threats.get(place, []) if SIZE[place] else []
        return any(combat.attack(rival, attackers, own, place).chance >= _GOOD_CHANCE for rival, attackers in threats)

    def exposure(self, own: Sketch) -> float:
        """Estimate the points that the rivals' next turns will take from a position, by its weakest territory."""
        forces, worst = own.forces, 0.0
        for place in forces.held.intersection(self.threats):
            fighters, workers = forces.fighters_on(place), forces.stacks.get(place, 0)
            loot = RESOURCE * sum(own.stock) * workers / len(forces.workers)
            loss = (SENT_HOME * (fighters + workers) + loot + TERRITORY * SIZE[place]) / (
                1 + workers / 2
            )  # it would lose popularity
            for rival, attackers in self.threats[place] if fighters or workers else ():
                if not fighters:
                    worst = max(worst, _RAIDS * loss)
                elif (chance := combat.attack(rival, attackers, own, place).chance) >= _GOOD_CHANCE:
                    star = STAR * bool(rival.combats) * (2 if rival.stars() == MAX_STARS - 1 else 1)
                    worst = max(worst, _TAKES_ITS_CHANCE * chance * (loss + star / len(self.sketches) ** 0.5))
        return worst

    @cached_property
    def threats(self) -> Mapping[Hex, list[tuple[Sketch, int]]]:
        """For each territory, the rivals that could enter it in their next turn, and with how many fighters."""
        threats: dict[Hex, list[tuple[Sketch, int]]] = {}
        for rival in self.sketches:
            forces, economy = rival.forces, rival.economy
            may_move = rival.column is not Column.MOVE or economy.relentless
            most = economy.slots[Slot.MOVE] if may_move else int(bool(economy.made.card))
            reached = [to for one in (forces.character, *forces.mechs) for to in forces.routes.vicinity(one).in_reach]
            for place in dict.fromkeys(reached) if most else ():
                threats.setdefault(place, []).append((rival, min(most, reached.count(place))))
        return threats
