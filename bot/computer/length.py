"""How long a war usually lasts, from wars among easy players."""

from rules.house_rules import HouseRules


def usual_length(factions: int, house_rules: HouseRules) -> tuple[int, int]:
    """The rounds between which the middle half of wars end. Both are the round limit if most run to it."""
    shortest, longest = (7, 15) if factions <= 3 else (9, 25)
    limit = house_rules.round_limit or longest
    return min(shortest, limit), min(longest, limit)
