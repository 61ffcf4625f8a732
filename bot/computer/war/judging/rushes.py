"""The hidden deployments that a seat has most to fear: those that are aimed at one of its gates."""

from collections.abc import Mapping
from functools import partial

from bot.computer.war.judging.features import pressure
from bot.computer.war.judging.placing import own_land, placements
from bot.computer.war.model.danger import strike
from bot.computer.war.model.position import Host, Position, seat_of
from rules.core import board
from rules.core.board import Hex
from rules.war.orders import Placement
from rules.war.placement import evenly
from rules.war.state import PublicView


def pools_of(public: PublicView) -> dict[int, int]:
    """Give the deployment pool of each seat that has one."""
    return {seat_of(public, one): army.deployment_pool for one, army in public.armies.items() if army.deployment_pool}


def rushes(position: Position, seat: int, pools: Mapping[int, int], *, all_out: bool = False) -> list[Position]:
    """Give the position after the enemies' deployments, once for each of the seat's gates.

    Unless they go all out, they keep a third of their pools for their own gates.
    """
    gates = board.gates(position.hosts[seat].kit.faction, river_gate=position.rules.river_gate)
    return [_rush(position, seat, pools, gate, all_out) for gate in gates]


def _rush(position: Position, seat: int, pools: Mapping[int, int], gate: Hex, all_out: bool) -> Position:
    """Have each enemy put a part of its pool on its own gates, and the rest where it bears hardest on this one."""
    for enemy, pool in pools.items():
        if enemy != seat:
            kept = 0 if all_out else pool // 3
            home = on_gates(position, enemy, kept)
            host, foes = position.hosts[enemy].reinforced(dict(home)), position.foes(enemy)
            found = placements(
                own_land(position, enemy),
                pool - kept,
                partial(_bearing, host, gate, foes),
                min(3, pool - kept),
                0,
            )
            position = position.with_host(enemy, host.reinforced(dict(found[0][1])))
    return position


def _bearing(host: Host, gate: Hex, foes: int, placement: Mapping[Hex, int]) -> float:
    host = host.reinforced(placement)
    force = strike(host, gate, foes)
    return pressure(host, gate) + (force.weight if force else 0)


def on_gates(position: Position, seat: int, pool: int) -> Placement:
    land = own_land(position, seat)
    return evenly([gate for gate in position.hosts[seat].kit.gates if gate in land] or land, pool)
