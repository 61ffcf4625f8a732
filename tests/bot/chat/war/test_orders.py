"""Each /war subcommand gives the order that it says, and only for the seat's holder."""

import pytest

from rules import apply
from rules.war.notation import read_line
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, SKIRMISH

ENGAGED = ("nordic: airship E5 E4", "nordic: engage saxony")
OPENED = ("nordic: mech E5+4 E4", "nordic: fight E4")
FOUGHT = (*OPENED, "nordic: artillery hold", "nordic: bid 1", "saxony: bid 1")

# Earlier orders; the subcommand and its options; and the order that these must come to.
CASES = [
    ((), "bolster", {"gain": "Cards"}, "bolster cards"),
    ((), "produce", {"placement": "e5=3, d6 = 2"}, "produce E5=3 D6=2"),
    ((), "pass", {}, "pass"),
    ((), "gain", {}, "gain"),
    ((), "corps", {"from": "e5", "to": "F6 · village", "divisions": 2}, "corps 2 E5 F6"),
    ((), "mech", {"from": "E5", "to": "D6", "load": "3"}, "mech E5+3 D6"),
    ((), "mech", {"from": "E5", "to": "G4 via D6", "load": "E5=3 D6=2"}, "mech E5+3 D6+2 G4"),
    ((), "mech", {"from": "E5", "to": "G4", "load": "D6=2"}, "mech E5 D6+2 G4"),
    ((), "mech", {"from": "E5", "to": "G5"}, "mech E5 F6 G5"),
    ((), "character", {"to": "B5"}, "character home B5"),
    ((), "airship", {"to": "E5", "load": "2"}, "airship E5+2"),
    ((), "airship", {"to": "E4", "load": "4", "bombard": "yes", "drop": 3}, "airship E5+4 E4 bombard drop 3"),
    ((), "airship", {"to": "C5", "load": "D6=2"}, "airship E5 D6+2 C5"),
    (("nordic: corps 2 E5 F6",), "raze", {"territory": "F6"}, "raze F6"),
    (("nordic: corps 2 E5 F6",), "end", {}, "end"),
    (OPENED[:1], "fight", {"territory": "e4"}, "fight E4"),
    (ENGAGED[:1], "engage", {"faction": "Saxony Empire"}, "engage saxony"),
    (OPENED, "artillery", {"answer": "fire"}, "artillery fire"),
    (ENGAGED, "bid", {"power": 3}, "bid 3"),
    (FOUGHT[:3], "bid", {"power": 3, "cards": "5, 2"}, "bid 3 cards 2 5"),
    (FOUGHT, "press", {}, "press"),
    (FOUGHT, "retreat", {}, "retreat"),
    ((), "stalemate", {"vote": "yes"}, "stalemate yes"),
    (("saxony: stalemate yes",), "veto", {}, "veto"),
    (
        (),
        "truce offer",
        {"faction": "saxony", "territories": "e4 F6", "rounds": 2},
        "truce offer saxony E4 F6 rounds 2",
    ),
    (("saxony: truce offer nordic E4 rounds 1",), "truce accept", {"faction": "saxony"}, "truce accept saxony"),
    (("saxony: truce offer nordic E4 rounds 1",), "truce decline", {"faction": "saxony"}, "truce decline saxony"),
    (("nordic: truce offer saxony E4 rounds 1",), "truce withdraw", {"faction": "saxony"}, "truce withdraw saxony"),
    ((), "order", {"text": "Nordic: PASS  # with its own faction"}, "pass"),
]


@pytest.mark.parametrize(("earlier", "command", "options", "order"), CASES, ids=[case[-1] for case in CASES])
@pytest.mark.sampled
async def test_a_subcommand_gives_its_order(server, earlier, command, options, order):
    table = await server.table(SKIRMISH)
    if earlier:
        await table.play(*earlier)
    expected = apply(await table.state(), read_line(f"nordic: {order}")).state

    assert "🚫" not in await table.say("nordic", f"war {command}", **options)
    assert await table.state() == expected


async def test_mobilization_by_subcommand(server):
    table = await server.table(FINISHED_GAME)
    assert "must give a territory" in await table.say("saxony", "war exchange", gate="G1")
    assert "and gave F3" in await table.say("saxony", "war exchange", gate="g1", give="f3")
    assert "Your sealed deployment: 1 on G1 and 20 on G2" in await table.say(
        "saxony", "war deploy", placement="G2=20 G1=1"
    )


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("corps", {"from": "E5", "to": "E6", "divisions": 2}, "across a river from E5"),
        ("corps", {"from": "E5", "to": "Z9", "divisions": 2}, "not a hex of the board; did you mean"),
        ("corps", {"from": "E5", "to": "F6", "divisions": -2}, "at least 1"),
        ("corps", {"from": "home", "to": "B5", "divisions": 2**50}, "has 0 divisions on A5"),
        ("mech", {"from": "E5", "to": "G4"}, "Say G4 via D6 or G4 via F6"),
        ("mech", {"from": "E5", "to": "F6", "load": "G1=2"}, "The load names G1"),
        ("mech", {"from": "E5", "to": "F6", "load": "²²"}, "at most 5"),
        ("mech", {"from": "D6", "to": "B2"}, "no mech on D6"),
        ("airship", {"to": "B2"}, "B2 is not next to E5"),
        ("airship", {"to": "E4", "drop": -1}, "cannot drop -1"),
        ("airship", {"to": "E4", "bombard": "perhaps"}, "use yes"),
        ("bid", {"power": 1}, "No battle is open"),
        ("produce", {"placement": "·"}, "a hex is missing"),
        ("order", {"text": "charge!"}, "is not an order"),
        ("order", {"text": "saxony: resign"}, "You play Nordic"),
    ],
)
async def test_a_refusal_is_explained_and_changes_nothing(server, command, options, words):
    table = await server.table(SKIRMISH)
    before = await table.state(), table.posts()
    answer = await table.say("nordic", f"war {command}", **options)
    assert answer.startswith("🚫")
    assert words in answer
    assert (await table.state(), table.posts()) == before


async def test_only_the_seats_holder_acts_for_it(server):
    table = await server.table(FRONT)
    onlooker = server.member("onlooker", administrator=True)
    before = await table.state()

    assert "no seat" in await table.say(onlooker, "war order", text="rusviet: pass")
    assert "no seat" in await table.say(onlooker, "hand")
    assert "It is Rusviet's turn, not Saxony's (rule 3.1)" in await table.say("saxony", "war pass")
    assert await table.suggested(onlooker, "war corps", "from") == []
    assert "Waiting for Rusviet" in await table.say(onlooker, "status")
    assert (await server.use(onlooker, table.channel, "map")).pictures
    assert await table.state() == before


async def test_one_person_plays_different_seats_in_games_that_stay_apart(server):
    first = await server.table(FRONT)
    second = await server.table(FRONT, channel=server.guild.create_text_channel("second"), start=False)
    await second.say("saxony", "game leave")
    second.players["saxony"] = first.players["rusviet"]
    await second.say("saxony", "game join")
    await second.say("rusviet", "game start")
    abroad = await server.another().table(FRONT)

    await first.play(*ATTACK)
    assert "not Saxony's" in await second.say("saxony", "war pass")
    assert "**3, 4**" in await second.say("saxony", "hand")
    assert "**2, 5**" in await first.say("rusviet", "hand")
    assert [(await table.state()).public.battle is None for table in (first, second, abroad)] == [False, True, True]


async def test_a_fault_in_a_handler_is_answered_and_stores_nothing(server, monkeypatch, logged_errors):
    table = await server.table(FRONT)
    before = await table.state()
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.outbox.add", None)
        assert "Something went wrong" in await table.say("rusviet", "war pass")
    assert len(server.errors()) == len(logged_errors) == 1
    logged_errors.clear()
    assert await table.state() == before
    await table.play("rusviet: pass")
