"""What the channel shows stays true: after an undo, and once a prompt is over."""

import re

import pytest

from tests.bot.chat.war.test_computers import solo
from tests.bot.driver import DAY, HOUR
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, THREE

TURN = ("rusviet: corps 3 E5 D6", "rusviet: end")
OFFER = "saxony: truce offer rusviet E4 E5 rounds 2"


def is_voided(post):
    return post.text.startswith("↩️ **Taken back:**")


def post_with(table, words):
    (found,) = [post for post in table.posts() if words in post.text]
    return found


def deadlines(table):
    return [int(moment) for post in table.posts() for moment in re.findall(r"Due <t:(\d+):R>", post.text)]


def asking(table):
    """The posts with a button that does more than show something."""
    return [post for post in table.posts() if set(post.labels) - {"How to play", "My quiet hours", "My panel"}]


async def test_each_undo_of_what_a_map_showed_gets_a_true_map_and_says_what_went(server, scenes):
    table = await server.table(FRONT)
    start = scenes[-1].public
    await table.play(*TURN)
    assert "Rusviet (rusviet player): 4 points" in table.last.pictures[0].description

    await table.say("rusviet", "war undo")
    assert "- Rusviet's turn ended with 4 points." in table.last.text
    assert "marched" not in table.last.text
    assert scenes[-1].public.armies["rusviet"].divisions["D6"] == 3

    await table.say("rusviet", "war undo")
    assert "- Rusviet marched 3 divisions E5 → D6." in table.last.text
    assert "Rusviet (rusviet player): 3 points" in table.last.pictures[0].description
    assert (scenes[-1].public, len(table.last.pictures)) == (start, 1)
    assert [is_voided(post) for post in table.posts() if post.pictures] == [False, True, True, False]
    assert asking(table) == [table.last]

    before = table.posts()
    await table.play("rusviet: corps 1 E5 D6")
    await table.say("rusviet", "war undo")
    assert table.posts() == before  # no map showed that move


async def test_a_move_that_a_moderators_map_showed_is_undone_in_public(server, scenes):
    table, moderator = await server.table(FRONT), server.member("moderator", manage_guild=True)
    await table.play(TURN[0])
    elsewhere = server.guild.create_text_channel("elsewhere")
    await overrule(table, moderator, "move", to=elsewhere)
    table.channel = elsewhere
    await table.say("rusviet", "war undo")
    assert "marched 3 divisions" in table.last.text
    assert "D6" not in scenes[-1].public.armies["rusviet"].divisions


async def test_a_request_lists_what_will_go_wherever_it_is_met_and_consent_marks_each_post(server):
    table = await server.table(THREE)
    await table.play("rusviet: bolster cards", "saxony: corps 2 E4 D4", "saxony: end")
    question = await table.tap("rusviet", None, "More…", "Undo")
    await table.tap("rusviet", question, "Ask them")
    request, panel = table.last, await table.panel("polania")
    await table.tap("saxony", request, "Agree")
    assert post_with(table, "asks to take back").labels == ["Agree", "Refuse"]
    await table.tap("polania", request, "Agree")

    for seen in (question, request, panel, table.last):
        assert re.search(r"- Rusviet bolstered, and drew .*Saxony marched 2 divisions E4 → D4", seen.text, re.DOTALL)
    voided = [post.text for post in table.posts() if is_voided(post)]
    assert [re.search(r"\(round 1\):\n- (\w+)", text)[1] for text in voided] == ["Rusviet", "Saxony"]
    assert asking(table) == [table.last]


async def test_a_request_gives_no_sealed_bid_away(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK, "saxony: bid 5 cards 4")
    question = await table.tap("rusviet", None, "More…", "Undo")
    await table.tap("rusviet", question, "Ask them")
    for seen in (question, table.last):
        assert "E4" in seen.text
        assert not re.search(r"bid 5|5 power|a 4|card 4", seen.text)


async def test_an_undone_battle_and_an_undone_offer_are_marked(server):
    table = await server.table(FRONT)
    await table.play(OFFER)
    await table.say("saxony", "war undo")
    assert "- Saxony offers Rusviet a truce" in table.last.text
    assert (is_voided(offer := post_with(table, "🕊️")), offer.labels) == (True, [])

    await table.play(*ATTACK, "saxony: bid 2", "rusviet: bid 1")
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    await table.tap("saxony", table.last, "Agree")
    assert [is_voided(post) for post in table.posts() if "⚔️ Battle at E4" in post.text] == [True, False]


async def test_a_rewind_marks_posts_however_old_and_taking_it_back_clears_the_marks(server):
    table, moderator = await server.table(FRONT, pace="none"), server.member("moderator", manage_guild=True)
    await table.play(*["rusviet: pass", "saxony: pass"] * 17)
    turns = {post.id: post.text for post in table.posts() if "passed" in post.text}
    earliest = (await table.suggested(moderator, "gm rewind", "to", "round 1 rusviet"))[0]
    await overrule(table, moderator, "rewind", to=earliest)
    assert [post.id for post in table.posts() if is_voided(post)] == list(turns)
    assert all(post.text.endswith(turns[post.id]) for post in table.posts() if is_voided(post))

    await overrule(table, moderator, "undo")
    assert {post.id: post.text for post in table.posts() if post.id in turns} == turns


async def test_in_solo_the_first_tap_on_undo_takes_the_turn_back_and_a_second_does_nothing(server):
    server.fakes.play_passively()
    table = await solo(server, 2)
    await overrule(table, "crimea", "turn", faction="crimea")
    await table.play("crimea: pass")
    before = await table.say("crimea", "map", text=True)
    await table.say("crimea", "game pause")  # so that the panel is surely made before the computer plays
    panel = await table.tap("crimea", None, "Pass", "Pass")
    await table.say("crimea", "game resume")
    assert "(Crimea): it is your turn" in table.last.text

    assert "You took back your last order and the" in (await table.tap("crimea", panel, "Undo")).text
    assert "- Crimea passed." in table.last.text
    assert await table.say("crimea", "map", text=True) == before
    again = await server.forge(table.players["crimea"], table.channel, panel, panel.find("Undo")[1])
    assert "earlier moment" in again.text
    assert await table.say("crimea", "map", text=True) == before


async def test_only_the_prompt_that_is_open_has_buttons_and_a_deadline(server):
    table = await server.table(FINISHED_GAME)
    orders = ("saxony: exchange G1 F3", "saxony: deploy G2=21", "rusviet: deploy F3=20")
    for order in (*orders, *["rusviet: pass", "saxony: pass"] * 2):
        await table.play(order)
        assert asking(table) == [table.last], order
        assert [post for post in table.posts() if "Due <t:" in post.text] == [table.last]
    assert all(post.pictures for post in table.posts() if "passed" in post.text)


async def test_a_battles_prompts_close_as_it_goes_on_and_all_close_with_the_war(server):
    table = await server.table(FRONT)
    await table.play(*ATTACK, "rusviet: bid 0")
    assert [post.labels for post in asking(table)] == [["Plan or bid"]]
    await table.play("saxony: bid 0")
    assert [post.labels for post in asking(table)] == [["Press on or retreat"]] * 2  # the battle, and the ping
    await table.play("rusviet: stalemate yes", "saxony: stalemate yes")
    assert ([post.labels for post in asking(table)], deadlines(table)) == (
        [["Rematch", "Next: Both halves", "Next: Scythe alone"]],
        [],
    )


async def test_a_turns_post_keeps_its_buttons_until_the_turn_is_over(server):
    table = await server.table(FRONT)
    await table.play(TURN[0])
    assert "End turn" in (await table.tap("rusviet", table.last, "My panel")).labels


async def test_a_reminder_takes_the_place_of_its_prompt_and_a_missed_turn_closes_it(server):
    table = await server.table(FRONT)
    await server.pass_time(19 * HOUR)
    assert [post.text[0] for post in asking(table)] == ["⏰"]
    await server.pass_time(6 * HOUR)
    assert post_with(table, "⏰").labels == []
    assert deadlines(table) == [server.clock.now + DAY]


async def test_the_deadline_of_an_open_prompt_follows_the_clock(server):
    table = await server.table(FRONT)
    await table.say("rusviet", "game away", days=2)
    assert deadlines(table) == [server.clock.now + 3 * DAY]
    await table.say("rusviet", "game away", days=0)
    assert deadlines(table) == [server.clock.now + DAY]
    for faction in table.players:
        await table.say(faction, "game pause")
    assert deadlines(table) == []
    assert "Move" in asking(table)[0].labels
    await server.pass_time(DAY)
    await table.say("saxony", "game resume")
    assert (deadlines(table), asking(table)) == ([server.clock.now + DAY], [table.last])


@pytest.mark.parametrize(
    ("opening", "label", "closing"),
    [
        (
            ("saxony", "war order", "truce offer rusviet E4 rounds 2"),
            "Accept",
            ("rusviet", "war order", "truce decline saxony"),
        ),
        (
            ("saxony", "war order", "truce offer rusviet E4 rounds 2"),
            "Accept",
            ("rusviet", "war order", "corps 2 E5 E4"),
        ),
        (("saxony", "war order", "stalemate yes"), "Vote for a draw", ("saxony", "war order", "stalemate no")),
        (("saxony", "game pause", None), "Vote to pause", ("rusviet", "game pause", None)),
        (("saxony", "game leave", None), "Take a seat", ("saxony", "game join", None)),
    ],
    ids=["offer declined", "offer voided", "vote withdrawn", "pause", "seat"],
)
async def test_a_question_that_is_settled_loses_its_buttons(server, opening, label, closing):
    table, shown = await server.table(THREE), []
    for who, command, text in (opening, closing):
        await table.say(who, command, **({"text": text} if text else {}))
        shown.append(any(label in post.labels for post in table.posts()))
    assert shown == [True, False]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 50083), (403, 40333)])
async def test_an_edit_that_fails_holds_nothing_up_and_is_made_later(server, status, code):
    table = await server.table(FRONT)
    server.fail("PATCH", "/channels/*/messages/*", status=status, code=code, times=None)
    await table.play("rusviet: pass")
    assert len(asking(table)) == 2
    assert await table.deadline("saxony") == server.clock.now + DAY
    server.mend()
    await server.restart()
    await table.play("saxony: pass")
    assert asking(table) == [table.last]


async def test_a_prompt_that_was_deleted_is_let_go(server):
    table = await server.table(FRONT)
    server.delete(table.channel, prompt := table.last)
    await table.play("rusviet: pass", "saxony: pass", "rusviet: pass")
    assert asking(table) == [table.last]
    assert sum(str(prompt.id) in request.path for request in server.requests) == 1


async def test_a_prompt_that_names_somebody_who_is_forgotten_still_closes(server, tmp_path):
    table = await server.table(THREE)
    await table.tap("rusviet", await server.use(table.players["rusviet"], table.channel, "me forget"), "Forget me")
    prompt = post_with(table, "(Rusviet): it is your turn.")
    assert (prompt.labels, "Due" in prompt.text) == ([], False)
    assert not any(b"rusviet player" in path.read_bytes() for path in tmp_path.glob("allout.db*"))


@pytest.mark.parametrize("by", ["undo", "rewind"])
async def test_a_move_of_the_game_that_still_stands_is_not_marked_as_taken_back(server, by):
    table, mod = await server.table(FRONT), server.member("mod", manage_guild=True)
    await table.play("rusviet: pass")
    await overrule(table, mod, "move", to=(new := server.guild.create_text_channel("new")))
    table.channel = new
    await (table.say("rusviet", "war undo") if by == "undo" else overrule(table, mod, "rewind", to="start"))
    assert "Waiting for Rusviet" in await table.say("rusviet", "status")
    assert "Taken back:" not in post_with(table, "Move the game").text


@pytest.mark.parametrize("restart", [False, True])
async def test_one_failed_edit_does_not_leave_a_voided_turn_looking_true(server, restart):
    table = await server.table(FRONT)
    await table.play("rusviet: pass")
    server.fail("PATCH", "/channels/*/messages/*", status=503)
    await table.say("rusviet", "war undo")
    await (server.restart() if restart else server.wait(30))
    voided = post_with(table, "Last turn (round 1):\n- Rusviet")
    assert ("Taken back:" in voided.text, voided.labels) == (True, [])


async def test_one_failed_edit_does_not_leave_a_prompt_open_after_the_war(server):
    table = await server.table(FRONT)
    server.fail("PATCH", "/channels/*/messages/*", status=503)
    await table.play("rusviet: resign")
    await server.wait(30)
    assert post_with(table, "The war begins").labels == []


async def test_a_knockout_that_is_rewound_is_marked(server):
    table, mod = await server.table(THREE), server.member("mod", manage_guild=True)
    await overrule(table, mod, "unseat", faction="saxony", how="faction")
    await overrule(table, mod, "rewind", to="start")
    assert "Taken back:" in post_with(table, "you are out of the war").text


async def test_a_missed_deadline_that_is_rewound_is_marked(server):
    table = await server.table(FRONT)
    await server.pass_time(DAY)
    assert "Taken back:" not in post_with(table, "ran out of time").text
    await overrule(table, server.member("mod", manage_guild=True), "rewind", to="start")
    assert "Taken back:" in post_with(table, "ran out of time").text


async def test_a_rewind_says_in_plain_words_that_the_war_goes_on(server):
    table = await server.table(FRONT)
    await table.play("rusviet: resign")
    await overrule(table, server.member("mod", manage_guild=True), "rewind", to="start")
    assert "- The war is no longer over" in post_with(table, "Rewind the game").text
