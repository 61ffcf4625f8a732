"""The numbers that more than one rule depends on."""

from collections.abc import Mapping

DIVISIONS = 100
MAX_POWER = 16
MAX_ROUND = 10_000
MAX_MECHS = 4
MAX_TOKENS = 4
MAX_WORKERS = 8
MAX_POPULARITY = 18
MAX_STARS = 6
MECH_CAPACITY = 5
AIRSHIP_CAPACITY = 10
LARGE_GAME = 6
"""From this many factions, Polania's scoring (rule 2.1) and Crimea's wayfare (rule 4.7) change."""

DECK: Mapping[int, int] = {2: 16, 3: 12, 4: 8, 5: 6}
"""How many combat cards there are of each value (rule 1.6)."""
