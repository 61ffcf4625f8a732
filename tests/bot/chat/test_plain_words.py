"""What a newcomer meets on the way to an order: warnings, labels, and the words that they type."""

import pytest

from tests.bot.chat.standard.tapping import crowded
from tests.bot.chat.standard.test_posts import FILE
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, SKIRMISH, THREE

pytestmark = pytest.mark.usefixtures("inline_sql")

AT_THE_GATE = "E5 = 5, D7 = 1"


def with_rules(war, rules):
    return war.replace("[factions.rusviet]", f"[house_rules]\n{rules}\n[factions.rusviet]")


async def test_ending_a_turn_says_that_it_wins_on_the_panel_before_the_tap_and_after_it(server):
    table = await server.table(
        with_rules(FRONT.replace(AT_THE_GATE, "E5 = 5, D7 = 1, B7 = 1, E2 = 1, G3 = 1"), "victory_points = 10")
    )
    assert "🏆" not in (await table.panel("rusviet")).text
    assert "End your turn to win the war" in await table.play("rusviet: corps 2 E5 D6")
    assert "End your turn to win the war" in (await table.panel("rusviet")).text
    asked = await table.tap("rusviet", None, "End turn")
    assert (asked.text.splitlines()[-1], asked.labels[0]) == ("🏆 **This wins you the war.**", "End turn and win")
    assert (await table.tap("rusviet", asked, "End turn")).text.startswith("### 🏆 That wins the war for Rusviet!")
    assert table.last.text.startswith("### 🏆 Rusviet wins the war on points.")


@pytest.mark.parametrize(
    ("war", "rules", "said", "label"),
    [
        (THREE.replace(AT_THE_GATE, "H2 = 1"), "grace_rounds = 0", "Saxony surrenders to you", "Pass"),
        (FRONT.replace(AT_THE_GATE, "H2 = 1"), "grace_rounds = 0", "This wins you the war", "Pass and win"),
        (
            FRONT.replace("G1 = 1", "E7 = 1"),
            'grace_rounds = 0\nsurrender = "siege"',
            "This ends the war.** Saxony wins",
            "Pass",
        ),
    ],
    ids=["a surrender", "the last enemy", "a defeat"],
)
async def test_whatever_else_the_end_of_a_turn_decides_is_said_first(server, war, rules, said, label):
    asked = await (await server.table(with_rules(war, rules))).tap("rusviet", None, "Pass")
    assert (said in asked.text, asked.labels[0]) == (True, label)


@pytest.mark.parametrize(("power", "label"), [(14, "+2 power · 1 coin"), (16, "Power · gains nothing")])
async def test_a_bolster_that_gains_nothing_is_offered_only_with_a_warning(server, power, label):
    table = await server.table(FRONT.replace("power = 9", f"power = {power}"))
    offered = await table.tap("rusviet", None, "Bolster")
    asked = await table.tap("rusviet", offered, label)
    assert ["at its limit of 16" in seen.text for seen in (offered, asked)] == [power == 16] * 2
    assert asked.labels[0] == ("Bolster anyway" if power == 16 else "Bolster")


async def test_a_one_time_bonus_that_gains_nothing_has_a_warning(server):
    table = await server.first_half(crowded().replace("power = 6", 'power = 16\nstars = ["power"]'))
    assert "Your power is at its limit" in (await table.tap("nordic", None, "Produce", "Skip to", "Build")).text


async def test_a_long_list_is_labelled_by_what_is_chosen_in_it(server):
    def labels(seen):
        return [part["placeholder"] for row in seen.rows for part in row["components"] if "options" in part]

    table = await server.table(FINISHED_GAME)
    assert (await table.tap("saxony", None, "Take back", "G1 · held by Rusviet")).labels[0].startswith("F3")
    await table.play("saxony: exchange G1 F3")
    assert labels(await table.tap("saxony", None, "Deploy", "G2")) == ["Choose how many"]
    far = SKIRMISH.replace("gain_coins = true", "airship_range = 3")
    table = await server.table(far, channel=server.guild.create_text_channel("sky"))
    first, second = labels(await table.tap("nordic", None, "Move", "Airship"))
    assert (first[:20], second[:20]) == ("Choose a hex (from B", "Choose a hex (from G")


@pytest.mark.parametrize(
    ("before", "typed", "answer"),
    [
        ((), "skip", "Rusviet passed."),
        ((), "Undo", "To take back your last order, use /war undo."),
        ((), "help", "/hand lists what you can do now"),
        ((), "Rusviet: Skip my turn!", "Rusviet passed."),
        ((), "done", 'You have taken no action yet. To end your turn without one, type "pass"'),
        (("rusviet: corps 1 E5 D6",), "I’m done.", "Rusviet's turn ended"),
        (("rusviet: corps 1 E5 D6",), "skip", "Rusviet's turn ended"),
        ((*ATTACK, "rusviet: bid 0", "saxony: bid 0"), "done", 'Type "press" to fight on, or "retreat"'),
    ],
)
async def test_everyday_words_are_understood_in_the_war(server, before, typed, answer):
    table = await server.table(FRONT)
    for order in before:
        await table.play(order)
    assert answer in await table.say("rusviet", "war order", text=typed)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("skip", "Every turn needs a column"),
        ("bolster power, done", "Waiting for Saxony"),
        ("worker E7 E6, done", "Waiting for Saxony"),
        ("worker E7 E6, done moving", "**Next:** `/scythe end`"),
        ("choose bolster, skip", "To skip the top action, type the bottom one"),
        ("choose bolster, pay, skip", "declined a mech"),
        ("choose trade, skip", "Waiting for Saxony"),
    ],
)
async def test_done_and_skip_are_understood_in_the_first_half(server, typed, answer):
    assert answer in await (await server.first_half(FILE)).say("rusviet", "scythe order", text=typed)


async def test_a_refusal_in_a_lobby_stands_alone(server):
    table = await server.table(factions=["saxony"], start=False)
    refused = await table.tap("saxony", table.posts()[0], "Start")
    assert (refused.text, refused.labels) == ("🚫 A war needs at least two players. The host can add a computer.", [])
    refused = await table.tap("saxony", None, "Start")
    assert (len(refused.text.splitlines()), refused.labels) == (1, ["Back"])
    assert "Hosted by" in (await table.tap("saxony", refused, "Back")).text


async def test_rusviets_house_rules_are_named_only_where_they_matter(server):
    table = await server.table(factions=["saxony", "nordic"], start=False)
    assert not any("C7" in text for text in (table.posts()[0].text, (await table.tap("saxony", None, "Settings")).text))
    await table.say(guest := server.member("guest"), "game join", faction="rusviet")
    assert "C7 is a gate of Rusviet" in table.posts()[0].text
    await table.say(guest, "game leave")
    assert "C7 is not a gate" in await table.say("saxony", "game rules", rule="river_gate", value="false")
    assert "Rusviet may repeat" in await table.say("saxony", "game rules", rule="relentless", value="true")
    await table.say("saxony", "game start")
    assert not any("Rusviet" in text for text in (await table.details("saxony"), *(one.text for one in table.posts())))


async def test_the_panel_offers_a_rematch_once_the_game_is_over(server):
    table = await server.table(FRONT)
    assert "Rematch" not in (await table.panel(server.member("onlooker"))).labels
    await table.play("rusviet: resign")
    assert "The rematch is open" in (await table.tap("saxony", None, "Rematch")).text


@pytest.mark.parametrize(("origin", "legend"), [("E5", "⚔️ starts a battle. +"), ("C6", "-# +")])
async def test_the_legend_of_a_move_explains_only_the_signs_that_it_has(server, origin, legend):
    table = await server.table(FRONT.replace("D7 = 1", "C6 = 3"))
    units = await table.tap("rusviet", None, "Move")
    asked = await table.tap("rusviet", units, next(one for one in units.labels if f"Divisions {origin}" in one))
    assert legend in asked.text
