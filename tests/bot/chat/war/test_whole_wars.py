"""Whole wars through the real client, from the lobby to each way that a war ends."""

from collections import Counter
from itertools import repeat
from random import Random

from bot.store.games import Status
from rules import Faction, pending, validate
from rules.war.state import Ending
from tests.bot.guessing import guess
from tests.bot.wars import FINISHED_GAME

MOBILIZE = ("saxony: exchange G1 F3", "rusviet: deploy F3=20", "saxony: deploy G2=21")


async def mobilized(server, **house_rules):
    table = await server.table(FINISHED_GAME, **house_rules)
    await table.play(*MOBILIZE)
    return table


async def assert_ends(table, ending, winner, words):
    public, posts = (await table.state()).public, table.posts()
    if public.round > 1:
        assert [picture.filename for picture in posts.pop().pictures] == ["timelapse.gif"]
    result, last = public.result, posts[-1]
    assert last.labels == ["Rematch", "Next: Both halves", "Next: Scythe alone"]
    assert (result.ending, result.winner) == (ending, winner)
    assert words in last.text
    assert last.pictures
    assert last.pinged == table.ids(*table.players)
    assert (await table.game()).status is Status.OVER
    assert "The game is over" in await table.say(next(iter(table.players)), "war pass")


async def test_a_war_is_won_on_points_with_a_real_map_after_each_turn(drawing_server):
    table = await mobilized(drawing_server, victory_points=11)
    await table.play("rusviet: corps 9 F3 G3", "rusviet: corps 9 F3 F4", "rusviet: end", "saxony: bolster power")
    await table.play("rusviet: pass", "saxony: produce G1=5", "rusviet: corps 5 F4 E4", "rusviet: end")

    await assert_ends(table, Ending.POINTS, "rusviet", "Rusviet wins the war on points. It won the standard game too")
    turns = [post for post in table.posts() if "Last turn (round" in post.text]
    maps = [await post.pictures[0].read() for post in turns]
    assert len(set(maps)) == len(turns) == 5
    assert all(picture.startswith(b"\xff\xd8") for picture in maps)
    assert "Rusviet" in turns[0].pictures[0].description


async def test_a_war_is_won_by_surrender_with_a_restart_between_two_sealed_bids(server):
    table = await mobilized(server, grace_rounds=0)
    await table.play("rusviet: airship home D7 D6", "rusviet: corps 19 F3 D6", "rusviet: end", "saxony: bolster power")
    await table.play("rusviet: pass", "saxony: pass", "rusviet: airship D6+10 E5 E4", "rusviet: end")
    await table.play("saxony: pass", "rusviet: pass", "saxony: pass", "rusviet: airship E4 F4 F3", "rusviet: end")
    await table.play("saxony: pass", "rusviet: pass", "saxony: pass", "rusviet: airship F3 F2 G1 drop 10")
    await table.play("rusviet: fight G1", "saxony: bid 3")
    posts = len(table.posts())

    await server.restart()

    assert len(table.posts()) == posts
    assert "Your sealed bid: 3 power" in await table.say("saxony", "hand")
    assert "cannot be changed" in await table.say("saxony", "war bid", power=0)
    assert "Rusviet wins by 7 − 3 = 4" in await table.say("rusviet", "war bid", power=7)
    (battle,) = [post for post in table.posts() if "Battle at G1" in post.text]
    assert "Rusviet wins at G1" in battle.text
    await table.play("rusviet: end")
    await assert_ends(table, Ending.LAST_FACTION, "rusviet", "Saxony lost a gate and surrendered to Rusviet")


async def test_a_war_is_won_by_resignation_with_a_co_winner(server):
    table = await mobilized(server, co_winner=True)
    assert "It is Rusviet's turn" in await table.say("saxony", "war resign")
    asked = await server.use(table.players["rusviet"], table.channel, "war resign")
    assert "Resign, for good?" in asked.text
    await table.tap("rusviet", asked, "Resign")
    await assert_ends(table, Ending.LAST_FACTION, "saxony", "Rusviet, which won the standard game, is co-winner")


async def test_a_war_is_won_at_the_round_limit(server):
    table = await mobilized(server, round_limit=1)
    await table.play("rusviet: pass", "saxony: pass")
    await assert_ends(table, Ending.ROUND_LIMIT, "rusviet", "with the most points at the round limit")


async def test_a_war_is_drawn_at_the_round_limit(server):
    war = FINISHED_GAME.replace('"G2", "F3", "H2"', '"G2", "F3", "H2", "G3"')
    table = await server.table(war, round_limit=1)
    await table.play(*MOBILIZE, "rusviet: pass", "saxony: pass")
    await assert_ends(table, Ending.ROUND_LIMIT, None, "The war is a draw: the lead is tied")


async def test_a_war_is_drawn_by_stalemate_in_mid_battle(server):
    table = await server.table(FINISHED_GAME.replace('"G2", "F3", "H2"', '"G2", "F3", "H2", "G3"'))
    await table.play(*MOBILIZE, "rusviet: corps 4 F3 G3", "rusviet: fight G3")
    await table.say("saxony", "war stalemate", vote="yes")
    assert table.posts()[-1].pinged == table.ids("rusviet")
    await table.say("rusviet", "war stalemate", vote="yes")
    await assert_ends(table, Ending.STALEMATE, None, "all agreed to a stalemate")
    assert "The war ended before this battle did" in next(p.text for p in table.posts() if "Battle at" in p.text)


async def play_out(table, random, *, restarts=False):
    """Whoever owes a decision must have been pinged since they last acted, or have been the last to act."""
    verbs, told, read = Counter(), set(), 0
    while owed := pending((state := await table.state()).public):
        validate(state)
        posts = table.posts()
        told |= {user for post in posts[read:] for user in post.pinged}
        assert table.ids(*owed) <= told
        faction, read = random.choice(list(owed)), len(posts)
        verbs[await guess(table, faction, random)] += 1
        told &= table.ids(*owed)
        if faction not in pending((await table.state()).public):
            told -= table.ids(faction)
        if restarts:
            await table.server.restart()
    return verbs


async def test_seven_factions_play_a_whole_war_from_the_quick_start_by_autocomplete_alone(server, scenes, depth):
    rounds = depth(3, 8)
    table = await server.table(factions=Faction, preset="campaign", round_limit=rounds, gain_coins=True)
    verbs = await play_out(table, Random(7))

    public = (await table.state()).public
    assert (public.result.ending, public.round) == (Ending.ROUND_LIMIT, rounds)
    assert set(verbs) >= {"deploy", "corps", "mech", "character", "airship", "fight", "bid", "bolster", "produce"}
    turns = [post for post in table.posts() if "Last turn (round" in post.text]
    assert len(turns) == sum(verbs[verb] for verb in ("end", "pass", "bolster", "produce", "gain")) == 7 * rounds
    assert all(len(post.pictures) == 1 for post in turns)
    assert scenes[-1].public == public
    assert scenes[-1].names == {faction: f"{faction} player" for faction in Faction}


async def test_a_restart_after_every_order_changes_nothing(server, depth):
    server.fakes.seeds = repeat(5)
    ends = []
    for restarts in (False, True):
        channel = server.guild.create_text_channel(f"restarts-{restarts}")
        table = await server.table(factions=("nordic", "togawa", "crimea"), channel=channel, round_limit=depth(1, 3))
        await play_out(table, Random(3), restarts=restarts)
        ends.append((await table.state(), [post.text.split("<@")[0] for post in table.posts()]))
    assert ends[0] == ends[1]


async def test_the_computer_plays_a_whole_war_against_one_person(server):
    table = await server.table(
        factions=("nordic", "crimea", "albion"), surrender="off", victory_points=51, round_limit=4
    )
    for faction in ("crimea", "albion"):
        await table.say(faction, "game leave")
    random = Random(1)
    while waiting := await table.waiting():
        assert list(waiting) == ["nordic"]
        await guess(table, "nordic", random)
    assert (await table.state()).public.result
    assert sum("Last turn (round" in post.text for post in table.posts()) == 2 * 4
    assert sum(post.text.startswith("### 🤖 The computer's turns") for post in table.posts()) == 4
