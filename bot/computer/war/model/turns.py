"""Play turns in the light war: moves, their battles, the other actions, and the end of a turn."""

from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

from bot.computer.war.model.clash import Clash, Fighter, clash
from bot.computer.war.model.masks import BIT
from bot.computer.war.model.position import Host, Layout, Position
from bot.computer.war.moves import Move, Plan
from rules.core.board import BASE, LAKES, Hex
from rules.core.factions import Action, Unit
from rules.core.position.frozen import added, without_one
from rules.core.position.limits import MAX_POWER
from rules.war.actions import BOLSTER_COST, PRODUCE_COST, coin_gain
from rules.war.movement.action import moves_left
from rules.war.movement.airships import BOMBARD_COST, kills_among
from rules.war.orders import Bolster, Gain, Order, Produce
from rules.war.state import PublicView

_UNLIKELY = 0.06  # an outcome of a turn's battles that is not followed up
_TRAP = 1  # power: about what a trap costs

Outcomes: TypeAlias = list[tuple[float, Position]]
"""The positions that a turn may lead to, each with its chance."""


class Draft(NamedTuple):
    """A Move action under way."""

    position: Position
    left: int  # units that may still move
    moved: tuple[tuple[Unit, Hex], ...] = ()  # each unit, with where its move ended
    marched: Mapping[Hex, int] = {}
    toka_used: bool = False
    plan: Plan = ()

    def then(self, move: Move) -> "Draft":
        position, unit, to = self.position, move.unit, move.to
        host = position.hosts[position.turn]
        kit, was, power = host[:3]
        divisions, mechs, character, airship, aboard = (
            dict(was.divisions),
            was.mechs,
            was.character,
            was.airship,
            was.aboard,
        )
        for place, load in move.loads:
            divisions[place] -= load
            aboard += load
            if not divisions[place]:
                del divisions[place]
        if move.set_down:
            divisions[to] = divisions.get(to, 0) + move.set_down
        if unit is Unit.MECH:
            mechs = (*without_one(mechs, move.origin), to)
        character, airship = to if unit is Unit.CHARACTER else character, to if unit is Unit.AIRSHIP else airship
        if move.bombards:
            position, power = _shelled(position, to), power - BOMBARD_COST
        if BIT[to] & kit.traps & ~was.ground and (move.set_down or unit is not Unit.AIRSHIP):
            power = max(0, power - _TRAP)
        layout = Layout(kit, divisions, mechs, character, airship, aboard - move.set_down)
        return Draft(
            position.with_host(position.turn, Host(kit, layout, power, host.cards, host.coins, host.pool, host.last)),
            self.left - 1,
            (*self.moved, (unit, to)),
            added(self.marched, to, move.set_down) if unit is Unit.CORPS else self.marched,
            self.toka_used or move.path in kit.tokas,
            (*self.plan, move),
        )

    def unmoved(self) -> Layout:
        """Give the units that may still move: those that have not, and that stand in no battle."""
        position = self.position
        kit, layout, foes = *position.hosts[position.turn][:2], position.foes(position.turn)
        if not self.moved:
            return layout
        mechs, done = list(layout.mechs), dict(self.moved)
        for unit, place in self.moved:
            if unit is Unit.MECH:
                mechs.remove(place)
        free = layout.character and Unit.CHARACTER not in done and not BIT[layout.character] & foes
        return Layout(
            kit,
            {place: count for place, count in layout.divisions.items() if not BIT[place] & foes},
            tuple([place for place in mechs if not BIT[place] & foes]),
            layout.character if free else None,
            None if Unit.AIRSHIP in done else layout.airship,
            layout.aboard,
        )

    def allows(self, move: Move) -> bool:
        """Check the limits that span several moves: divisions march once, and toka serves one unit."""
        host = self.position.hosts[self.position.turn]
        if move.unit is Unit.CORPS:
            return move.set_down <= host.layout.divisions[move.origin] - self.marched.get(move.origin, 0)
        return not (self.toka_used and move.unit is not Unit.AIRSHIP and move.path in host.kit.tokas)


def draft_of(public: PublicView, position: Position) -> Draft:
    """Take up the Move action that is under way, or begin one."""
    left, move = moves_left(public, public.turn), public.move
    return Draft(position, left, move.moved, move.marched, move.toka_used) if move else Draft(position, left)


def _shelled(position: Position, place: Hex) -> Position:
    seat = defender_of(position, place)
    host = position.hosts[seat]
    return position.with_host(seat, host.reinforced({place: -kills_among(host.layout.divisions.get(place, 0))}))


def defender_of(position: Position, place: Hex) -> int:
    bit = BIT[place]
    return next(seat for seat, host in position.hosts.items() if host.layout.ground & bit and seat != position.turn)


def fighter(host: Host, place: Hex) -> Fighter:
    return (*host.layout.units(place), host.power, host.cards)


def after_moving(position: Position, weight: float = 1.0) -> Outcomes:
    """Fight the battles that the moves have caused, a gate's first, and end the turn."""
    host = position.hosts[position.turn]
    if not (contested := host.layout.ground & position.foes(position.turn)):
        return [(weight, ended(position, Host(*host[:6], Action.MOVE)))]
    places = [
        one
        for one in (*host.layout.divisions, *host.layout.mechs, host.layout.character)
        if one and BIT[one] & contested
    ]
    place = max(places, key=lambda one: any(one in other.kit.gates for other in position.hosts.values()))
    return after_battle(position, place, battle_on(position, place), weight)


def battle_on(position: Position, place: Hex) -> Clash:
    host, foe = position.hosts[position.turn], position.hosts[defender_of(position, place)]
    return clash(place, host.kit, fighter(host, place), foe.kit, fighter(foe, place), position.rules.stacked_attrition)


def after_battle(position: Position, place: Hex, battle: Clash, weight: float = 1.0) -> Outcomes:
    """Follow a battle's two ends through to the end of the turn."""
    chance = battle.chance()
    decisive = any(place in host.kit.gates for host in position.hosts.values())
    if not decisive and weight * min(chance, 1 - chance) < _UNLIKELY:
        return after_moving(decided(position, place, battle, won=chance > 0.5), weight)
    won = after_moving(decided(position, place, battle, won=True), weight * chance)
    return won + after_moving(decided(position, place, battle, won=False), weight * (1 - chance))


def decided(position: Position, place: Hex, battle: Clash, *, won: bool) -> Position:
    seat, hosts = defender_of(position, place), dict(position.hosts)
    hosts[position.turn] = _left_with(hosts[position.turn], place, battle.attack, stands=won)
    hosts[seat] = _left_with(hosts[seat], place, battle.defence, stands=not won)
    return Position(position.rules, position.targets, hosts, position.turn, position.round)


def _left_with(host: Host, place: Hex, side: Fighter, *, stands: bool) -> Host:
    was, (count, mechs, character) = host.layout, side[:3] if stands else (0, 0, False)
    layout = was
    if was.units(place) != (count, mechs, character):
        divisions = added(was.divisions, place, count - was.divisions.get(place, 0))
        walkers = tuple([one for one in was.mechs if one != place]) + (place,) * mechs
        leader = BASE[host.kit.faction] if was.character == place and not character else was.character
        layout = Layout(host.kit, divisions, walkers, leader, was.airship, was.aboard)
    return Host(host.kit, layout, side[3], side[4], host.coins, host.pool, host.last)


def after_order(position: Position, order: Order) -> Position:
    """Play a turn that moves nothing."""
    host = position.hosts[position.turn]
    match order:
        case Bolster(gain="power"):
            host = host._replace(power=min(MAX_POWER, host.power + host.kit.power_gain))
        case Bolster():
            host = host._replace(cards=host.cards + host.kit.card_gain)
        case Produce(placement=placement):
            return produced(position, dict(placement))
        case Gain():
            return ended(position, host._replace(coins=host.coins + coin_gain(host.kit.army), last=Action.MOVE))
        case _:
            return ended(position, host._replace(last=None))
    return ended(position, host._replace(coins=host.coins - BOLSTER_COST, last=Action.BOLSTER))


def produced(position: Position, placement: Mapping[Hex, int]) -> Position:
    kit, layout, power, cards, coins, pool, _ = position.hosts[position.turn].reinforced(placement)
    pool -= sum(placement.values())
    return ended(position, Host(kit, layout, power, cards, coins - PRODUCE_COST, pool, Action.PRODUCE))


def ended(position: Position, host: Host) -> Position:
    """End the turn of the host that is to play, with the surrenders and the victory of section 8."""
    rules, targets, hosts, seat, number, _ = position
    hosts = {**hosts, seat: host}
    if number > rules.grace_rounds:
        while fall := _surrender(hosts, seat, rules.surrender):
            hosts[fall[1]] = _heir(hosts[fall[1]], hosts.pop(fall[0]))
    following = next((other for other in hosts if other > seat), None)
    new_round = following is None
    after = Position(rules, targets, hosts, next(iter(hosts)) if following is None else following, number + new_round)
    if len(hosts) == 1:
        return after._replace(winners=tuple(hosts))
    if seat in hosts and after.points(seat) >= targets[number]:
        return after._replace(winners=(seat,))
    if new_round and 0 < rules.round_limit <= number:
        most = max(map(after.points, hosts))
        return after._replace(winners=tuple(one for one in hosts if after.points(one) == most))
    return after


def _surrender(hosts: Mapping[int, Host], seat: int, mode: str) -> tuple[int, int] | None:
    """Find a seat that must surrender as this one's turn ends, and to whom."""
    if seat not in hosts:
        return None
    host = hosts[seat]
    for other, foe in hosts.items():
        if other == seat:
            continue
        if mode == "siege" and host.kit.gate_mask & foe.layout.ground:
            return seat, other
        seized = foe.kit.gate_mask & host.layout.ground
        if seized and (mode == "any" or (mode == "all" and seized == foe.kit.gate_mask)):
            return other, seat
    return None


def _heir(victor: Host, loser: Host) -> Host:
    on_land = {place: count for place, count in loser.layout.divisions.items() if place not in LAKES}
    power = min(MAX_POWER, victor.power + loser.power)
    return victor.reinforced(on_land)._replace(
        power=power, cards=victor.cards + loser.cards, coins=victor.coins + loser.coins
    )
