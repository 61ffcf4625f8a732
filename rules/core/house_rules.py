"""Section 10: the rulings that a table may switch. The first half carries them along for the war."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class HouseRules(BaseModel):
    """The house rules of one game. The defaults are the classic preset."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    victory_points: int = Field(default=25, ge=10, le=51)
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


def bounds(name: str) -> tuple[int, int]:
    """Give the least and the most that a numeric house rule may be."""
    least, most = HouseRules.model_fields[name].metadata
    return least.ge, most.le
