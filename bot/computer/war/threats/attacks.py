"""The attacks that a faction could make or suffer next, the most important first."""

from collections.abc import Iterable

from bot.computer.war import worth
from bot.computer.war.threats.gates import Approach
from bot.computer.war.threats.strikes import Reach
from rules.core.board import LAND, Hex
from rules.core.factions import Faction
from rules.war.lookahead.next_turn import at_next_turn, has_another_turn
from rules.war.movement.action import move_bar, unit_allowance
from rules.war.state import Force, PublicView

_REMOTE = 0.05  # added to each chance, so that a gate is listed before a farm even when both are safe


def best_attacks(public: PublicView, faction: Faction, places: Iterable[Hex]) -> list[Approach]:
    """Rank attacks on those of the places that an enemy defends. Battles already caused come first."""
    defended = [
        place for place in places if public.enemy_on(place, faction) and public.control.get(place) is not faction
    ]
    return sorted(_approaches(public, faction, defended), key=lambda one: _weight(public, faction, one), reverse=True)


def worst_threats(public: PublicView, faction: Faction, places: Iterable[Hex]) -> list[Approach]:
    """Find the worst threat to each of the places that the faction controls or has as an open gate."""
    open_gates = set(public.gates(faction)).difference(public.control)
    held = [place for place in places if public.control.get(place) is faction or place in open_gates]
    found = [approach for enemy in public.enemies(faction) for approach in _approaches(public, enemy, held)]
    worst: dict[Hex, Approach] = {}
    for approach in sorted(found, key=lambda one: _weight(public, faction, one), reverse=True):
        worst.setdefault(approach.territory, approach)
    return list(worst.values())


def free_land_in_reach(public: PublicView, faction: Faction) -> set[Hex]:
    """Find the free land that an enemy close to victory could take with its next move."""
    free, rivals = sorted(LAND.difference(public.control)), public.enemies(faction)
    return {
        one.territory for rival in rivals if worth.is_close(public, rival) for one in _approaches(public, rival, free)
    }


def _approaches(public: PublicView, faction: Faction, places: list[Hex]) -> list[Approach]:
    """Approach each place with the units already there, the rest of this Move action, or else the next one."""
    army, moving = public.armies[faction], public.turn is faction and public.move is not None
    if moving and public.move and move_bar(public, faction) is None:
        reach = Reach(public, faction, unit_allowance(army) - len(public.move.moved))
    else:
        reach = Reach(at_next_turn(public, faction), faction, unit_allowance(army) * has_another_turn(public, faction))
    found = [
        Approach(place, faction, *((army.force(place), False) if place in army.ground else reach.strike(place)))
        for place in places
    ]
    return [approach for approach in found if approach.attackers != Force()]


def _weight(public: PublicView, faction: Faction, approach: Approach) -> tuple[bool, float, float]:
    place = approach.territory
    defender = public.armies[public.control.get(place, faction)]
    chance, own, theirs, _ = approach.odds_against(public, defender, defender.force(place))
    under_way = place in public.armies[approach.faction].ground
    return under_way, (chance + _REMOTE) * worth.stake(public, faction, place), theirs - own
