"""How likely one faction is to take another's gate with its next Move action, given who plays first."""

from enum import IntEnum
from typing import NamedTuple

from bot.computer.war.model.clash import Clash, clash, logistic
from bot.computer.war.model.masks import BIT
from bot.computer.war.model.muster import Muster, muster
from bot.computer.war.model.position import Host, Position
from rules.core.board import Hex
from rules.core.factions import Action
from rules.core.position.limits import MAX_POWER
from rules.war.actions import PRODUCE_COST, PRODUCE_DIVISIONS
from rules.war.movement.airships import BOMBARD_COST, kills_among

_MOVE = Action.MOVE
_BOLSTERED = 0.8  # divisions that a point of power is worth to a gate
_BROAD = 4.5  # divisions: the spread over which a gate goes from safe to lost, if one looks further ahead
_RESPITE = 0.4  # of a danger, when the gate's loss would not yet be a surrender
_REPRIEVE = 0.7  # when there would be just one turn in which to win it back
_HELD = 9.0  # the margin of an enemy that stands on the gate, and cannot be thrown out


class Notice(IntEnum):
    """What a faction can do before the strike comes."""

    NONE = 0
    REST = 1  # a Bolster or a Produce
    MOVE = 2  # any action
    BOTH = 3  # a Move and another action


class Danger(NamedTuple):
    """The danger to a faction's weakest gate, after the best Bolster or Produce that it has time for."""

    notice: Notice
    chance: float
    closeness: float  # as the chance, but it goes on growing and fading far from an even battle
    due: tuple[int, int]  # the round and the seat at the end of whose turn it would surrender


def strike(host: Host, target: Hex, foes: int) -> Muster | None:
    """Find the strongest force that the host's next Move action could bring. Its layout remembers it."""
    flights = host.kit.ship.ends[target]
    in_range = host.layout.airship and BIT[target] & host.kit.ship.ends[host.layout.airship]
    blocked = foes & (host.kit.doors[target] | (flights if in_range else 0))
    key, memo = (target, blocked), host.layout.memo
    if key not in memo:
        memo[key] = muster(host.kit, host.layout, target, blocked, host.kit.allowance)
    found: Muster | None = memo[key]
    return found


def danger(position: Position, seat: int, enemy: int) -> Danger | None:
    """Judge the danger to a seat's gates from one enemy. None if it can reach none of them in time."""
    victim, host, rules, turn = position.hosts[seat], position.hosts[enemy], position.rules, position.turn
    waits, foes = not host.may(_MOVE), position.foes(enemy)
    turns = waits + ((seat < turn, seat) < (enemy < turn, enemy))
    when = position.next_round(enemy) + waits
    if 0 < rules.round_limit < when:
        return None
    notice = Notice.BOTH if turns > 1 else Notice(turns and 1 + victim.may(_MOVE))
    soonest = when - waits if victim.kit.gate_mask & host.layout.ground and rules.surrender != "all" else when
    battles, due = [], (max(soonest, rules.grace_rounds + 1), enemy)
    for gate in victim.kit.gates:
        if BIT[gate] & host.layout.ground:
            battles.append(_occupation(position, seat, enemy, gate, moves_first=turns > waits and victim.may(_MOVE)))
            notice = Notice.NONE if rules.surrender != "all" else notice
        elif host.kit.peace.get(gate, 0) < when and (force := strike(host, gate, foes)):
            battles.append(_assault(host, force, victim, gate, rules.stacked_attrition, waits))
    if not battles:
        return None
    help_ = _help(victim, battles, turns) if notice else 0
    if rules.surrender == "all":
        return Danger(notice, *_danger_to_all(host, victim, battles, help_, in_grace=when <= rules.grace_rounds), due)
    worst = max(battles)
    trapped = when == rules.grace_rounds and not notice and not victim.may(_MOVE)
    share = 1 if when > rules.grace_rounds or trapped else _REPRIEVE if when == rules.grace_rounds else _RESPITE
    return Danger(notice, share * worst.chance(help_), share * logistic((worst.margin - help_) / _BROAD), due)


def _danger_to_all(
    host: Host, victim: Host, battles: list[Clash], help_: float, *, in_grace: bool
) -> tuple[float, float]:
    """Give the chance and the closeness for gates that must all fall. Those that are still to take share one force."""
    to_take = sum([not BIT[gate] & host.layout.ground for gate in victim.kit.gates])
    share = _RESPITE ** (in_grace + (to_take > 1))
    closeness = sum([logistic((one.margin - help_) / _BROAD) for one in battles]) / len(victim.kit.gates)
    chance = min(battles).chance(help_) if len(battles) == len(victim.kit.gates) else 0
    return share * chance, share * closeness


def _assault(host: Host, force: Muster, victim: Host, gate: Hex, stacked: bool, waits: bool) -> Clash:
    """Judge the strike, with a bombardment if that helps, and with the turn before it spent on getting ready."""
    divisions, power = force.divisions, host.power
    if waits and host.coins:
        power = min(MAX_POWER, power + host.kit.power_gain)
    guards, mechs, character = victim.layout.units(gate)
    attack, defence = (divisions, force.mechs, force.character), (mechs, character, victim.power, victim.cards)
    best = clash(gate, host.kit, (*attack, power, host.cards), victim.kit, (guards, *defence), stacked)
    if force.airship and power >= BOMBARD_COST and (kills := kills_among(guards)) and best.margin < _BROAD:
        shelling = (*attack, power - BOMBARD_COST, host.cards)
        best = max(best, clash(gate, host.kit, shelling, victim.kit, (guards - kills, *defence), stacked))
    if waits and host.coins >= PRODUCE_COST and (more := min(host.pool, force.room, PRODUCE_DIVISIONS)):
        larger = (divisions + more, force.mechs, force.character, host.power, host.cards)
        best = max(best, clash(gate, host.kit, larger, victim.kit, (guards, *defence), stacked))
    return best


def _occupation(position: Position, seat: int, enemy: int, gate: Hex, *, moves_first: bool) -> Clash:
    """Judge a gate on which the enemy stands already. Its margin is the one by which it would hold on."""
    victim, host = position.hosts[seat], position.hosts[enemy]
    held = (*host.layout.units(gate), host.power, host.cards)
    in_time = moves_first or position.next_round(enemy) <= position.rules.grace_rounds
    if in_time and (force := strike(victim, gate, position.foes(seat))):
        attack = (force.divisions, force.mechs, force.character, victim.power, victim.cards)
        back = clash(gate, victim.kit, attack, host.kit, held, position.rules.stacked_attrition)
        return Clash(-back.margin, back.doubt, held, attack)
    return Clash(_HELD, 1, held, held)


def _help(victim: Host, battles: list[Clash], turns: int) -> float:
    """Count the divisions' worth by which a Bolster or a Produce would lower the worst margin."""
    bolster = produce = 0.0
    if victim.coins and (turns > 1 or victim.may(Action.BOLSTER)):
        bolster = _BOLSTERED * min(victim.kit.power_gain, MAX_POWER - victim.power)
    if victim.coins >= PRODUCE_COST and (turns > 1 or victim.may(Action.PRODUCE)):
        produce = float(min(PRODUCE_DIVISIONS, victim.pool))
        if len(battles) > 1:  # a fork: the new divisions are shared
            *_, second, first = sorted([one.margin for one in battles])
            produce = min(produce, (produce + first - second) / 2)
    return max(bolster, produce)
