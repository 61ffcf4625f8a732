"""How a battle plan bids and retreats, in plain numbers, so that the odds follow the same rules as the plan itself."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.core.combat import MAX_BID, card_plays


class BidRule(NamedTuple):
    """One round's bid. The fields are those of a plan's `Bidding`, with the power that it never spends."""

    power: int
    cards: str
    sure: bool
    weighed: bool
    reserve: int

    def choose(self, power: int, hand: tuple[int, ...], limit: int, needed: int) -> tuple[int, tuple[int, ...]]:
        """Choose from this power and sorted hand, with at most `limit` cards. A total of `needed` cannot lose.

        For a `weighed` rule, that is the ceiling.
        """
        most = min(MAX_BID, max(0, power - self.reserve))
        if self.sure:
            bids = [(max(0, needed - sum(cards)), cards) for cards in card_plays(hand, limit)]
            if sure := [bid for bid in bids if bid[0] <= most]:
                return min(sure, key=lambda bid: (bid[0] + sum(bid[1]), len(bid[1]), bid[0]))
        best = hand[len(hand) - min(limit, len(hand)) :]
        cards = {"none": (), "lowest": hand[:1], "highest": hand[-1:], "all": best}[self.cards]
        return min(self.power, most), cards


class Conduct(NamedTuple):
    """A plan for one battle."""

    first: BidRule
    later: BidRule
    retreat: str
    holds_fire: bool

    def for_round(self, number: int) -> BidRule:
        return self.first if number <= 1 else self.later

    def retreats(
        self, own: tuple[int, int], theirs: tuple[int, int], means: tuple[int, int], is_worth_it: Callable[[], bool]
    ) -> bool:
        """Decide for an attacker, given each side's divisions and mechs, and its own power and number of cards."""
        match self.retreat:
            case "never" | "once":
                return self.retreat == "once"
            case "outnumbered":
                return sum(own) < sum(theirs)
            case "spent":
                has_power = self.later.power > 0 and means[0] > self.later.reserve
                return not (has_power or (self.later.cards != "none" and means[1]))
            case "odds":
                return not is_worth_it()
            case number:
                return own[0] <= int(number)


class PlanOdds(NamedTuple):
    """A seat's chance of winning one battle with the plan that it has chosen, if any, and with each of some others."""

    chance: float | None
    others: Mapping[str, float]
    losses: tuple[float, float] | None = None  # its own and the enemy's with the chosen plan, in a battle of the war
