"""Plans as people type them, and /battle's refusals."""

import pytest

from bot.chat.battles.typed import read_plan, read_plans_at
from bot.games.battles.plans import ALL_IN, STEADY, THRIFTY
from bot.games.types import STANDARD_TACTICS, WAR_TACTICS, Bidding, GameError, Plan, plan_code, plan_from
from rules import Faction
from tests.bot.chat.battles.positions import begin, moved, orders_of


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("All-in", ALL_IN),
        ("3 power, lowest card, retreat when outnumbered", STEADY),
        ("bid 1 power and no cards, keep 4 power in reserve, retreat 2", THRIFTY),
        ("steady, reserve 2, never retreat", STEADY.but(reserve=2, retreat="never")),
        ("round 1 all in, then thrifty", THRIFTY.but(first=Bidding(power=7, cards="all"))),
        ("by the odds, 4 power, lowest", Plan(power=4, cards="lowest", weighed=True, retreat="odds")),
        ("all cards, 3 power", Plan(power=3, cards="all")),
        ("sure, 2 power, artillery hold", Plan(power=2, cards="none", sure=True, artillery="hold")),
    ],
)
def test_a_plan_is_read_and_survives_a_buttons_id(text, plan):
    assert read_plan(WAR_TACTICS, Faction.NORDIC, text) == plan == plan_from(plan_code(plan))


@pytest.mark.parametrize(
    ("tactics", "text", "fault"),
    [
        (WAR_TACTICS, "E4: 8 power", "0 to 7, not 8"),
        (WAR_TACTICS, "E4: 2 power, 3 power", "power twice"),
        (WAR_TACTICS, "E4: reserve 3", "does not say what to bid"),
        (WAR_TACTICS, "E4: 2 power, cards 5", "no card by its value"),
        (WAR_TACTICS, "E4: 2 power, card 5", "no card by its value"),
        (WAR_TACTICS, "E4: by the odds, sure", "not both"),
        (WAR_TACTICS, "E4: banzai", '"steady"'),
        (WAR_TACTICS, "E4: steady; e4: thrifty", "two plans"),
        (WAR_TACTICS, "steady", "does not begin with a territory"),
        (STANDARD_TACTICS, "E4: 2 power, retreat once", "one round"),
    ],
)
def test_a_faulty_plan_is_explained(tactics, text, fault):
    with pytest.raises(GameError, match=fault):
        read_plans_at(tactics, Faction.NORDIC, text)


async def test_a_refused_command_says_why_and_changes_nothing(server, half):
    table, moves = await begin(server, half)
    assert "caused no battle" in await table.say("rusviet", "battle attack", plan="all in")
    assert "/battle attack" in await table.play(*moves)
    state, other_stake = await table.state(), "star" if half == "war" else "gate"
    for who, command, options, fault in (
        ("rusviet", "attack", {"end": True}, "Say how your battles are fought"),
        ("rusviet", "attack", {"at": "D7: all in"}, "no battle at D7, only at"),
        ("rusviet", "attack", {"at": "A9: all in"}, "A9"),
        ("rusviet", "attack", {"plan": "all in", "raze": "E4"}, "nothing that you could raze at E4"),
        ("rusviet", "attack", {"plan": "all in", "engage": "saxony"}, "cannot engage"),
        ("rusviet", "plan", {"plan": "all in"}, "in no battle"),
        ("saxony", "attack", {"plan": "all in"}, "once you have moved"),
        ("saxony", "defend", {"plan": "all in"}, "can still change its moves"),
        ("polania", "defend", {}, "Nobody is attacking you"),
        ("saxony", "standing", {"rest": "all in", other_stake: "all in"}, "no stake in this half"),
        ("saxony", "standing", {"rest": "all in", "flee": "lake"}, "Only Nordic"),
        (server.member("onlooker"), "standing", {}, "🚫"),
    ):
        answer = await table.say(who, f"battle {command}", **options)
        assert ("🚫" in answer, fault in answer) == (True, True), answer
    assert await table.state() == state
    assert "All in" not in await table.say("saxony", "battle standing")


@pytest.mark.slow
async def test_autocomplete_offers_what_the_command_takes(server):
    table = await moved(server, "war")
    offered = {
        name: await table.suggested("rusviet", "battle attack", name) for name in ("plan", "at", "order", "raze")
    }
    await table.say("rusviet", "battle attack", **{name: values[-1] for name, values in offered.items()})
    assert "fight F6" in await orders_of(table, "rusviet")
    assert "call me" in await table.suggested("saxony", "battle standing", "gate")
    assert await table.suggested(server.member("onlooker"), "battle defend", "plan") == []


@pytest.mark.slow
async def test_a_typed_attack_asks_before_it_would_end_a_turn_with_something_to_raze(server):
    table = await moved(server, "war")
    assert "You could raze F6" in await table.say("rusviet", "battle attack", plan="all in", end=True)
