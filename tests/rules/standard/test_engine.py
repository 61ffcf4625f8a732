"""What the first half tells whoever runs the game: its status, forced orders, effects and stored form."""

from pathlib import Path

import pytest

from rules import STANDARD, Faction, IllegalOrderError, read_order
from rules.core.engine import Effects, Placing
from rules.core.events import Event, PrivateEvent
from rules.core.orders import Order
from rules.files.verdict import judge, play_line, read_any_file
from rules.standard import events, orders
from rules.standard.notation import read_line
from rules.standard.validation import validate

RUSVIET, SAXONY = Faction.RUSVIET, Faction.SAXONY
POSITION = """
start = "standard"
turn = "rusviet"
encounter_deck = [1]
factory_offer = [3, 7]
resources.E5 = { oil = 2 }
[factions.rusviet]
mat = "patriotic"
coins = 0
popularity = 0
cards = [2, 5]
character = "E7"
workers = ["E5", "E5", "D7"]
mechs = ["E5", "E5"]
abilities = ["speed", "riverwalk"]
[factions.saxony]
mat = "militant"
power = 0
cards = 0
character = "E4"
mechs = ["F6"]
abilities = ["speed"]
"""
TWO_ATTACKS = ("choose move", "mech E5 E4 with 1 worker 2 oil", "mech E5 F6")


def after(*lines):
    state = judge(read_any_file(POSITION)).state
    for line in lines:
        state = play_line(state, line if ":" in line else f"rusviet: {line}").state
    return state


@pytest.mark.parametrize(
    ("lines", "forced"),
    [
        ((), None),
        (("choose bolster",), None),  # only "end" is left, but a turn is never ended for a player
        (TWO_ATTACKS[:2], None),
        (TWO_ATTACKS, "rusviet: halt"),
        ((*TWO_ATTACKS[:2], "halt"), None),  # nor is its first combat opened
        ((*TWO_ATTACKS, "halt", "fight E4"), "saxony: bid 0"),
        ((*TWO_ATTACKS, "halt", "fight E4", "bid 1", "saxony: bid 0"), "rusviet: fight F6"),
        (("choose move", "worker D7 E7", "character E7 E6"), None),  # the halt would show a card
        (("choose move", "character E7 E6", "halt"), "rusviet: encounter 1"),
    ],
)
def test_only_what_public_facts_force_is_forced(lines, forced):
    assert STANDARD.forced(after(*lines)) == (forced and read_line(forced))


def test_the_status_follows_a_turn_a_combat_and_the_end():
    start, fighting = (STANDARD.status(after(*lines).public) for lines in ((), (*TWO_ATTACKS, "halt", "fight E4")))
    assert (start.seats, start.clocks, start.mid_turn, start.over) == (
        (RUSVIET, SAXONY),
        {RUSVIET: "turn"},
        False,
        False,
    )
    assert (fighting.clocks, fighting.battle) == ({RUSVIET: "battle", SAXONY: "battle"}, (RUSVIET, SAXONY))
    assert STANDARD.status(after("gm: finish").public).placings == {SAXONY: Placing(0, won=True), RUSVIET: Placing(1)}
    assert STANDARD.status(after("gm: abort").public).placings == {}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (TWO_ATTACKS[:2], {}),
        (
            (*TWO_ATTACKS, "halt", "fight E4"),
            {"battle_opened": (RUSVIET, SAXONY), "battle_changed": True},
        ),
        ((*TWO_ATTACKS, "halt", "fight E4", "bid 1"), {}),
        ((*TWO_ATTACKS, "halt", "fight E4", "forgo coins"), {"answered": None, "addressed": ()}),
        ((*TWO_ATTACKS, "halt", "fight E4", "saxony: bid 0", "bid 1"), {"battle_changed": True, "battle_ended": True}),
        (("choose move", "gain", "give saxony 1"), {"answered": None, "addressed": (SAXONY,)}),
        (("choose move", "end"), {"changed_board": True, "turn_ended": RUSVIET, "fresh_clocks": (SAXONY,)}),
    ],
)
def test_the_effects_of_a_step(lines, expected):
    before, order = after(*lines[:-1]), STANDARD.read_order(RUSVIET, lines[-1])
    found = STANDARD.effects(before.public, order, STANDARD.apply(before, order))
    assert found == Effects(**{"answered": RUSVIET} | expected)


def test_a_next_turn_is_imagined_with_the_attacks_called_off():
    state = after(*TWO_ATTACKS, "halt", "fight E4", "bid 1")
    imagined = STANDARD.foresight.next_turn(STANDARD.foresight.copy(STANDARD.seat_view(state, SAXONY)), SAXONY, 1)
    validate(imagined)
    assert (STANDARD.pending(imagined.public), imagined.public.factions[RUSVIET].mechs) == (
        {SAXONY: "column"},
        ("E5", "E5"),
    )


def test_the_combat_cards_that_an_order_spends_are_named():
    spending = {
        "bid 3 cards 2 5": (2, 5),
        "pay D7=1 card 4": (4,),
        "activate card 3": (3,),
        "activate": (),
        "take 5": (),
    }
    assert {text: STANDARD.cards_in(STANDARD.read_order(RUSVIET, text)) for text in spending} == spending


def test_an_order_of_the_war_is_refused():
    with pytest.raises(IllegalOrderError, match="an order of the war"):
        STANDARD.apply(after(), read_order(RUSVIET, "bolster power"))


@pytest.mark.parametrize(
    ("module", "base", "registry"),
    [(orders, Order, orders.ORDERS), (events, Event, events.EVENTS), (events, PrivateEvent, events.PRIVATE_EVENTS)],
)
def test_a_registry_lists_every_type_of_its_module(module, base, registry):
    defined = {kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, base)}
    assert defined - {base, orders.FirstStep} == set(registry)


def test_a_state_stored_in_format_1_loads_and_plays_on():
    stored = Path(__file__).with_name("stored-format-1.json").read_bytes()
    state = STANDARD.stored.load_state(stored, 1)
    assert state == after(*TWO_ATTACKS, "halt", "saxony: forgo coins", "fight E4", "bid 1 cards 5")
    assert play_line(state, "saxony: bid 0").state.public.factions[RUSVIET].stars == ("combat",)
    with pytest.raises(ValueError, match="format 2"):
        STANDARD.stored.load_state(stored, 2)


def test_every_event_stored_in_format_1_loads():
    text = Path(__file__).with_name("stored-events-1.json").read_text()
    loaded = (*STANDARD.stored.load_events(text), *STANDARD.stored.load_whispers(text))
    assert set(map(type, loaded)) == {*events.EVENTS, *events.PRIVATE_EVENTS}
