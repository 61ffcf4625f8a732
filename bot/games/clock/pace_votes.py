"""A vote to change the pace of a running game: what carries it, and how long it is open.

The field names are a stored format.
"""

from collections.abc import Collection
from enum import Enum, auto

from pydantic import BaseModel

from bot.games.clock.pace import DAY, MINUTE, is_live, is_slower
from rules.core.factions import Faction


class Threshold(Enum):
    """What carries a vote."""

    UNOPPOSED = auto()  # a majority, or at its end more for than against: somebody may have gone to bed
    MAJORITY = auto()
    EVERYBODY = auto()  # less time is forced on nobody


def threshold(old: int | None, new: int | None) -> Threshold:
    if not is_slower(new, old):
        return Threshold.EVERYBODY
    return Threshold.UNOPPOSED if is_live(old) and not is_slower(new, DAY) else Threshold.MAJORITY


def voting_time(old: int | None, new: int | None) -> int:
    """Count the seconds for which a vote is open. A yes to a live pace soon goes stale, as its giver may leave."""
    if threshold(old, new) is Threshold.UNOPPOSED:
        return 5 * MINUTE
    return 15 * MINUTE if is_live(new) else max(DAY, old or 0)


class PaceVote(BaseModel):
    """An open vote. Its end is a timer."""

    id: int
    opener: Faction
    old: int | None
    new: int | None
    answers: dict[Faction, bool] = {}

    @property
    def threshold(self) -> Threshold:
        return threshold(self.old, self.new)

    def saying(self, answer: bool | None, people: Collection[Faction]) -> list[Faction]:
        """List those of the people who have given that answer, or with None no answer yet."""
        return [one for one in people if self.answers.get(one) is answer]

    def result(self, people: Collection[Faction], *, ended: bool) -> bool | None:
        """Say whether it is carried by the people who now play, or return None while that is open."""
        ayes, noes = len(self.saying(True, people)), len(self.saying(False, people))
        needed = len(people) if self.threshold is Threshold.EVERYBODY else len(people) // 2 + 1
        if not ayes or len(people) - noes < needed:
            return False
        if ayes >= needed:
            return True
        return (self.threshold is Threshold.UNOPPOSED and ayes > noes) if ended else None


class PaceVoting(BaseModel):
    """The open vote, and what keeps votes from being used to nag or to stall. A change of pace clears it all."""

    vote: PaceVote | None = None
    refused: dict[Faction, int] = {}  # the step at which each seat's last vote was voted down
    spared: list[Faction] = []  # a deadline of theirs has waited for a vote
