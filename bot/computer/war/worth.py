"""What things are worth to the computer player, in points of territory."""

from rules.core.board import COORDINATES, POINTS, Hex
from rules.core.factions import Faction
from rules.war.state import PublicView

OWN_GATE = 30.0
KNOCKOUT = 25.0
VICTORY = 200.0

_FACE_VALUES = {place: float(POINTS.get(place, 0)) for place in COORDINATES}
_FOOTHOLD = 2.0  # an enemy's gate, before any surrender comes of it
_DENIAL = 0.5  # of each point that an enemy loses
_CLOSE_TO_VICTORY = 4
_RESPITE = 0.4  # of a gate's worth, when its loss is not yet a surrender


def land_worths(public: PublicView, faction: Faction, denial: float, alarm: float) -> dict[Hex, float]:
    """Value each hex: its points, and more if it is an enemy's territory or gate."""
    worths = dict(_FACE_VALUES)
    rates = {enemy: 1 + denial + alarm * is_close(public, enemy) for enemy in public.enemies(faction)}
    for place, owner in public.control.items():
        worths[place] *= rates.get(owner, 1)
    for gate in enemy_gates(public, faction):
        worths[gate] += _FOOTHOLD
    return worths


def is_close(public: PublicView, faction: Faction) -> bool:
    """Say whether one good turn could bring the faction the winning points."""
    return public.points(faction) >= public.house_rules.victory_points - _CLOSE_TO_VICTORY


def enemy_gates(public: PublicView, faction: Faction) -> dict[Hex, tuple[Hex, ...]]:
    """Map each enemy gate to all of its owner's gates. Empty in a war without surrender."""
    enemies = () if public.house_rules.surrender == "off" else public.enemies(faction)
    return {gate: gates for gates in map(public.gates, enemies) for gate in gates}


def gate_owner(public: PublicView, place: Hex) -> Faction | None:
    """Find whose gate a territory is. None in a war without surrender."""
    if public.house_rules.surrender == "off":
        return None
    return next((faction for faction in public.armies if place in public.gates(faction)), None)


def in_grace(public: PublicView) -> bool:
    return public.round <= public.house_rules.grace_rounds


def gate_worth(public: PublicView, faction: Faction, gate: Hex) -> float:
    """Value what the faction stands to lose with one of its own gates."""
    others_held = any(not public.enemy_on(other, faction) for other in public.gates(faction) if other != gate)
    distant = public.round < public.house_rules.grace_rounds
    return OWN_GATE * (_RESPITE**2 if distant or (public.house_rules.surrender == "all" and others_held) else 1)


def knockout_worth(public: PublicView, faction: Faction, enemy: Faction) -> float:
    """Value ending this turn on the gates that make the enemy surrender."""
    if in_grace(public) or public.house_rules.surrender == "siege":
        return KNOCKOUT * _RESPITE
    points = public.points(faction) + sum([POINTS[place] for place in public.armies[enemy].divisions])
    return VICTORY if len(public.enemies(faction)) == 1 or points >= public.house_rules.victory_points else KNOCKOUT


def stake(public: PublicView, faction: Faction, place: Hex) -> float:
    """Value what hangs on a battle for one of its sides."""
    owner = gate_owner(public, place)
    worth = POINTS[place] * (1 + _DENIAL) + (KNOCKOUT if _decides_war(public, place) else 0)
    if owner is None:
        return worth
    if owner is faction:
        return worth + OWN_GATE
    return worth + _FOOTHOLD + min(KNOCKOUT, knockout_worth(public, faction, owner))


def _decides_war(public: PublicView, place: Hex) -> bool:
    """Say whether the attacker would have the winning points if it won all its battles, but not if it lost all."""
    points, wanted = public.points(public.turn), public.house_rules.victory_points
    return POINTS[place] > 0 and points < wanted <= points + sum(POINTS[other] for other in public.contested)
