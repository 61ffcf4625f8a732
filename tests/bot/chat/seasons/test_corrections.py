"""A result that changes in its game, and a moderator's overrides of the season."""

import pytest

from bot.store.games import Status
from tests.bot.chat.seasons.league import League
from tests.bot.moderating import REASON, overrule


async def take_back(league, key):
    await overrule(await league.game(key), league.moderator, "undo")


async def test_a_rewound_result_is_struck_while_the_next_round_goes_on_and_the_final_waits(server):
    league = await League.open(server, 2, table_size=2, rounds=2)
    await league.declare("1.1", "Ann")
    await overrule(await league.game("1.1"), league.moderator, "rewind", to="start")
    assert "Round 2 goes on as it is. The final waits" in league.posts()[-1].text
    assert await league.points() == {"Ann": 0, "Bo": 0}
    await league.declare("2.1", "Bo")
    assert len(league.threads()) == 2
    await league.declare("1.1", "Bo")
    assert await league.points() == {"Bo": 24, "Ann": 0}

    await league.declare("final", "Ann")
    await take_back(league, "final")
    assert "Ann is no longer its champion" in league.posts()[-1].text
    await league.declare("final", "Bo")
    assert f"{league.member('Bo').mention} is the champion" in league.posts()[-1].text
    assert len(league.threads()) == 3


@pytest.mark.slow
async def test_a_correction_after_the_final_has_begun_leaves_it_until_a_moderator_draws_it_again(server):
    league = await League.open(server, 4, table_size=2, rounds=1)
    (winner, loser), (other, _) = await league.names("1.1"), await league.names("1.2")
    await league.finish_round()
    await take_back(league, "1.1")
    await league.declare("1.1", loser)
    assert f"By the standings {loser} would now be in the final" in league.posts()[-1].text
    assert set(await league.names("final")) == {winner, other}
    first = await league.game("final")
    await league.overrule("replay", table="final")
    assert set(await league.names("final")) == {loser, other}
    assert (await first.game()).status is Status.OVER
    assert (await (await league.game("final")).game()).status is Status.RUNNING

    await league.overrule("seat", player=league.member(winner), instead_of=league.member(other))
    await league.declare("final", winner)
    await league.overrule("result", table="final", order=loser)
    assert f"the title passes from {winner}" in league.posts()[-1].text
    assert "only its final" in (await league.preview("replay", table="1.1")).text


@pytest.mark.slow
@pytest.mark.parametrize("remedy", ["replay", "result", "advance"])
async def test_an_aborted_game_has_no_result_and_waits_for_a_moderator(server, remedy):
    league = await League.open(server, 2, rounds=2)
    await overrule(await league.game("1.1"), league.moderator, "abort")
    assert "was aborted" in league.posts()[-1].text
    assert (await league.state()).round == 1
    options = {"replay": {"table": "1.1"}, "result": {"table": "1.1", "order": "level"}, "advance": {}}
    await league.overrule(remedy, **options[remedy])
    if remedy == "replay":
        await league.declare("1.1", "Bo")
    assert await league.points() == {"replay": {"Bo": 12, "Ann": 0}, "result": {"Ann": 6, "Bo": 6}}.get(
        remedy, {"Ann": 0, "Bo": 0}
    )
    await league.declare("2.1")
    assert (await league.state()).stage == "final"


async def test_an_override_is_for_moderators_and_is_previewed_announced_and_audited(server):
    league = await League.open(server, 3, rounds=2)
    assert "Only a moderator" in (await league.use("Ann", "gm advance", reason=REASON)).text
    shown, posts = await league.preview("result", table="1.1", order="Cy, Ann = Bo"), len(league.posts())
    assert "Cy · **+12**" in shown.text
    assert "round 2 of 2 begins" in shown.text
    assert (len(league.posts()), (await league.state()).round) == (posts, 1)
    await league.tap("Mod", shown, "Confirm")
    assert league.posts()[posts].text.startswith("### ⚖️ Season override 1\n**Round 1, table 1** counts as")
    await league.overrule("points", player=league.member("Ann"), points=-2)
    await league.declare("1.1", "Bo")
    assert await league.points() == {"Cy": 12, "Bo": 3, "Ann": 1}
    await league.overrule("result", table="1.1", order="as played")
    assert (await league.points())["Bo"] == 12
    log = (await league.use("Bo", "log")).text
    assert (log.count("Season override"), log.count(f"By Mod: {REASON}"), "Ann loses **2 points**" in log) == (
        3,
        3,
        True,
    )


@pytest.mark.slow
async def test_a_preview_that_no_longer_holds_does_nothing(server):
    league = await League.open(server, 2)
    shown = await league.preview("advance")
    confirm = shown.find("Confirm")[1]
    await league.declare("1.1")
    again = await league.tap("Mod", shown, "Confirm")
    assert ("nothing was done" in again.text, (await league.state()).round) == (True, 2)
    assert "has been used" in (await server.forge(league.moderator, server.channel, league.posts()[0], confirm)).text
    await league.overrule("advance")
    assert (await league.state()).round == 3
    await league.declare("2.1", "Ann")
    assert sum((await league.points()).values()) == 24


@pytest.mark.slow
async def test_a_moderator_removes_and_seats_players_and_cancels(server):
    league = await League.open(server, 3, substitutes=["Sub"])
    game = await league.game("1.1")
    assert "No place is empty" in (await league.preview("seat", player=league.member("Dee"))).text
    await league.overrule("remove", player=league.member("Bo"))
    assert "only a moderator can bring you back" in (await league.use("Bo", "join")).text
    await league.overrule("seat", player=league.member("Dee"), instead_of=league.member("Cy"))
    assert {person.name for person in (await game.game()).seats.values()} == {"Ann", "Sub", "Dee"}
    await league.overrule("seat", player=league.member("Bo"), instead_of=league.member("Dee"))
    assert (await league.names("1.1")).count(None) == 1, "Bo has seen the secrets of another seat"
    assert set(await league.names("2.1")) == {"Ann", "Sub", "Bo"}

    await league.overrule("cancel")
    await league.declare("1.1")
    assert "is cancelled" in league.posts()[-1].text
    assert len(league.threads()) == 1


@pytest.mark.slow
async def test_tables_and_results_are_suggested(server):
    league = await League.open(server, 4, table_size=2)
    game = await league.game("1.1")
    first, second = (faction.label for faction in game.players)
    assert await game.suggested(league.moderator, "season gm result", "table") == ["1.1", "1.2"]
    offered = [
        await game.suggested(league.moderator, "season gm result", "order", one, table="1.1") for one in ("", first)
    ]
    assert offered == [[first, second, "level", "as played"], [first, f"{first}, {second}"]]


@pytest.mark.slow
async def test_the_finals_post_says_which_tie_break_kept_somebody_out(server):
    league = await League.open(server, 3, table_size=2, rounds=1)
    await league.overrule("result", table="1.1", order="Cy")
    (missed,) = {"Ann", "Bo"} - set(await league.names("final"))
    assert f"{missed} has as many points, but is behind by lot" in league.posts("the final")[0].text
