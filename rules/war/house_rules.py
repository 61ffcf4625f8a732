"""Section 10: the presets of house rules."""

from collections.abc import Mapping

from rules.core.house_rules import HouseRules as HouseRules
from rules.core.house_rules import bounds as bounds

PRESETS: Mapping[str, HouseRules] = {
    "classic": HouseRules(),
    "campaign": HouseRules(surrender="all", grace_rounds=3, river_gate=False, round_limit=15),
    "short": HouseRules(victory_points=20, grace_rounds=3, river_gate=False, round_limit=10),
}
CAMPAIGN_FROM = 4
"""From this many factions the campaign preset is recommended."""
