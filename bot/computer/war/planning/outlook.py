"""What a force on a territory would be worth, and where units are drawn to."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from bot.computer.war import worth
from bot.computer.war.battles.estimate import Side, bombarded, estimate, opened, side_of
from bot.computer.war.moves import CHARACTER, MECH, Stack, force_of, stacks_of
from bot.computer.war.threats.attacks import free_land_in_reach
from bot.computer.war.threats.gates import GateRisk
from bot.computer.war.worth import Style
from rules.core.board import ACROSS_RIVER, COORDINATES, LAKES, LAND, NEIGHBOURS, POINTS, Hex
from rules.core.combat import MAX_BID
from rules.core.factions import TRAPPER, Faction, Structure, Unit
from rules.core.position.limits import AIRSHIP_CAPACITY
from rules.core.steps import plain_steps
from rules.war import truces
from rules.war.movement import corps, steps
from rules.war.movement.airships import BOMBARD_COST
from rules.war.state import Army, PublicView

# How strongly each hex draws units towards the land that a faction has yet to take.

_FADING = 0.7  # with each step
_RIVER_FADING = 0.3  # across a river, where divisions have to wait for a carrier


def _reversed(onward: Mapping[Hex, Iterable[Hex]]) -> dict[Hex, list[Hex]]:
    """Map each hex to those from which one step leads to it."""
    back: dict[Hex, list[Hex]] = {place: [] for place in COORDINATES}
    for place, around in onward.items():
        for to in around:
            back[to].append(place)
    return back


@cache
def _on_foot(mine: Hex | None) -> dict[Hex, list[Hex]]:
    army = Army(structures={Structure.MINE: mine} if mine else {})
    return _reversed({place: plain_steps(army, place) for place in LAND})


_BY_AIR = _reversed(NEIGHBOURS)
_BANKS = [(place, bank) for place, banks in ACROSS_RIVER.items() for bank in banks]


class InfluenceMap:
    """One map each for divisions on foot, for mechs and the character, and for the airship laden and empty."""

    def __init__(self, public: PublicView, faction: Faction, lures: Mapping[Hex, float]) -> None:
        self._public, self._faction, self._army, self._lures = public, faction, public.armies[faction], lures
        by_land = _spread(lures, _on_foot(self._army.mine))
        self.corps = dict(by_land)
        for place, bank in _BANKS:
            if (across := _RIVER_FADING * by_land[bank]) > self.corps[place]:
                self.corps[place] = across

    @cached_property
    def mech(self) -> dict[Hex, float]:
        onward = {place: steps.reach(self._public, self._faction, Unit.MECH, place) for place in COORDINATES}
        return _spread(self._lures, _reversed(onward))

    @cached_property
    def laden(self) -> dict[Hex, float]:
        return _spread(self._lures, _BY_AIR)

    @cached_property
    def empty(self) -> dict[Hex, float]:
        army = self._army
        return _spread({one: corps.spare(army, one) / (1 + self.corps[one]) for one in army.divisions}, _BY_AIR)


def _spread(lures: Mapping[Hex, float], back: Mapping[Hex, list[Hex]]) -> dict[Hex, float]:
    """Give each hex the strongest lure, faded by the steps to it."""
    pull = dict.fromkeys(COORDINATES, 0.0) | dict(lures)
    strongest = [(-lure, place) for place, lure in lures.items()]
    heapify(strongest)
    while strongest:
        place = heappop(strongest)[1]
        faded = _FADING * pull[place]
        for origin in back[place]:
            if faded > pull[origin]:
                pull[origin] = faded
                heappush(strongest, (-faded, origin))
    return pull


# What it would be worth to the computer player to have a given force on a given hex.

_RASHNESS = 3.0  # the cost of starting a battle with poor odds
_SAFETY = 0.03  # of each further attacker, up to a full stack: bids are guesses
_TRAP = 0.4
_RAZING = 0.3
_STACK = 8  # divisions beyond so many in one territory feel half the pull


class Prospect(NamedTuple):
    """The worth of a force on an enemy's territory, and the chance that it takes it."""

    worth: float
    held: float


class Outlook:
    """One faction's judgement of the board as it stands."""

    def __init__(self, public: PublicView, faction: Faction, style: Style) -> None:
        self.public, self.faction, self.army = public, faction, public.armies[faction]
        self.style = style = style.in_round(public.round)
        self.guard = GateRisk(public, faction, style)
        self.stacks = stacks_of(self.army)
        self.spare = {one: corps.spare(self.army, one) for one in self.army.divisions if one not in public.contested}
        enemies = [public.armies[enemy] for enemy in public.enemies(faction)]
        self.foes = {place: foe for foe in enemies for place in foe.ground}
        self._worths = worth.land_worths(public, faction, style.denial, style.alarm)
        for place in free_land_in_reach(public, faction) if style.blocking else ():
            self._worths[place] += style.blocking * POINTS[place]
        self._pull = InfluenceMap(public, faction, self._lures())
        self._built = set(self.army.structures.values())
        self._plots = {place for foe in enemies for place in foe.structures.values()}
        self._traps = {place for foe in enemies for place in foe.traps} if faction is not TRAPPER else set()
        self.hold, self.contest = cache(self._hold), cache(self._contest)

    def airship(self, place: Hex, aboard: int) -> float:
        style, room = self.style, 1 - aboard / AIRSHIP_CAPACITY
        return style.aboard_pull * aboard * self._pull.laden[place] + style.empty_pull * room * self._pull.empty[place]

    def _lures(self) -> dict[Hex, float]:
        public, lures = self.public, {}
        gates = worth.enemy_gates(public, self.faction)
        for place in LAND - truces.barred(public, self.faction):
            if public.control.get(place) is not self.faction:
                lure, foe = self._worths[place] + self.style.gate_lure * (place in gates), self.foes.get(place)
                if foe:
                    defenders = foe.divisions.get(place, 0) + foe.mechs.count(place) + (foe.character == place)
                    lure = self.guard.stakes.get(place, lure) / (1 + self.style.deterrence * defenders)
                lures[place] = lure
        return lures

    def _hold(self, place: Hex, stack: Stack) -> float:
        """Value a force where no enemy stands."""
        value = self._worths[place] if stack or place in self._built else 0.0
        if stack % MECH and place not in LAKES:
            value += self.style.garrison
        if place in self.guard.stakes:
            value -= self.guard.risk(self.army, place, force_of(stack))
        return value + self._standing(place, stack) if stack else value

    def _contest(self, place: Hex, stack: Stack, battles: int, shelled: Hex | None) -> Prospect:
        """Value an attack. The turn's `battles` share the power and cards, and the airship bombards `shelled`."""
        foe, style = self.foes[place], self.style
        attack, defence = side_of(self.army, force_of(stack)), side_of(foe, foe.force(place))
        value = 0.0
        if shelled:
            attack, thinned = bombarded(attack, defence)
            if shelled == place:
                defence, value = thinned, (defence.units - thinned.units) * style.division - BOMBARD_COST * style.power
        if not stack:
            return Prospect(value, 0)
        if battles > 1:
            attack = attack._replace(power=attack.power // battles, cards=attack.cards // battles)
        battle = self._battle(place, *opened(place, self.army, attack, foe, defence))
        return Prospect(value + battle.worth + (self._standing(place, stack) if battle.held else 0), battle.held)

    def _battle(self, place: Hex, attack: Side, defence: Side) -> Prospect:
        chance, own, theirs, mechs = estimate(attack, defence, self.public.house_rules.stacked_attrition)
        spent = self.style.power * min(attack.power, defence.power + 1, MAX_BID)
        value = self.style.division * (theirs - own) + self.style.mech * mechs - spent
        value += _SAFETY * min(attack.units, _STACK)
        if chance and place in self.guard.stakes:  # a lost gate is worth any odds
            return Prospect(value + chance * (self._worths[place] + worth.OWN_GATE), chance)
        if chance < self.style.good_odds:
            return Prospect(min(value, 0) - _RASHNESS, 0)
        return Prospect(value + chance * self._worths[place], chance)

    def _standing(self, place: Hex, stack: Stack) -> float:
        """Value a force's position apart from the territory: its influence, a structure to raze, and a trap."""
        divisions, value = stack % MECH, -_TRAP if place in self._traps else 0.0
        if divisions:
            spare = divisions - (place not in self._built)
            marchers = spare if spare <= _STACK else (spare + _STACK) / 2
            value += self.style.division_pull * marchers * self._pull.corps[place] + _RAZING * (place in self._plots)
        if stack >= MECH:
            walkers = stack % CHARACTER // MECH + (stack >= CHARACTER) / 2
            value += self.style.mech_pull * walkers * self._pull.mech[place]
        return value
