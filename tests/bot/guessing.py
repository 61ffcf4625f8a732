"""A player who knows no rules: it reads its commands off /hand, and takes each value from autocomplete."""

import re

OPTIONS = {
    "exchange": ("gate", "give"),
    "deploy": ("placement",),
    "produce": ("placement",),
    "bolster": ("gain",),
    "corps": ("from", "to", "divisions"),
    "mech": ("from", "to", "load"),
    "character": ("to",),
    "airship": ("to", "load", "bombard", "drop"),
    "fight": ("territory",),
    "engage": ("faction",),
    "artillery": ("answer",),
    "bid": ("power", "cards"),
    "raze": ("territory",),
}


async def guess(table, faction, random):
    """Give one order, which must be accepted, and return its verb."""
    verb = random.choice(re.findall(r"`/war (\w+)`", await table.say(faction, "hand")))
    filled = {}
    for option in OPTIONS.get(verb, ()):
        offered = await table.suggested(faction, f"war {verb}", option, **filled)
        assert offered or option == "give", (verb, option, filled)
        if offered:
            filled[option] = random.choice(offered)
    answer = await table.say(faction, f"war {verb}", **filled)
    assert "🚫" not in answer, (verb, filled, answer)
    return verb
