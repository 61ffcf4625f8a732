"""The weights by which a computer player judges a plan, in points of territory."""

from dataclasses import dataclass, replace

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
