"""What things are worth to the computer player, and the weights by which it judges a plan."""

from dataclasses import dataclass, replace

from rules.core.board import COORDINATES, POINTS, Hex
from rules.core.factions import Faction
from rules.war.lookahead.next_turn import next_target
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
    return public.points(faction) >= next_target(public, faction) - _CLOSE_TO_VICTORY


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
    return VICTORY if len(public.enemies(faction)) == 1 or points >= next_target(public, faction) else KNOCKOUT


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
    points, wanted = public.points(public.turn), public.target
    return POINTS[place] > 0 and points < wanted <= points + sum(POINTS[other] for other in public.contested)


# The weights by which a computer player judges a plan, in points of territory.

_PATIENCE = 10  # rounds
_TIRING = 0.88  # with each further round


@dataclass(frozen=True)
class Style:
    """One set of weights. The defaults are the easy player's."""

    good_odds: float = 0.7  # the least chance for which it starts a battle
    caution: float = 1.0  # the share of a gate's worth that it fears for
    resting: float = 0.5  # of the danger from an enemy that must take another action before it moves
    ease: float = 0.25  # of the danger lies in how cheaply the enemy would win, so that every further defender counts
    watch: float = 0.15  # for each of the first few divisions on a gate, even with no enemy near
    denial: float = 0.5  # of each point that an enemy loses
    alarm: float = 0.5  # more, from an enemy that is close to victory
    blocking: float = 0.0  # of each point of free land that such an enemy could take with its next move
    gate_lure: float = 2.5  # how much more an enemy's gate draws units than its worth
    deterrence: float = 0.15  # of each defender, on the pull of its territory
    division: float = 0.2  # killed or lost
    mech: float = 0.5  # on top of that
    power: float = 0.06  # spent
    card: float = 0.2  # played
    garrison: float = 0.25  # a division holds the territory, so that a mech or the character is free to go on
    division_pull: float = 0.09
    mech_pull: float = 0.15
    aboard_pull: float = 0.06
    empty_pull: float = 0.04
    first_power: float = 0.15  # each that Bolster gives, up to one full bid
    more_power: float = 0.04
    new_card: float = 0.08
    new_division: float = 0.07
    riches: float = 0.008  # for each coin in hand, as a reason to produce
    reserve: float = 2  # the coins that it keeps for bolstering

    def in_round(self, number: int) -> "Style":
        """Adjust the weights to take more risks as a war lasts, so that no war stands still."""
        if number <= _PATIENCE:
            return self
        calm = _TIRING ** (number - _PATIENCE)
        return replace(
            self,
            good_odds=self.good_odds * (1 + calm) / 2,
            caution=self.caution * calm**2,
            watch=self.watch * calm,
            gate_lure=self.gate_lure + 10 * (1 - calm),
            division_pull=self.division_pull * (1 + 2 * (1 - calm) ** 2),
            mech_pull=self.mech_pull * (1 + 6 * (1 - calm) ** 2),
            denial=self.denial * calm,
            alarm=self.alarm * calm,
            division=self.division * (1 + calm) / 2,
            mech=self.mech * (1 + calm) / 2,
        )


EASY = Style()
HARD = Style(
    caution=0.9,
    ease=0.35,
    watch=0.2,
    gate_lure=4,
    division=0.45,
    mech=1.4,
    power=0.18,
    card=0.55,
    new_card=0.25,
    riches=0.004,
)
BOLD = replace(
    HARD, good_odds=0.5, caution=0.25, gate_lure=8, division_pull=0.14, aboard_pull=0.12, division=0.2, mech=0.4
)
WARY = replace(
    HARD, good_odds=0.85, caution=2, resting=1, ease=0.7, watch=0.6, division=0.8, mech=2.4, power=0.35, garrison=0.1
)
SPOILING = replace(HARD, good_odds=0.5, alarm=5, blocking=4)
