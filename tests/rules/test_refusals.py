"""A refusal says what is wrong in the players' words, names its rule and, where it can, says what would work."""

import pytest

from tests.rules.samples import verdict_on

WAR = """
start = "war"
[factions.togawa]
abilities = ["toka", "suiton"]
cards = [2, 2, 2, 2]
character = "G5"
mechs = ["E5"]
airship = "E5"
divisions = { E5 = 3 }
[factions.polania]
mechs = ["D5"]
airship = "E5"
"""


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ("corps 3 E5 E4", "One division must stay on E5 as its garrison, so at most 2 may leave (rule 4.4)."),
        ("corps 1 E5 E6", "a corps cannot cross one on foot; from E5 it can step to D6, E4 or F6 (rule 4.1)."),
        ("character G5 H5; mech E5 E6", "toka has already taken a unit across one in this turn; from E5"),
        ("character G5 H5; mech E5 E6", "(rule 4.7)."),
        ("mech E4 D4", "Togawa has no mech on E4; one can move from E5 (rule 4.1)."),
        ("character E4 D4", "The character is on G5, so its path begins there (rule 4.1)."),
        ("airship E5 E5", "to stay over E5, name it only once (rule 5.1)."),
        ("airship E5; engage togawa", "You cannot engage your own airship; you can engage Polania (rule 5.5)."),
        ("airship E4", "The airship is at E5, so its path begins there (rule 5.1)."),
        ("airship E5 E4; engage polania", "Polania has no airship over E4 (rule 5.5)."),
        ("airship E5; engage polania; end", "The ship combat over E5 is settled first; Togawa and Polania must now"),
        ("airship E5; engage polania; press", "(rule 5.5)."),
        ("mech E5 D5; fight D5; bid 0 cards 2 2 2", "at most 2 cards: one for each mech and character in the battle"),
        ("mech E5 D5; fight D5; bid 0 cards 2 2 2", "one for suiton"),
        ("mech E5 D5; fight D5; bid 0 cards 5", "You cannot play 5: your hand holds 2, 2, 2 and 2 (rule 6.4)."),
        ("mech E5 E4; resign", 'finish it with "end" (rule 8.5).'),
        ("bolstre power", '"bolstre" is not an order; did you mean "bolster"?'),
        ("bid 3 2 5", '"2 5" is left over at the end of the order. Write it like "bid 3 cards 2 5".'),
    ],
)
def test_the_last_order_is_refused(orders, reason):
    lines = [f"togawa: {order}" for order in orders.split("; ")]
    (refused,) = verdict_on(f"orders = {lines}{WAR}")["refused"]
    assert refused["order"] == len(lines)
    assert reason in refused["reason"]
