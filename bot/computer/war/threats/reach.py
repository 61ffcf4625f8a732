"""Where a faction's next Move action could put ground units, and what each enemy's could bring onto its land."""

from typing import NamedTuple

from bot.computer.war.threats.strikes import Reach
from rules.core.board import TERRAIN, Hex
from rules.core.factions import Faction, Unit
from rules.core.reach import Way
from rules.war.lookahead.next_turn import at_next_turn, has_another_turn
from rules.war.movement.action import unit_allowance
from rules.war.movement.routes import Route, Routes, brings_a_unit
from rules.war.state import Force, PublicView


class Assault(NamedTuple):
    """The strongest force that an enemy could have on a territory, and the moves that bring it."""

    territory: Hex
    enemy: Faction
    force: Force
    ways: tuple[Way, ...]


def ways(public: PublicView, faction: Faction) -> dict[Hex, tuple[Way, ...]]:
    """Give the plainest way onto each territory: one unit's, or else those of units that hand divisions on."""
    if not has_another_turn(public, faction):
        return {}
    army, reach, found = public.armies[faction], _reach(public, faction), {}
    routes = Routes(at_next_turn(public, faction), faction, exact=True)
    for place in TERRAIN:
        alone = sorted((route for route in routes.to(place) if brings_a_unit(army, route)), key=_plainness)
        if moves := alone[:1] or reach.routes(place):
            found[place] = tuple(map(_way, moves))
    return found


def assaults_on(public: PublicView, faction: Faction) -> list[Assault]:
    """List each enemy's strongest assault on each of the faction's territories and gates."""
    places, found = sorted({*public.territories(faction), *public.gates(faction)}), []
    for enemy in public.enemies(faction):
        reach, army = _reach(public, enemy), public.armies[enemy]
        for place in places:
            if place in army.ground:
                found.append(Assault(place, enemy, army.force(place), ()))
            elif moves := reach.routes(place):
                found.append(Assault(place, enemy, reach.strike(place)[0], tuple(map(_way, moves))))
    return found


def _reach(public: PublicView, faction: Faction) -> Reach:
    allowance = unit_allowance(public.armies[faction]) * has_another_turn(public, faction)
    return Reach(at_next_turn(public, faction), faction, allowance, exact=True)


def _plainness(route: Route) -> tuple[bool, int]:
    return route.unit is Unit.AIRSHIP, len(route.path)


def _way(route: Route) -> Way:
    return Way(route.unit, route.path, flies=route.unit is Unit.AIRSHIP)
