"""Say in one line how long a lobby's game usually takes."""

from bot.computer.war.length import LONGEST, usual_length
from bot.games.types import GameKind, Setup
from rules.core.phrases import count


def length(setup: Setup, factions: int) -> list[str]:
    """Say how long the war usually takes, unless it is already under way."""
    if not setup.has_war or (setup.upload and not (setup.upload.mobilizes or setup.upload.standard)):
        return []
    shortest, longest = usual_length(factions, setup.house_rules)
    rounds = f"{shortest} to {longest} rounds" if shortest < longest else count(longest, "round")
    more = " or more" if longest == LONGEST != setup.house_rules.round_limit else ""
    what = "Length" if setup.kind is GameKind.WAR else "Length of the war"
    return [f"**{what}:** usually {rounds}{more} for {factions} factions, going by the computer's wars."]
