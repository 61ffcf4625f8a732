"""The fork: bring a laden airship within reach of one gate and a laden mech within reach of another, then strike."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice, permutations
from random import Random

from bot.computer.war import easy, worth
from bot.computer.war.moves import CHARACTER, MECH, Menu, Move, order_for
from bot.computer.war.plan_odds import planned_bid
from bot.computer.war.planning.appraisal import Appraisal
from bot.computer.war.planning.outlook import Outlook
from bot.computer.war.planning.plans import WORTHWHILE, MoveSampler
from bot.computer.war.threats.gates import Approach
from bot.computer.war.threats.strikes import UNIT_WEIGHT, Reach
from rules.core.board import COORDINATES, NEIGHBOURS, Hex
from rules.core.combat import MAX_BID
from rules.core.conduct import BidRule, Conduct
from rules.core.factions import Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, MECH_CAPACITY
from rules.core.steps import pace
from rules.core.tree import Node, Spread
from rules.war import orders, truces
from rules.war.decisions import Decision, pending
from rules.war.movement import steps
from rules.war.movement.action import moves_left
from rules.war.orders import Order
from rules.war.referee import decision_choices
from rules.war.views import SeatView

_STYLE = replace(worth.EASY, first_power=0.3, more_power=0.1)
_EVERYTHING = BidRule(MAX_BID, "all", sure=False, weighed=False, reserve=0)
_ALL_IN = Conduct(_EVERYTHING, _EVERYTHING, "never", holds_fire=False)
_STRIKE_FROM = 0.6  # the chance of taking a gate
_MENACE = 1.0  # points for each division that is in reach of a gate
_PROGRESS = 1.0  # such divisions, that a move must add
_FADING = 0.6  # with each Move that it still needs
_AT_HOME = 2  # one division in so many is deployed on its own gates


def decide(view: SeatView, seed: int) -> Order:
    """Strike at a weak gate, or else build the fork. Where neither applies, play as `easy`."""
    menu, public = decision_choices(view), view.public
    if not worth.enemy_gates(public, view.faction):
        return easy.decide(view, seed)
    if orders.Deploy in menu.options:
        return _deploy(view, menu.then(orders.Deploy))
    if orders.Bid in menu.options and public.battle and worth.gate_owner(public, public.battle.territory):
        return planned_bid(view, _ALL_IN)
    if pending(public)[view.faction] in (Decision.ACTION, Decision.MOVE) and moves_left(public, view.faction):
        outlook = Outlook(public, view.faction, _STYLE)
        if order := _strike(outlook, menu) or _advance(outlook, menu, Random(seed)):
            return order
    return easy.decide(view, seed, _STYLE)


def _deploy(view: SeatView, spread: Node) -> Order:
    """Guard the gates a little, and put the rest where the airship and the foremost mech can load it."""
    assert isinstance(spread, Spread)
    fork, land, army = _Fork(Outlook(view.public, view.faction, _STYLE)), spread.territories, view.army
    gates = [gate for gate in view.public.gates(view.faction) if gate in land] or list(land)
    loads: list[Hex] = []
    if mechs := [place for place in army.mechs if place in land]:
        loads += [max(mechs, key=fork.nearness_by_land)] * MECH_CAPACITY
    if army.airship and (docks := [one for one in land if one == army.airship or one in NEIGHBOURS[army.airship]]):
        loads += [max(docks, key=fork.nearness_by_air)] * AIRSHIP_CAPACITY
    placed = Counter(loads[: spread.total - spread.total // _AT_HOME])
    placed.update(islice(cycle(gates), spread.total - placed.total()))
    order = spread.then(tuple(sorted(placed.items())))
    assert isinstance(order, Order)
    return order


def _strike(outlook: Outlook, menu: Menu) -> Order | None:
    """Begin or go on with the likeliest attack on a gate, if it is likely enough and would count."""
    public, faction = outlook.public, outlook.faction
    reach, found = Reach(public, faction, moves_left(public, faction)), []
    for gate in () if worth.in_grace(public) else worth.enemy_gates(public, faction):
        if (plan := reach.plan(gate)) and (order := order_for(menu, plan[0])):
            foe, approach = outlook.foes.get(gate), Approach(gate, faction, reach.strike(gate)[0], airship=False)
            chance = approach.odds_against(public, foe, foe.force(gate)).chance if foe else 1
            if chance >= _STRIKE_FROM or gate in public.contested:
                found.append((gate in public.contested, chance, order))
    return max(found, key=lambda one: one[:2])[2] if found else None


def _advance(outlook: Outlook, menu: Menu, random: Random) -> Order | None:
    """Make the move that adds most to the fork, counting what it gains and risks as the computer would."""
    fork, appraisal = _Fork(outlook), Appraisal(outlook)
    now = fork.menace(None)
    progress = {move: fork.menace(move) - now for move in MoveSampler(outlook).moves()}
    gains = {
        move: appraisal.gain((move,)) + _MENACE * gain + WORTHWHILE * random.random() / 2
        for move, gain in progress.items()
        if gain >= _PROGRESS
    }
    ranked = sorted((move for move in gains if gains[move] >= WORTHWHILE), key=gains.__getitem__, reverse=True)
    return next(filter(None, (order_for(menu, move) for move in ranked)), None)


class _Fork:
    """How near the airship and the mechs are to the enemy's gates that no truce shields, and with how many."""

    def __init__(self, outlook: Outlook) -> None:
        public, faction = outlook.public, outlook.faction
        self._outlook = outlook
        gates = sorted(worth.enemy_gates(public, faction).keys() - truces.barred(public, faction))
        walks = {place: steps.reach(public, faction, Unit.MECH, place) for place in COORDINATES}
        self._by_land = {gate: _nearness(gate, walks, pace(outlook.army)) for gate in gates}
        self._by_air = {gate: _nearness(gate, NEIGHBOURS, public.house_rules.airship_range) for gate in gates}
        self._prongs = list(permutations(gates, 2)) or [(gate, gate) for gate in gates]

    def nearness_by_land(self, place: Hex) -> float:
        return max((near.get(place, 0) for near in self._by_land.values()), default=0)

    def nearness_by_air(self, place: Hex) -> float:
        return max((near.get(place, 0) for near in self._by_air.values()), default=0)

    def menace(self, move: Move | None) -> float:
        """Count the divisions of both prongs after a move, less for each Move that they are from their gates."""
        army, stacks = self._outlook.army, dict(self._outlook.stacks)
        airship, aboard = army.airship, army.aboard
        for place, change in move.changes if move else ():
            stacks[place] += change
        if move and move.unit is Unit.AIRSHIP:
            airship, aboard = move.to, aboard + sum(load for _, load in move.loads) - move.set_down
        mechs = {
            place: UNIT_WEIGHT[Unit.MECH] + min(MECH_CAPACITY, max(0, stack % MECH - 1))
            for place, stack in stacks.items()
            if stack % CHARACTER >= MECH
        }
        return max(
            (
                aboard * self._by_air[flown].get(airship or "", 0)
                + max((weight * self._by_land[walked].get(place, 0) for place, weight in mechs.items()), default=0)
                for flown, walked in self._prongs
            ),
            default=0,
        )


def _nearness(gate: Hex, onward: Mapping[Hex, frozenset[Hex]], steps_a_move: int) -> dict[Hex, float]:
    """Map each hex from which the gate can be reached to 1 if one Move will do, and less the further it is."""
    found, edge, taken = {gate: 1.0}, {gate}, 0
    while edge := {place for place, around in onward.items() if place not in found and not edge.isdisjoint(around)}:
        taken += 1
        found |= dict.fromkeys(edge, _FADING ** max(0, taken / steps_a_move - 1))
    return found
