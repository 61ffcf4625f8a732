"""The first half's map as alt text and as full text."""

from dataclasses import replace

import pytest

from renderer import StandardScene, standard_alt_text, standard_map_text
from renderer.board.land.hexes import WIDTH
from renderer.drawing.lettering import Typeface, length
from renderer.standard.scene import notes
from rules.core.factions import Faction
from rules.standard import events
from rules.standard.components import ENCOUNTER_CARDS
from rules.standard.orders import Load
from rules.standard.state import Encounter, Force
from rules.standard.terms import BonusTile, Unit
from tests.renderer.looking import assert_all_differ
from tests.renderer.standard.positions import MIDGAME, OIL, RUSVIET, TOGAWA, changed, full_board, worst_hex
from tests.renderer.standard.test_map import IN_THE_STANDINGS, ON_THE_BOARD

FACTS = {fact: variants for fact, (_, variants) in ON_THE_BOARD.items()} | IN_THE_STANDINGS


@pytest.mark.parametrize("fact", FACTS)
def test_the_text_tells_each_fact_that_the_picture_shows(fact):
    assert_all_differ([standard_map_text(StandardScene(public)) for public in (MIDGAME, *FACTS[fact])])


def test_the_alt_text_gives_the_turn_and_each_faction():
    description = standard_alt_text(StandardScene(MIDGAME, "Friday", {RUSVIET: "Ann"}))
    assert description.startswith(
        "Map of Friday. First half, round 9. Togawa’s turn. "
        "Rusviet (Ann): score 44, 1 star, 14 coins, 7 power, 8 popularity, 2 combat cards; holds D7 (2 workers), "
        "E4 (character), E6 (1 worker, 1 mech, 2 oil), E7 (2 workers, mill, 1 food, 3 metal). Togawa: "
    )
    assert description.endswith("Encounter tokens: C2, C5, C7, E2, F1, G2, G3 and H5.")


def test_both_tell_what_just_happened():
    happened = [
        events.Stepped(RUSVIET, Unit.MECH, "E7", "E6", Load(), False),
        events.CombatOpened("E6", RUSVIET, TOGAWA, Force(mechs=1), Force(mechs=1)),
        events.FightersWithdrew(TOGAWA, "E6", "H8", Force(mechs=1)),
        events.ResourcesGained(RUSVIET, "E6", OIL, 2, events.Cause.ENCOUNTER),
    ]
    scene = StandardScene(MIDGAME, events=happened, before=changed(RUSVIET, workers=("D7", "E7"), mechs=()))
    told = "Combat at E6. New oil on E6. Changed hands: E6. Rusviet moved E7 to E6. Togawa retreated E6 to H8."
    assert told in standard_alt_text(scene)
    assert "What just happened\n" + told.replace(". ", ".\n") in standard_map_text(scene)


def test_the_text_lists_all_of_the_worst_hex():
    text = "\n".join(standard_map_text(StandardScene(worst_hex())))
    assert "Contested: F6." in text
    assert "F6, village with a tunnel: 8 workers, 4 mechs, character, mill, 12 food, 3 wood, 10 metal, 8 oil." in text
    assert "F6, village with a tunnel, held by Rusviet: 8 workers, 4 mechs, character, sprung trap (coins)." in text
    assert "Resources that nobody controls\nD4, forest: 1 wood." in text


def test_a_full_board_loses_detail_but_no_faction():
    description = standard_alt_text(StandardScene(full_board(), "T\n" * 500, dict.fromkeys(Faction, "n" * 500)))
    assert len(description) <= 1024
    assert description.isprintable()
    assert description.endswith(".")
    assert all(f"{faction.label} (n" in description for faction in Faction)


def test_no_note_below_the_standings_is_cut_short():
    positions = [replace(MIDGAME, structure_bonus=tile) for tile in BonusTile]
    positions += [replace(MIDGAME, encounter=Encounter(card, "G6", (1, 2, 3))) for card in ENCOUNTER_CARDS]
    assert max(length(line, 37, Typeface.ITALIC) for public in positions for line in notes(public)) < WIDTH - 90
