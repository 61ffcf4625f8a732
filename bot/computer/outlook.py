"""What it would be worth to the computer player to have a given force on a given hex."""

from functools import cache
from typing import NamedTuple

from bot.computer import worth
from bot.computer.guard import Guard
from bot.computer.odds import Side, bombarded, odds, opened, side_of
from bot.computer.pull import Pull
from rules.battle.bids import MAX_BID
from rules.board import COORDINATES, LAKES, Hex
from rules.limits import AIRSHIP_CAPACITY
from rules.movement.airships import BOMBARD_COST
from rules.movement.traps import armed_against
from rules.state import Force
from rules.views import SeatView

GOOD_ODDS = 0.7
_RASHNESS = 3.0  # the cost of starting a battle with worse odds
_SAFETY = 0.03  # of each further attacker, up to a full stack: bids are guesses
_TRAP = 0.4
_RAZING = 0.3
_GARRISON = 0.25  # a division holds the territory, so that a mech or the character is free to go on
_DIVISION_PULL = 0.06
_MECH_PULL = 0.15
_ABOARD_PULL = 0.04
_EMPTY_PULL = 0.04
_STACK = 8  # divisions beyond so many in one territory feel half the pull


class Means(NamedTuple):
    """What bears on every battle of a turn: how many share the power and cards, and where the airship bombards."""

    battles: int = 1
    bombards: Hex | None = None


class Prospect(NamedTuple):
    """The worth of a force on a hex, and the chance that a ground unit of it is there as the turn ends."""

    worth: float
    held: float


class Outlook:
    """One seat's judgement of the board as it stands."""

    def __init__(self, view: SeatView) -> None:
        self.view, self.public, self.army = view, view.public, view.army
        self.guard = Guard(view.public, view.faction)
        enemies = [view.public.armies[enemy] for enemy in view.public.enemies(view.faction)]
        self.foes = {place: foe for foe in enemies for place in foe.ground}
        self._worths = {place: worth.land_worth(view.public, view.faction, place) for place in COORDINATES}
        lost = {gate: stake for gate, stake in self.guard.stakes.items() if gate in self.foes}
        self._pull = Pull(view.public, view.faction, self._worths | lost)
        self._plots = {place for foe in enemies for place in foe.structures.values()}
        self._prospect = cache(self._judge)

    def prospect(self, place: Hex, force: Force, means: Means) -> Prospect:
        return self._prospect(place, force, means if place in self.foes else Means())

    def airship(self, place: Hex, aboard: int) -> float:
        room = 1 - aboard / AIRSHIP_CAPACITY
        return _ABOARD_PULL * aboard * self._pull.laden[place] + _EMPTY_PULL * room * self._pull.empty[place]

    def _judge(self, place: Hex, force: Force, means: Means) -> Prospect:
        present = force != Force()
        found = self._contest(place, force, means) if place in self.foes else self._hold(place, force)
        trapped = present and armed_against(self.public, self.view.faction, place)
        razes = force.divisions > 0 and place in self._plots
        return Prospect(found.worth + self._drawn(place, force) - _TRAP * trapped + _RAZING * razes, found.held)

    def _hold(self, place: Hex, force: Force) -> Prospect:
        present, built = force != Force(), place in self.army.structures.values()
        value = self._worths[place] * (present or built) + _GARRISON * (force.divisions > 0 and place not in LAKES)
        if place in self.guard.stakes:
            value -= self.guard.risk(self.army, place, force)
        return Prospect(value, present)

    def _contest(self, place: Hex, force: Force, means: Means) -> Prospect:
        foe = self.foes[place]
        attack, defence = side_of(self.army, force), side_of(foe, foe.force(place))
        value, defenders = 0.0, defence.units
        if means.bombards:
            attack, shelled = bombarded(attack, defence)
            if means.bombards == place:
                defence, value = shelled, (defenders - shelled.units) * worth.DIVISION - BOMBARD_COST * worth.POWER
        if not attack.units:
            return Prospect(value, 0)
        attack = attack._replace(power=attack.power // means.battles, cards=attack.cards // means.battles)
        battle = self._battle(place, *opened(place, self.army, attack, foe, defence))
        return Prospect(value + battle.worth, battle.held)

    def _battle(self, place: Hex, attack: Side, defence: Side) -> Prospect:
        chance, own, theirs = odds(attack, defence, self.public.house_rules.stacked_attrition)
        spent = worth.POWER * min(attack.power, defence.power + 1, MAX_BID)
        value = worth.DIVISION * (theirs - own) - spent + _SAFETY * min(attack.units, _STACK)
        if chance and place in self.guard.stakes:  # a lost gate is worth any odds
            return Prospect(value + chance * (self._worths[place] + worth.OWN_GATE), chance)
        if chance < GOOD_ODDS:
            return Prospect(min(value, 0) - _RASHNESS - self._drawn_most(place, attack), 0)
        return Prospect(value + chance * self._worths[place], chance)

    def _drawn_most(self, place: Hex, side: Side) -> float:
        """What the pull adds, which must never pay for a rash attack."""
        return self._drawn(place, Force(side.divisions, side.mechs, side.character))

    def _drawn(self, place: Hex, force: Force) -> float:
        spare = max(0, force.divisions - (place not in self.army.structures.values()))
        walkers = force.mechs + force.character / 2
        marchers = (spare + min(spare, _STACK)) / 2
        return _DIVISION_PULL * marchers * self._pull.corps[place] + _MECH_PULL * walkers * self._pull.mech[place]
