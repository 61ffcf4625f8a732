"""What each faction is asked, on which of its three forms."""

from dataclasses import dataclass
from enum import StrEnum

from rules import Faction, HouseRules
from rules.core.factions import FLAG_BEARER, TRAPPER

_TOKENS = {FLAG_BEARER: "flags", TRAPPER: "traps"}


class Page(StrEnum):
    """A form. The third is either `SCORE` or `TALLY`, on which the referee works the score out."""

    PIECES = "pieces"
    MATS = "mats"
    SCORE = "score"
    TALLY = "tally"


@dataclass(frozen=True)
class Questions:
    """They depend on who played, on whether airships stood on the board, and on the house rules."""

    factions: tuple[Faction, ...]
    airships: bool
    house_rules: HouseRules

    def on(self, page: Page, faction: Faction) -> tuple[str, ...]:
        """Five at most. Stars break a tie (rule 2.2), so they are asked for even beside a score."""
        match page:
            case Page.PIECES:
                tokens = (_TOKENS[faction],) if faction in _TOKENS else ()
                leaders = ("character",) if not self.airships else ("leaders",) if tokens else ("character", "airship")
                return (*leaders, "mechs", "workers", "structures", *tokens)
            case Page.MATS:
                return ("abilities", "upgrades", "recruits", "power", "cards")
            case Page.SCORE:
                coins = ("coins",) if self.house_rules.war_chest == "coins" else ()
                return ("score", "popularity", "stars", "resources", *coins)
            case Page.TALLY:
                return ("coins", "popularity", "stars", "resources", "structure_bonus")
