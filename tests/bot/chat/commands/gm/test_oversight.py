"""What a moderator or a host must not get away with, and what an undo must put back."""

from bot.games.queries.moments import Moment, narrowed
from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import FINISHED_GAME, THREE


async def moderated(server, war=THREE):
    return await server.table(war), server.member("moderator", manage_guild=True)


async def test_a_moderator_who_takes_over_a_minded_seat_is_announced_as_looking(server):
    table, moderator = await moderated(server)
    await overrule(table, moderator, "unseat", faction="saxony", how="computer")
    await table.say(moderator, "game join", faction="saxony")
    told = announcements(table)[-1].text
    assert "Override 2: Take over Saxony from the computer" in told
    assert f"{moderator.name} sees Saxony's hand" in told
    await table.say("saxony", "game join")
    await table.say("rusviet", "game leave")
    await table.say(server.member("passer-by"), "game join", faction="rusviet")
    await table.say("rusviet", "game join")
    assert len(announcements(table)) == 2


async def test_a_host_cannot_reverse_a_moderators_removal(server):
    table, moderator = await moderated(server)
    host, ousted = table.players["rusviet"], table.players["saxony"]
    await overrule(table, host, "unseat", faction="saxony", how="player")
    await overrule(table, host, "seat", faction="saxony", player=ousted)
    await overrule(table, moderator, "unseat", faction="saxony", how="player")
    assert "only a moderator can seat" in (await preview(table, host, "seat", faction="saxony", player=ousted)).text
    assert "only a moderator can seat" in (await preview(table, host, "undo", override="1")).text
    await overrule(table, moderator, "seat", faction="rusviet", player=ousted)
    assert "no longer act as its host" in (await preview(table, host, "pause")).text
    await overrule(table, moderator, "undo")
    await overrule(table, host, "pause")


async def test_a_host_who_plays_cannot_read_a_hand_or_leave_a_loss_behind(server):
    table, friend = await server.table(THREE), server.member("friend")
    host = table.players["rusviet"]
    assert "cannot change seats" in (await preview(table, host, "seat", faction="saxony", player=host)).text
    assert "cannot remove themselves" in (await preview(table, host, "unseat", faction="rusviet", how="player")).text
    await overrule(table, host, "seat", faction="rusviet", player=friend)
    game = await table.game()
    assert (game.seat_of(friend.id), game.members[friend.id].owns) == ("rusviet", None)
    assert game.members[host.id].owns == "rusviet"


async def test_an_order_into_a_trap_is_announced_with_its_cost_and_previewed_without(server):
    table, moderator = await moderated(server, THREE + '[factions.togawa]\ntraps = { D6 = "coins" }')
    shown = await preview(table, moderator, "order", faction="rusviet", text="corps 2 E5 D6")
    assert "springs a trap" in shown.text
    assert "→" not in shown.text
    await table.tap(moderator, shown, "Confirm")
    assert "Rusviet's coins: 20 → 16" in table.last.text
    await overrule(table, moderator, "undo")
    assert "everybody has seen its penalty" in table.last.text
    assert "👁️" not in (await preview(table, moderator, "set", faction="togawa", what="traps", value="D6=none")).text


async def test_moving_a_player_tells_whose_secrets_they_know_and_where_they_go_back(server):
    table, moderator = await moderated(server)
    mover = table.players["polania"]
    await overrule(table, moderator, "seat", faction="saxony", player=mover)
    told = announcements(table)[-1]
    assert f"{mover.mention} sees Saxony's hand and its other secrets, and already knows Polania's" in told.text
    assert told.pinged == table.ids("saxony", "polania")
    await overrule(table, moderator, "undo")
    assert f"Polania: the computer → {mover.mention}" in announcements(table)[-1].text


async def test_an_override_that_was_rewound_cannot_be_taken_back_again(server):
    table, moderator = await moderated(server)
    await table.play("rusviet: pass")
    await overrule(table, moderator, "skip")
    await overrule(table, moderator, "rewind", to="0")
    assert "already been taken back" in (await preview(table, moderator, "undo", override="1")).text


async def test_an_undo_brings_back_the_dispute_that_an_override_ended(server):
    table, moderator = await moderated(server)
    assert "Give a reason" in await table.say("saxony", "game dispute", reason="\u200b")
    await table.say("saxony", "game dispute", reason="Not so")
    for command in ("pause", "resume"):
        await overrule(table, moderator, command)
        await overrule(table, moderator, "undo")
        assert "→ stopped by a dispute" in announcements(table)[-1].text
    await table.tap("saxony", None, "Withdraw my complaint")
    assert await table.deadline("rusviet")
    await overrule(table, moderator, "pause")
    await table.say("polania", "game dispute", reason="Nor so")
    assert "The clock stands" not in table.last.text


async def test_neither_a_dispute_nor_a_pause_is_ended_by_a_trick(server):
    table = await server.table(THREE)
    await overrule(table, "rusviet", "pause")
    await table.say("saxony", "game dispute", reason="Not so")
    assert "dispute is open" in (await preview(table, "rusviet", "unseat", faction="saxony", how="computer")).text
    await table.tap("saxony", table.last, "Withdraw")
    assert "The game is paused" in table.last.text
    assert await table.deadline("rusviet") is None

    await overrule(table, "rusviet", "resume")
    await overrule(table, "rusviet", "unseat", faction="polania", how="player")
    assert await table.say("polania", "game dispute", reason="Unfair") == "🚩 The moderators are called."
    assert "a former player" in table.last.text
    await table.tap("polania", table.last, "Withdraw")
    assert "already called" in await table.say("polania", "game dispute", reason="Unfair")
    assert await table.deadline("rusviet")


async def test_a_preview_makes_up_no_deployment(server):
    table, moderator = await moderated(server, FINISHED_GAME.replace(', "G1"', ""))
    await table.play(f"rusviet: deploy D7={(await table.state()).public.armies['rusviet'].deployment_pool}")
    shown = await preview(table, moderator, "set", faction="saxony", what="deployment_pool", value="0")
    assert "Phase: mobilization → war" in shown.text
    assert "Rusviet's" not in shown.text
    await table.tap(moderator, shown, "Confirm")
    assert "A moderator set Saxony's" in table.last.text
    assert "Rusviet deployed" in table.last.text


def test_any_moment_of_a_long_war_can_be_found():
    found = [
        Moment(2 * number + at, f"Round {number}: {name}")
        for number in range(30, 0, -1)
        for at, name in ((1, 'before Saxony\'s "corps 1 E4 E5"'), (0, "the start of Rusviet's turn"))
    ]
    for typed, steps in (("round 1", [2, 3]), ("saxony Round 2", [5]), ("r12 start", [24]), ("4", [4, 8, 9])):
        assert [one.step for one in narrowed(found, typed)] == steps
    assert narrowed(found, "") == found
