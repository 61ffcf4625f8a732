"""The weights by which a computer player judges a plan, in points of territory."""

from dataclasses import dataclass, replace

_PATIENCE = 12  # rounds
_TIRING = 0.88  # with each further round


@dataclass(frozen=True)
class Style:
    """The defaults are the easy player's."""

    good_odds: float = 0.7  # the least chance for which it starts a battle
    caution: float = 1.0  # the share of a gate's worth that it fears for
    resting: float = 0.5  # of the danger from an enemy that must take another action before it moves
    ease: float = 0.25  # of the danger lies in how cheaply the enemy would win, so that every further defender counts
    watch: float = 0.15  # for each of the first few divisions on a gate, even with no enemy near
    denial: float = 0.5  # of each point that an enemy loses
    gate_lure: float = 0.0  # how much more an enemy's gate draws units than its worth
    deterrence: float = 0.15  # of each defender, on the pull of its territory
    division: float = 0.2  # killed or lost
    power: float = 0.06  # spent
    garrison: float = 0.25  # a division holds the territory, so that a mech or the character is free to go on
    division_pull: float = 0.06
    mech_pull: float = 0.15
    aboard_pull: float = 0.04
    empty_pull: float = 0.04
    first_power: float = 0.12  # each that Bolster gives, up to one full bid
    more_power: float = 0.04
    card: float = 0.08
    new_division: float = 0.07
    reserve: float = 2  # the coins that it keeps for bolstering

    def in_round(self, number: int) -> "Style":
        """The longer a war lasts, the more it risks, so that no war stands still."""
        if number <= _PATIENCE:
            return self
        calm = _TIRING ** (number - _PATIENCE)
        return replace(
            self,
            good_odds=self.good_odds * (1 + calm) / 2,
            caution=self.caution * calm**2,
            watch=self.watch * calm,
            gate_lure=self.gate_lure + 6 * (1 - calm),
            denial=self.denial * calm,
        )


EASY = Style()
HARD = Style(gate_lure=3)
