"""Forced orders, undo and the list of forgone gains in the first half."""

import pytest

from rules.standard.terms import Currency
from tests.bot.games.standard.positions import AT_HOME, ATTACK, BORDER, THREE, TO_AN_ENCOUNTER, TO_THE_FACTORY, turn

pytestmark = pytest.mark.usefixtures("inline_sql")

HELPLESS = BORDER.replace("power = 4", "power = 0").replace("[3, 4]", "[]")


@pytest.mark.slow
async def test_a_side_that_has_nothing_to_bid_is_not_asked(server):
    table = await server.first_half(HELPLESS)
    before = len(table.posts())
    await table.play(*ATTACK)
    assert await table.waiting() == {"rusviet": "bid"}
    [combat] = table.posts()[before:]
    assert not combat.pinged
    assert "you attack Saxony" in combat.text
    assert "attacks you" not in combat.text


@pytest.mark.slow
async def test_a_side_with_only_a_card_is_asked_whatever_the_card(server):
    table = await server.first_half(HELPLESS.replace("cards = []", "cards = [2]"))
    await table.play(*ATTACK)
    assert await table.waiting() == {"rusviet": "bid", "saxony": "bid"}


@pytest.mark.parametrize(
    ("file", "orders"),
    [
        (BORDER, ("rusviet: choose move", "rusviet: character E5 D6", "rusviet: worker D7 E7")),
        (AT_HOME.replace("coins = 8", "coins = 0\npopularity = 0"), TO_AN_ENCOUNTER),
        (BORDER.replace("[1, 5, 9]", "[5]") + "factory_card = 1\n", TO_THE_FACTORY),
    ],
    ids=["a halt with no unit left", "the one option that can be paid for", "the last Factory card"],
)
@pytest.mark.slow
async def test_a_question_with_one_answer_is_answered_but_the_turn_is_never_ended(server, file, orders):
    table = await server.first_half(file)
    await table.play(*orders)
    assert await table.waiting() == {"rusviet": "action"}


@pytest.mark.slow
async def test_a_neighbours_recruit_is_paid_without_a_question_or_a_ping(server):
    recruit = 'recruits = ["upgrade"]\nbonuses = ["coins"]\n[resources]\nD7 = { oil = 3 }\n'
    table = await server.first_half(BORDER + recruit)
    posts = table.posts()
    await table.play("rusviet: choose bolster", "rusviet: pay D7=3", "rusviet: upgrade move deploy")
    assert (await table.state()).public.factions["saxony"].power == 5
    assert (await table.waiting(), table.posts()) == ({"rusviet": "action"}, posts)


@pytest.mark.slow
async def test_a_gift_gets_no_post_and_a_combat_one_that_calls_the_defender(server):
    table = await server.first_half(BORDER)
    before = len(table.posts())
    await table.play("rusviet: give saxony 2", *ATTACK)
    [combat] = table.posts()[before:]
    assert (combat.pinged, len(combat.pictures)) == (table.ids("saxony"), 0)
    await table.play("rusviet: bid 5", "saxony: bid 0", "rusviet: end")
    assert [(post.pinged, len(post.pictures)) for post in table.posts()[before + 1 :]] == [
        (table.ids("rusviet"), 0),
        (table.ids("saxony"), 1),
    ]


async def test_steps_are_taken_back_one_at_a_time_with_what_they_forced_and_the_channel_hears_nothing(server):
    table, states = await server.first_half(BORDER), []
    posts = table.posts()
    for order in ("give saxony 1", "choose move", "character E5 D6", "worker D7 E7"):
        states.append(await table.state())
        await table.play(f"rusviet: {order}")
    for state in reversed(states):
        await table.say("rusviet", "scythe undo")
        assert await table.state() == state
    assert table.posts() == posts


@pytest.mark.parametrize(
    ("file", "orders", "why"),
    [
        (BORDER, ("rusviet: choose bolster", "rusviet: bolster cards"), "revealed or drawn"),
        (AT_HOME, TO_AN_ENCOUNTER, "revealed or drawn"),
        (BORDER, TO_THE_FACTORY, "revealed or drawn"),
        (BORDER.replace("coins = 8", "coins = 20"), (ATTACK[0], "rusviet: objective 12"), "revealed or drawn"),
        (
            THREE.replace("polania", "togawa") + 'traps = { D6 = "coins" }',
            (ATTACK[0], "rusviet: character E5 D6"),
            "revealed or drawn",
        ),
        (BORDER, ATTACK, "is final"),
        (BORDER, (*ATTACK, "rusviet: bid 1"), "is final"),
        (BORDER, (*turn("rusviet"), "saxony: choose move"), "other orders have followed"),
    ],
    ids=["a draw", "an encounter", "the offer", "an objective", "a trap", "a combat", "a bid", "another's order"],
)
@pytest.mark.slow
async def test_free_undo_stops(server, file, orders, why):
    table = await server.first_half(file)
    await table.play(*orders)
    before = await table.state()
    assert why in await table.say("rusviet", "scythe undo")
    assert await table.state() == before


async def ask_to_undo(table):
    asking = await table.server.use(table.players["rusviet"], table.channel, "scythe undo")
    await table.tap("rusviet", asking, "Ask them")
    return table.last


async def test_past_a_reveal_it_takes_everybodys_consent_and_both_decks_are_shuffled(server):
    table = await server.first_half(THREE.replace('character = "E5"', 'character = "D7"'))
    await table.play(*TO_AN_ENCOUNTER[:2])
    before = await table.state()
    await table.play(TO_AN_ENCOUNTER[2])
    request = await ask_to_undo(table)
    assert request.pinged == table.ids("saxony", "polania")
    await table.tap("saxony", request, "Agree")
    assert await table.waiting() == {"rusviet": "encounter"}
    await table.tap("polania", request, "Agree")
    now = await table.state()
    assert (now.public, now.secrets.objectives) == (before.public, before.secrets.objectives)
    assert now.secrets.deck != before.secrets.deck
    assert now.secrets.encounter_deck != before.secrets.encounter_deck
    assert "By consent" in table.last.text


@pytest.mark.slow
async def test_a_combat_that_is_taken_back_is_bid_for_anew_by_both(server):
    table = await server.first_half(BORDER)
    await table.play(*ATTACK, "saxony: bid 2", "rusviet: bid 1")
    await table.tap("saxony", await ask_to_undo(table), "Agree")
    assert await table.waiting() == {"rusviet": "bid", "saxony": "bid"}
    taken_back, combat = table.posts()[-2:]
    assert (taken_back.pinged, combat.pinged) == (table.ids("rusviet", "saxony"), set())
    assert combat.text.count("Bid. Due") == 2


async def test_what_another_seat_forgoes_neither_stops_an_undo_nor_is_lost_by_one(server):
    table = await server.first_half(BORDER)
    await table.play("rusviet: choose bolster", "rusviet: bolster power")
    panel = await table.panel("rusviet")
    await table.play("saxony: forgo coins")
    await table.tap("rusviet", panel, "Undo")
    await table.say("rusviet", "scythe undo")
    state = await table.state()
    assert (state.public.column, state.secrets.forgone) == (None, {"saxony": (Currency.COINS,)})


@pytest.mark.slow
async def test_a_request_to_undo_outlasts_a_change_of_what_is_forgone(server):
    table = await server.first_half(BORDER)
    await table.play("rusviet: choose bolster", "rusviet: bolster cards")
    request = await ask_to_undo(table)
    await table.play("saxony: forgo power")
    await table.tap("saxony", request, "Agree")
    state = await table.state()
    assert (state.secrets.hands["rusviet"], state.secrets.forgone) == ((2, 5), {"saxony": (Currency.POWER,)})
