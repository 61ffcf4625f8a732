"""Signing up, looking at a season, leaving it, and being erased from it."""

import pytest

from bot.computer import players
from bot.games.seasons.state import MOST_PLAYERS
from bot.store import games
from bot.store.games import Person
from tests.bot.chat.commands.test_privacy import forget, rows, traces
from tests.bot.chat.seasons.league import League
from tests.bot.driver import DAY, HOUR


async def test_the_sign_up_is_one_post_that_follows_its_people_and_its_settings(server):
    league = await League.open(server, 3, start=False, most_players=2, table_size=2)
    (post,) = league.posts()
    assert "classic rules" in post.text
    assert "Ann and Bo\n**Substitutes (1):** Cy" in post.text
    await league.tap("Bo", post, "Leave")
    assert "Only the organiser" in (await league.use("Cy", "settings", rounds=2)).text
    assert "Only the organiser" in (await league.tap("Cy", post, "Start")).text
    assert "is not a pace" in (await league.use("Ann", "settings", pace="soon")).text
    assert "Scythe alone" in (await league.use("Ann", "settings", halves="standard", preset="short")).text
    assert "`league` preset is recommended" in (await league.use("Ann", "settings", table_size=4, preset="short")).text
    assert "one season at a time" in (await league.use("Bo", "new")).text
    (post,) = league.posts()
    assert ("Ann and Cy" in post.text, "Substitutes" in post.text, "tables of 4" in post.text) == (True, False, True)
    await league.tap("Cy", post, "Be a substitute")
    assert "at least two players" in (await league.use("Ann", "start")).text
    await league.tap("Ann", await league.use("Ann", "cancel"), "Call it off")
    assert league.posts()[0].labels == []
    assert "was cancelled" in (await league.use("Bo", "join")).text


@pytest.mark.slow
async def test_a_season_needs_a_channel_with_threads_and_somebody_who_may_open_games(server):
    member, moderator = server.member("Ann"), server.member("Mod", manage_guild=True)
    assert "no season yet" in (await server.use(member, server.channel, "season status")).text
    limited, voice = server.channel_denying("create_public_threads"), server.guild.create_voice_channel("talk")
    assert "Create Public Threads" in (await server.use(member, limited, "season new")).text
    assert "ordinary text channel" in (await server.use(member, voice, "season new")).text
    await server.use(moderator, server.channel, "gm settings", host_role=server.role("Hosts"))
    assert "only moderators" in (await server.use(member, server.channel, "season new")).text


@pytest.mark.slow
async def test_the_fullest_season_with_the_longest_names_fits_its_messages(server):
    league = await League.open(server, 0, start=False, title="*" * 60, rounds=7, table_size=7)
    season, people = await league.season(), [server.member(f"{n:_>32}") for n in range(2 * MOST_PLAYERS)]
    for one in people[:-1]:
        await server.bot.services.seasons.join(season.id, Person(one.id, one.name), as_substitute=False)
    await server.use(people[-1], server.channel, "season join")
    assert "waiting list is full" in (await league.use("Bo", "join")).text
    assert league.posts()[0].text.endswith("starts it.")
    await league.start()
    assert len(league.threads()) == 5
    for command in ("status", "schedule", "standings", "scoring"):
        assert "🚫" not in (await server.use(people[0], server.channel, f"season {command}")).text


@pytest.mark.slow
async def test_every_button_of_every_screen_answers_and_another_server_cannot_use_it(server):
    league = await League.open(server, 5, rounds=2)
    await league.overrule("points", player=league.member("Bo"), points=2)
    await league.finish_round()
    screens, seen = league.posts(), set()
    for screen in screens:
        for control in screen.controls:
            if (target := control[1].partition("#")[0]) not in seen and control[0] != "Leave the season":
                seen.add(target)
                answer = await league.tap("Bo", screen, control)
                assert "🚫" not in answer.text, target
                screens.append(answer) if not screen.message.ephemeral else None
                server.clock.now += 10
    assert len(seen) >= 9
    own = await league.use("Bo", "schedule")
    assert own.text.count("to move") == 2
    assert (await league.tap("Bo", own, "Round 1")).text.count("finished") == 2
    assert "table of 2: 12, 0\n- At a table of 3: 12, 6, 0" in (await league.use("Bo", "scoring")).text
    other = server.another()
    stranger = other.member("Stranger")
    await other.use(stranger, other.channel, "season new")
    forged = await other.forge(stranger, other.channel, other.posts(other.channel)[0], "aow:0::season:join.1.")
    assert "no such season" in forged.text


@pytest.mark.slow
async def test_with_no_substitute_the_computer_plays_until_one_comes(server):
    league = await League.open(server, 3, rounds=2)
    game, (_, _, leaver) = await league.game("1.1"), await league.names("1.1")
    await league.leave(leaver)
    assert "The computer has the place" in league.posts()[-1].text
    assert len((await game.game()).seats) == 2
    await league.declare("1.1")
    assert (await league.names("2.1")).count(None) == 1
    assert "You play in" in (await league.tap("Sub", league.posts("has left")[0], "Be a substitute")).text
    game = await league.game("2.1")
    assert {one: person.name for one, person in (await game.game()).seats.items()} == {
        one: member.name for one, member in game.players.items()
    }
    await league.declare("2.1", "Sub")
    points = await league.points()
    assert (points["Sub"], leaver in points) == (12, False)


@pytest.mark.slow
async def test_somebody_who_stands_in_scores_for_the_seasons_player_and_gives_way_to_a_substitute(server):
    league = await League.open(server, 3, rounds=2)
    game, friend = await league.game("1.1"), league.member("Friend")
    await game.say(league.member("Bo"), "game leave")
    await game.say(friend, "game join")
    await league.declare("1.1", "Bo")
    assert (await league.points())["Bo"] == 12
    game = await league.game("2.1")
    await league.leave("Bo")
    await game.say(friend, "game join")
    await league.use("Sub", "join")
    assert {person.name for person in (await game.game()).seats.values()} == {"Ann", "Cy", "Sub"}
    assert any(post.pinged == {friend.id} for post in game.posts()[-3:])


@pytest.mark.slow
async def test_between_rounds_a_substitute_takes_the_next_games_and_nobody_scores_twice_in_a_round(server):
    league = await League.open(server, 4, table_size=2, rounds=2)
    winner, (other, _) = await league.declare("1.1"), await league.names("1.2")
    await league.leave(winner)
    await league.use("Sub", "join")
    assert "Sub" not in await league.names("1.1") + await league.names("1.2")
    await league.leave(other)
    await league.use(winner, "join")
    assert (await league.names("1.2"))[0] is None
    await league.declare("1.2")
    assert {"Sub", winner} < {*await league.names("2.1"), *await league.names("2.2")}
    assert (await league.points())[winner] == 12


@pytest.mark.slow
async def test_whoever_leaves_their_seat_to_the_computer_for_three_days_drops_out(server):
    league = await League.open(server, 3, substitutes=["Sub"], pace="none")
    game, absent = await league.game("1.1"), (await league.names("1.1"))[2]
    await game.say(league.member(absent), "game leave")
    assert league.posts("within 3 days")[0].pinged == {league.member(absent).id}

    async def hours_pass(hours, each=HOUR):
        for _ in range(hours):
            server.clock.now += each
            await server.bot.services.seasons.check_absences()
        await server._env.settle()

    await hours_pass(70)
    await game.say(league.member(absent), "game join")
    await game.say(league.member(absent), "game leave")
    await hours_pass(60)
    await hours_pass(1, 10 * DAY)  # the bot was down
    assert absent in await league.names("1.1")
    await hours_pass(12)
    assert "Sub" in await league.names("1.1")
    assert league.posts("has been away for 3 days")


@pytest.mark.slow
async def test_a_table_that_all_have_left_holds_nobody_up_and_an_empty_season_ends(server):
    league = await League.open(server, 4, table_size=2, rounds=2)
    for name in await league.names("1.1"):
        await league.leave(name)
    assert league.posts("does not wait for it")
    stayers = await league.names("1.2")
    await league.declare("1.2")
    assert (await league.state()).round == 2
    for name in stayers:
        await league.leave(name)
    assert len(league.posts("ends with no champion")) == 1


@pytest.mark.slow
async def test_nobody_is_pinged_in_their_quiet_hours_but_the_game_calls_them_in_the_morning(server):
    league = await League.open(server, 3, start=False)
    for name in ("Bo", "Cy"):
        await server.use(league.member(name), server.channel, "me settings", quiet_from=11, quiet_hours=3)
    await league.start()
    assert league.posts("### Round 1")[0].pinged == {league.member("Ann").id}
    game = await league.game("1.1")
    sleepers = {league.member("Bo").id, league.member("Cy").id}
    assert not any(post.pinged & sleepers for post in game.posts())
    await server.pass_time(2 * HOUR)
    assert sleepers <= {user for post in game.posts() for user in post.pinged}


@pytest.mark.slow
async def test_a_substitute_who_gets_a_seat_in_their_quiet_hours_is_called_in_the_morning(server):
    league = await League.open(server, 2, substitutes=["Sub"])
    game, substitute = await league.game("1.1"), league.member("Sub")
    for faction in await game.waiting():  # so that the second seat has nothing to decide
        await game.play(f"{faction}: {await deployment(game, faction)}")
    await server.use(substitute, server.channel, "me settings", quiet_from=11, quiet_hours=3)
    await league.leave((await league.names("1.1"))[1])
    assert not any(substitute.id in post.pinged for post in (*league.posts(), *game.posts()))
    await server.pass_time(2 * HOUR)
    assert any(substitute.id in post.pinged for post in game.posts())


async def deployment(game, faction):
    latest = await game.snapshot()
    return latest.engine.write_order(players.harmless(latest.engine.seat_view(latest.state, faction), 0))


async def test_whoever_chose_direct_messages_gets_one_and_is_pinged_only_if_that_is_refused(server):
    league = await League.open(server, 2, start=False, title="Winter")
    ann, bo = league.member("Ann"), league.member("Bo")
    await server.use(bo, server.channel, "me settings", dms=True)
    await league.start()
    (post,) = league.posts("### Round 1")
    assert (post.pinged, "· Bo" in post.text) == ({ann.id}, True)
    assert server.direct_messages(bo).count(f"**Winter** has news for you: <#{server.channel.id}>.") == 1

    await server.restart()  # the client keeps the channel of a direct message
    server.fail("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await league.overrule("cancel")
    cancelled, below = league.posts()[-2:]
    assert (cancelled.pinged, below.pinged, "did not get through" in below.text) == ({ann.id}, {bo.id}, True)


@pytest.mark.parametrize(
    ("substitutes", "winner", "records"),
    [
        (["Sub"], "Ann", {"Ann": (0, 1), "Bo": (1, 0), "Sub": (None, 0)}),
        pytest.param(["Sub"], "Sub", {"Ann": (1, 0), "Sub": (None, 1)}, marks=pytest.mark.slow),
        pytest.param([], "Ann", {"Ann": (0, 1), "Bo": (1, 0)}, marks=pytest.mark.slow),
    ],
)
async def test_whoever_leaves_in_mid_game_keeps_a_loss_and_a_substitute_risks_no_rating(
    server, substitutes, winner, records
):
    league = await League.open(server, 2, substitutes=substitutes, rounds=2)
    game, leaver = await league.game("1.1"), league.member("Bo")
    await league.leave("Bo")
    assert "no seat in it is open to you" in await game.say(leaver, "game join")
    assert "You hold no seat" in await game.say(leaver, "war order", text="pass")
    assert await games.open_for(server.bot.services.database.reader, leaver.id) == []
    await league.declare("1.1", winner)
    stored = rows(server, "SELECT name, rank, won FROM placings JOIN players ON players.id = player_id")
    assert {name: (rank, won) for name, rank, won in stored} == records


async def test_no_byte_of_a_forgotten_player_is_left_and_their_place_is_filled(server):
    league = await League.open(server, 2, start=False, substitutes=["Sub"], rounds=2)
    leaver = league.member("Leaving player")
    await league.use(leaver.name, "join")
    await league.use("Ann", "settings", title=f"For {leaver.mention}")
    await league.start()
    await league.declare("1.1", leaver.name)
    shown = await league.use("Mod", "gm points", player=leaver, points=1, reason=f"{leaver.mention} asked")
    await league.tap("Mod", shown, "Confirm")
    assert traces(server, leaver.id, leaver.name) >= {"id", "digits", leaver.name}
    await forget(server, leaver)
    assert traces(server, leaver.id, leaver.name) == set()
    assert "Sub" in [person.name for person in (await (await league.game("2.1")).game()).seats.values()]
    assert (await league.points())["A former member"] == 13
    assert "somebody asked" in (await league.use("Bo", "log")).text


@pytest.mark.slow
async def test_a_member_who_leaves_the_server_is_erased_from_its_season_and_replaced(server):
    league = await League.open(server, 3, substitutes=["Waiting player", "Sub"])
    for name in ("Waiting player", "Cy"):
        await server.remove_member(league.member(name))
        await league.chores()
    assert set(await league.names("1.1")) == {"Ann", "Bo", "Sub"}
    assert rows(server, "SELECT name FROM season_people WHERE user_id NOTNULL") == [("Ann",), ("Bo",), ("Sub",)]


@pytest.mark.slow
async def test_seasons_are_deleted_with_a_server_that_the_bot_has_left(server):
    left = server.another()
    league = await League.open(left, 2, start=False, substitutes=["Waiting player"])
    waiting = league.member("Waiting player")
    await left.use(waiting, left.channel, "me settings", time_zone="Pacific/Chatham")
    await league.overrule("remove", player=league.member("Bo"))
    await left.remove_bot()
    await server.do_chores()
    await server.do_chores(30 * DAY)
    assert traces(server, left.guild.id) == traces(server, waiting.id, waiting.name, "Pacific/Chatham") == set()
    assert rows(server, "SELECT * FROM season_audit") == []
