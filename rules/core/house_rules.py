"""Section 10: the rulings that a table may switch, and their presets."""

from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from rules.core.errors import OverrideError
from rules.core.notation import fields

# Section 10: the rulings that a table may switch. The first half carries them along for the war.

LEAST_TARGET = 10
"""No house rule brings the points that win below this."""

SMALL_TABLE = 3
"""Up to this many factions, `target_per_faction` takes nothing off the target."""


class HouseRules(BaseModel):
    """The house rules of one game. The defaults are the classic preset."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    victory_points: int = Field(default=25, ge=LEAST_TARGET, le=51)
    surrender: Literal["any", "all", "siege", "off"] = "any"
    grace_rounds: int = Field(default=1, ge=0, le=10)
    round_limit: int = Field(default=0, ge=0, le=200)
    river_gate: bool = True
    war_chest: Literal["score", "coins"] = "score"
    stacked_attrition: bool = True
    relentless: bool = False
    gain_coins: bool = False
    airships: bool = True
    airship_range: int = Field(default=2, ge=1, le=3)
    co_winner: bool = False
    target_per_faction: int = Field(default=0, ge=0, le=5)
    target_falls_after: int = Field(default=0, ge=0, le=200)
    handicap: bool = False

    def target(self, factions: int, round_: int = 1) -> int:
        """Give the points that win in a round of a war that so many factions began."""
        crowding = self.target_per_faction * max(0, factions - SMALL_TABLE)
        fallen = max(0, round_ - self.target_falls_after) if self.target_falls_after else 0
        return max(LEAST_TARGET, self.victory_points - crowding - fallen)


def bounds(name: str) -> tuple[int, int]:
    """Give the least and the most that a numeric house rule may be."""
    least, most = HouseRules.model_fields[name].metadata
    return least.ge, most.le


def read_house_rule(name: str, given: object) -> object:
    """Read a value by the type and the range that `HouseRules` gives it, or raise `ValueError`."""
    kind = HouseRules.model_fields[name].annotation
    if kind is bool:
        return fields.truth(given)
    if kind is int:
        return fields.within(given, *bounds(name))
    return fields.one_of(f"a choice for {name}", get_args(kind))(given)


def with_house_rule(rules: HouseRules, name: str, typed: str) -> HouseRules:
    """Change one house rule as a moderator typed it, or raise `OverrideError`."""
    try:
        return rules.model_copy(update={name: read_house_rule(name, typed)})
    except ValueError as error:
        raise OverrideError(f"{name}: {error}") from None


PRESETS: Mapping[str, HouseRules] = {
    "classic": HouseRules(),
    "campaign": HouseRules(surrender="all", grace_rounds=3, river_gate=False, round_limit=15),
    "short": HouseRules(victory_points=20, grace_rounds=3, river_gate=False, round_limit=10),
    "league": HouseRules(
        surrender="all",
        grace_rounds=3,
        round_limit=20,
        river_gate=False,
        target_per_faction=2,
        target_falls_after=5,
        handicap=True,
    ),
}
LEAGUE_FROM = 3
"""From this many factions the league preset is recommended."""
