"""The numbers that describe how a faction stands, and how it is threatened. The evaluation weighs them."""

from math import exp, log

from bot.computer.war.model.clash import logistic
from bot.computer.war.model.danger import Danger, Notice, danger
from bot.computer.war.model.kit import Kit
from bot.computer.war.model.masks import BIT, ON_LAND, THREE_POINTS, TWO_POINTS, points_of
from bot.computer.war.model.position import Host, Layout, Position
from bot.computer.war.threats.strikes import UNIT_WEIGHT
from rules.core.board import FACTORY, Hex
from rules.core.combat import MAX_BID
from rules.core.factions import Action, Unit
from rules.core.position.limits import AIRSHIP_CAPACITY, MECH_CAPACITY

_FORCES = (
    "spare",  # divisions beyond the garrisons, and aboard
    "first_spare",  # the first 10 of them
    "central",  # the same, each by how near a march brings it to the Factory
    "carried",  # those that stand with a mech that could carry them
    "aboard",
    "at_hand",  # aboard, or under or beside the airship, up to its capacity
    "stack",  # the largest, up to 12
    "mechs",
    "first_mechs",  # the first two
    "character",  # on the board
    "airship",
    "bare",  # points that only a mech or the character holds
    "lone",  # points that only one division holds
    "watch",  # divisions on the weakest gate, up to 3
    "guard",  # and up to 10
)
_SUPPLIES = ("power", "first_power", "cards", "first_cards", "coins", "first_coins", "allowance", "speed")
_RACE = (
    "turn",  # it is to play
    "ready",  # it may take the Move action next
    "moving",  # both
    "points",
    "closing",  # the square of its points within 10 of victory
    "last_rounds",  # its points, as a round limit nears
    "gain",  # the points of free land that its next Move action could take
    "prey",  # more, if lone divisions give way
    "frontier",  # all the points of free land in its reach
    "race",  # 1 if it would have the winning points now, and less for each turn that it needs
    "winning_now",  # the chance that the gain wins, if it is to move
    "winning_next",  # if it moves in its next turn
    "winning_later",
)
STANDING = (*_FORCES, *_SUPPLIES, *_RACE)
"""The names of a faction's own features."""

PERIL = (
    *(f"{name}_{notice.name.lower()}" for notice in Notice for name in ("strike", "close")),  # see `Danger`
    "pressure",  # the force within a few moves of its weakest gate
    "siege",  # the same against that gate's guard, between 0 and 1
    "second_siege",  # and at the next weakest
)
"""The names of the features of one enemy's threat to a faction."""

_MOVE = Action.MOVE
_CLOSING = 10  # points
_DOUBTED = 0.97  # a chance is taken to be at most this
_POWER, _CARD = 0.6, 1.3  # in divisions, at a siege
_SIEGE = 5.0  # divisions over which a siege goes from harmless to grave
_MECH_WEIGHT = UNIT_WEIGHT[Unit.MECH]


def standing(position: Position, seat: int) -> list[float]:
    kit, layout, power, cards, coins, pool, _ = position.hosts[seat]
    if (forces := layout.memo.get("forces")) is None:
        forces = layout.memo["forces"] = _forces(kit, layout)
    funds = min(coins, 60, 2 * pool + 5)
    supplies = power, min(power, MAX_BID), min(cards, 7), min(cards, 3), funds, min(coins, 5), kit.allowance, kit.stride
    return [*forces, *supplies, *_race(position, seat)]


def _forces(kit: Kit, layout: Layout) -> tuple[float, ...]:
    spare, mechs, central, near = layout.spare, layout.mechs, 0.0, kit.corps.near[FACTORY]
    for place, count in spare.items():
        central += near[place] * count
    carried = sum([min(spare[one], MECH_CAPACITY * mechs.count(one)) for one in set(mechs) if one in spare])
    total = sum(spare.values()) + layout.aboard
    guard = min([layout.divisions.get(gate, 0) for gate in kit.gates], default=10)
    return (
        total,
        min(total, 10),
        central,
        carried,
        layout.aboard,
        layout.at_hand,
        min(12, max(spare.values(), default=0)),
        len(mechs),
        min(len(mechs), 2),
        bool(layout.character and BIT[layout.character] & layout.ground),
        layout.airship is not None,
        points_of(layout.ground & ~layout.posts & ~kit.built),
        points_of(layout.lone),
        min(guard, 3),
        min(guard, 10),
    )


def _race(position: Position, seat: int) -> tuple[float, ...]:
    rules, host = position.rules, position.hosts[seat]
    kit, layout, foes, lone = host.kit, host.layout, 0, 0
    for other, enemy in position.hosts.items():
        if other != seat:
            foes |= enemy.layout.ground
            lone |= enemy.layout.lone
    held, turn, ready = layout.ground | kit.built & ~foes, position.turn == seat, host.may(_MOVE)
    points, when = points_of(held), position.next_round(seat) + (not ready)
    need = position.targets[when] - points
    gain, prey, frontier = _prospects(kit, layout, ON_LAND & ~held & ~foes, lone & ~kit.peace_mask)
    if rules.round_limit and when > rules.round_limit:
        gain = prey = 0
    winning = 0.0 if need > gain + prey else _DOUBTED if need <= gain else 0.6 / (need - gain) ** 0.5
    turns = (not turn) + 2 * (not ready) + 4 * max(0, need - gain - prey / 2) / (1.2 * kit.allowance + 0.1 * gain)
    return (
        turn,
        ready,
        turn and ready,
        points,
        max(0, _CLOSING - need) ** 2 / _CLOSING,
        points / (1 + max(0, rules.round_limit - position.round)) if rules.round_limit else 0,
        gain,
        prey,
        frontier,
        exp(-turns / 8),
        -log(1 - winning) if turn and ready else 0,
        winning if ready and not turn else 0,
        0 if ready else winning,
    )


def _prospects(kit: Kit, layout: Layout, free: int, lone: int) -> tuple[int, int, int]:
    """Give the features `gain`, `prey` and `frontier`."""
    memo = layout.memo
    if (reaches := memo.get("reaches")) is None:
        reaches = memo["reaches"] = _reaches(kit, layout)
    free, lone = key = free & reaches[0], lone & reaches[0]
    found: tuple[int, int, int] | None = memo.get(key)
    if found is None:
        gain = _gain(reaches, free, kit.allowance)
        found = memo[key] = gain, _gain(reaches, free | lone, kit.allowance) - gain if lone else 0, points_of(free)
    return found


def _reaches(kit: Kit, layout: Layout) -> list[int]:
    """List where each unit could go without giving up land. The first entry is where any could."""
    found, safe, walks, marches = [], layout.posts | kit.built | ~ON_LAND, kit.walker.ends, kit.corps.ends
    for place, count in layout.spare.items():
        found += [marches[place]] * min(count, kit.allowance)
    walkers = (*layout.mechs, layout.character) if layout.character else layout.mechs
    for index, place in enumerate(walkers):
        if BIT[place] & safe or place in walkers[:index]:
            found.append(walks[place])
    if layout.airship and layout.at_hand:
        found.append(kit.ship.ends[layout.airship])
    anywhere = 0
    for mask in found:
        anywhere |= mask
    return [anywhere, *found]


def _gain(reaches: list[int], land: int, allowance: int) -> int:
    """Give the points that so many units could take, the richest land first."""
    gain, units = 0, reaches[1:]
    for worth, tier in ((3, land & THREE_POINTS), (2, land & TWO_POINTS & ~THREE_POINTS), (1, land & ~TWO_POINTS)):
        left = tier
        for index, mask in enumerate(units) if left else ():
            if found := mask & left:
                left ^= found & -found
                units[index], gain, allowance = 0, gain + worth, allowance - 1
                if not allowance:
                    return gain
    return gain


def perils(position: Position, seat: int, enemy: int) -> tuple[list[float], list[float]]:
    """Give the features of an enemy's threat to a seat, and of the seat's to it."""
    own, theirs = danger(position, seat, enemy), danger(position, enemy, seat)
    if own and theirs:
        own, theirs = _unless_forestalled(own, theirs), _unless_forestalled(theirs, own)
    return peril(position, seat, enemy, own), peril(position, enemy, seat, theirs)


def _unless_forestalled(threat: Danger, counter: Danger) -> Danger:
    """Count a threat only as far as its maker outlives one that falls due first and that it has no turn to meet."""
    if counter.notice or counter.due > threat.due:
        return threat
    left = 1 - counter.chance
    return Danger(threat.notice, left * threat.chance, left * threat.closeness, threat.due)


def peril(position: Position, seat: int, enemy: int, threat: Danger | None) -> list[float]:
    victim, host, found = position.hosts[seat], position.hosts[enemy], [0.0] * len(PERIL)
    if not victim.kit.gates:
        return found
    if threat:
        chance = threat.chance if threat.notice else -log(1 - _DOUBTED * threat.chance)
        found[2 * threat.notice : 2 * threat.notice + 2] = chance, threat.closeness
    edge = _POWER * (host.power - victim.power) + _CARD * (min(host.cards, 4) - min(victim.cards, 4))
    sieges = []
    for gate in victim.kit.gates:
        divisions, mechs, character = victim.layout.units(gate)
        force = pressure(host, gate)
        sieges.append((force + edge * min(1, force / 8) - divisions - 2 * mechs - character - 3, force))
    sieges.sort(reverse=position.rules.surrender != "all")
    found[-3:] = sieges[0][1], logistic(sieges[0][0] / _SIEGE), logistic(sieges[1][0] / _SIEGE)
    return found


def pressure(host: Host, gate: Hex) -> float:
    """Add up the units that threaten a gate most, each with its load, and faded by how far off it is."""
    kit, layout = host.kit, host.layout
    found: float | None = layout.memo.get(gate)
    if found is None:
        spare, near, units = dict(layout.spare), kit.walker.near[gate], []
        for place in layout.mechs:
            if load := min(MECH_CAPACITY, spare.get(place, 0)):
                spare[place] -= load
            units.append(near[place] * (_MECH_WEIGHT + load))
        if ship := layout.airship:
            load = min(AIRSHIP_CAPACITY - layout.aboard, spare.get(ship, 0))
            spare[ship] = spare.get(ship, 0) - load
            units.append(kit.ship.near[gate][ship] * (layout.aboard + load + layout.at_hand) / 2)
        near = kit.corps.near[gate]
        units += [near[place] * count for place, count in spare.items()]
        units.sort(reverse=True)
        found = layout.memo[gate] = sum(units[: kit.allowance]) + sum(units[kit.allowance :]) / 3
    return found
