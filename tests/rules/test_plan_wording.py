"""Planned orders in plain words."""

import pytest

from rules import STANDARD, Faction
from rules.war.engine import WAR


@pytest.mark.parametrize(
    ("engine", "written", "words"),
    [
        (WAR, "corps 1 E4 D4", "march 1 division E4 → D4"),
        (WAR, "mech D7+3 C6", "move a mech D7 (load 3) → C6"),
        (WAR, "airship E4 F4 bombard drop 2", "fly E4 → F4, bombard and drop 2"),
        (WAR, "produce G1=3 H2=2", "produce 3 on G1 and 2 on H2"),
        (WAR, "engage rusviet", "attack Rusviet's airship"),
        (WAR, "artillery fire", "fire the artillery"),
        (STANDARD, "artillery hold", "hold fire"),
        (STANDARD, "flee D3", "flee to D3"),
        (STANDARD, "trade oil D7 oil D7", "trade for 2 oil on D7"),
        (STANDARD, "produce D7 E7=1", "produce on D7 and 1 on E7"),
        (STANDARD, "mech D7 E6 with 2 workers 3 oil", "move a mech D7 → E6 with 2 workers and 3 oil"),
        (STANDARD, "upgrade move deploy", "upgrade move and make deploy cheaper"),
        (STANDARD, "build mill D7", "build the mill on D7"),
        (STANDARD, "choose trade", ""),
    ],
)
def test_an_order_is_worded_with_all_that_it_chooses(engine, written, words):
    assert engine.foresight.in_words(engine.read_order(Faction.SAXONY, written)) == words
