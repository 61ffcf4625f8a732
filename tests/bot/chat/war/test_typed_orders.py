"""Orders and overrides read the same however people type them, or get a message that names the cause."""

import pytest

from tests.bot.moderating import overrule, preview
from tests.bot.wars import FRONT

WAR = """
start = "war"
turn = "togawa"
[factions.togawa]
coins = 20
power = 5
cards = [2, 5]
character = "G5"
mechs = ["F7", "H6"]
abilities = ["toka", "suiton"]
divisions = { G6 = 5, G7 = 1, F7 = 1, H6 = 3 }
structures = { mill = "G7", mine = "G6" }
traps = { G7 = "power" }
sprung = { G6 = "cards" }
[factions.saxony]
coins = 20
cards = [3, 4]
divisions = { F1 = 2, F2 = 1 }
[factions.albion]
divisions = { B2 = 2 }
flags = ["B2"]
"""


async def divisions(table):
    return dict((await table.state()).public.armies["togawa"].divisions)


@pytest.mark.parametrize(
    "text",
    [
        "produce G6:3 G7:2",
        "togawa: produce G6: 3, G7: 2.",
        "Togawa produce g6 x3 g7 x2",
        "the Togawa Shogunate : produce 3 on G6 and two on G7",
        "`produce G6 (3); G7 (2)`",
        "/war produce G6-3 G7-2",
        "produce G6,3,G7,2 # as before",
    ],
)
async def test_a_placement_reads_as_its_clean_form(server, text):
    table = await server.table(WAR)
    await table.play(f"togawa: {text}")
    assert await divisions(table) == {"G6": 8, "G7": 3, "F7": 1, "H6": 3}


async def test_the_option_of_a_command_takes_the_same(server):
    table = await server.table(WAR)
    assert "G6=3 G7=2" in await table.suggested("togawa", "war produce", "placement", "g6:3 g7:")
    await table.say("togawa", "war produce", placement="g6:3 g7:2")
    assert await divisions(table) == {"G6": 8, "G7": 3, "F7": 1, "H6": 3}


@pytest.mark.parametrize(
    "text",
    [
        "move G7 G6",
        "move 1 G7 G6",
        "Move one division from g7 to g6",
        "march g7-g6",
        "corps G7 > G6",
        "move corps 1 G7 G6",
    ],
)
async def test_a_move_needs_only_what_the_position_leaves_open(server, text):
    table = await server.table(WAR)
    await table.play(f"togawa: {text}")
    assert await divisions(table) == {"G6": 6, "F7": 1, "H6": 3}


async def test_a_move_finds_the_only_unit_that_can_leave(server):
    table = await server.table(WAR)
    await table.play("togawa: move G5 G6", "togawa: move my mech H6+1 to G6", "togawa: end turn")
    public = (await table.state()).public
    army = public.armies["togawa"]
    assert (army.character, army.mechs, army.divisions["G6"], public.turn) == ("G6", ("F7", "G6"), 6, "saxony")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move G6 H6", 'how many divisions march from G6: "corps 5 G6 H6" (all that can go)'),
        ("move H6 G6", 'which unit moves from H6: "corps 2 H6 G6" (all that can go) or "mech H6 G6"'),
        ("move E4 E5", "no unit on E4"),
        ("move G6 B2", "not next to G6"),
        ("move G6 G7 F7", "A corps takes one step"),
        ("move G6", "then where it goes"),
        ("move G6 Z9", '"Z9" is not a hex'),
        ("produce G6:-3 G7:8", '"-3" cannot be a count'),
        ("produce G6:2.5 G7:2.5", '"2.5" cannot be a count'),
        ("produce G6 G7:2", "G6 needs a count"),
        ("saxony: produce F1:5", "cannot give orders for Saxony"),
        ("togwa: pass", 'did you mean "togawa"'),
    ],
)
async def test_what_is_unclear_changes_nothing_and_is_explained(server, text, cause):
    table = await server.table(WAR)
    before = await table.state()
    assert cause in await table.say("togawa", "war order", text=text)
    assert await table.state() == before


async def test_a_truce_is_offered_in_plain_words(server):
    table = await server.table(WAR)
    await table.play("togawa: truce offer to Saxony G6 and G7 for 3 rounds", "saxony: truce accept from togawa")
    assert dict((await table.state()).public.truces[0].last_rounds) == {"G6": 4, "G7": 4}


@pytest.mark.parametrize(
    ("faction", "what", "value", "told"),
    [
        ("saxony", "mechs", "f1, f2 x2", "mechs: none → F1 F2 F2"),
        ("saxony", "mechs", "two on F1 and one at home", "mechs: none → F1 F1 H1"),
        ("saxony", "divisions", "f1, f2 x2", "divisions on F2: 1 → 2"),
        ("saxony", "divisions", "F1: 7", "divisions on F1: 2 → 7"),
        ("saxony", "divisions", "none", "divisions on F1: 2 → 0"),
        ("saxony", "character", "on the Factory", "character: H1 → E4"),
        ("saxony", "coins", "21 coins", "coins: 20 → 21"),
        ("saxony", "coins", "none", "coins: 20 → 0"),
        ("saxony", "cards", "Three cards", "cards: 2 → 3"),
        ("saxony", "cards", "2, 2 and 5", "cards: 2 → 3"),
        ("saxony", "hand", "225", "cards: 2 → 3"),
        ("saxony", "hand", "4 cards", "cards: 2 → 4"),
        ("saxony", "hand", "None", "cards: 2 → 0"),
        ("saxony", "structures", "F1 armoury, mill on f2", "armory: none → F1"),
        ("saxony", "upgrades", "Move and coin", "upgrades: none → coins move"),
        ("albion", "flags", "no flags", "flags: B2 → none"),
        ("togawa", "structures", "none", "mine: G6 → none"),
        ("togawa", "traps", "none", "armed traps: G7 → none"),
        ("togawa", "traps", "h6 money sprung", "sprung traps: G6=cards → G6=cards H6=coins"),
        ("togawa", "sprung", "none", "sprung traps: G6=cards → none"),
    ],
)
@pytest.mark.sampled
async def test_a_moderator_types_values_as_in_the_guided_forms(server, faction, what, value, told):
    table, moderator = await server.table(WAR), server.member("moderator", manage_guild=True)
    await overrule(table, moderator, "set", faction=faction, what=what, value=value)
    assert any(told in post.text for post in table.posts())


async def test_traps_with_no_penalty_named_keep_theirs_or_draw_a_free_one(server):
    table, moderator = await server.table(WAR), server.member("moderator", manage_guild=True)
    await overrule(table, moderator, "set", faction="togawa", what="traps", value="g7, h6, f7")
    penalties = dict((await table.state()).secrets.penalties)
    assert (penalties.pop("G7"), sorted(penalties.values())) == ("power", ["coins", "popularity"])
    assert "face up" in (await preview(table, moderator, "set", faction="togawa", what="sprung", value="h6")).text


async def test_a_moderators_order_may_begin_with_its_faction(server):
    table, moderator = await server.table(WAR), server.member("moderator", manage_guild=True)
    assert "another faction" in (await preview(table, moderator, "order", faction="togawa", text="saxony: pass")).text
    await overrule(table, moderator, "order", faction="togawa", text="Togawa: produce G6:5")
    assert (await divisions(table))["G6"] == 10


@pytest.mark.parametrize(("typed", "meant"), [("surrender", "resign"), ("give up", "resign"), ("attack E4", "fight")])
async def test_another_word_for_an_order_is_answered_with_that_order(server, typed, meant):
    table = await server.table(FRONT)
    assert f'did you mean "{meant}"' in await table.say("rusviet", "war order", text=typed)
