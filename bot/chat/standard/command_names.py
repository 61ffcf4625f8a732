"""The slash command for each order of the first half."""

from rules.standard.orders import ORDERS

GROUPS = {
    "move": ("worker", "mech", "character", "onward", "halt", "flag", "trap"),
    "combat": ("fight", "artillery", "bid", "flee"),
    "factory": ("take", "activate"),
}
"""The orders that are grouped, since a command has 25 subcommands at most."""

COMMAND_NAMES = {kind.verb: f"/scythe {kind.verb}" for kind in ORDERS} | {
    verb: f"/scythe {name} {verb}" for name, verbs in GROUPS.items() for verb in verbs
}
"""By the order's verb."""
