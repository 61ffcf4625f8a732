"""Whoever is knocked out, skipped or unseated is told, and a seat's new holder is bound by nothing."""

import pytest

from tests.bot.driver import DAY, HOUR, Table
from tests.bot.moderating import overrule, preview
from tests.bot.wars import FRONT, THREE

BESIEGED = THREE.replace("D7 = 1", "D7 = 1, H2 = 3") + '[house_rules]\nsurrender = "any"\ngrace_rounds = 0\n'


def pings_since(table, seen, member):
    return [post.text for post in table.posts() if post.id > seen.id and member.id in post.pinged]


async def moderated(server, war=THREE):
    return await server.table(war), server.member("mod", manage_guild=True)


async def test_a_player_who_is_knocked_out_is_pinged_once(server):
    table = await server.table(BESIEGED)
    before = table.last
    await table.play("rusviet: pass")
    (told,) = pings_since(table, before, table.players["saxony"])
    assert "you are out of the war" in told
    assert "it is your turn" in table.last.text


async def test_a_player_is_told_when_a_moderator_removes_their_faction_and_when_it_is_back(server):
    table, moderator = await moderated(server)
    before = table.last
    await overrule(table, moderator, "unseat", faction="polania", how="faction")
    (told,) = pings_since(table, before, table.players["polania"])
    assert "you are out of the war" in told
    before = table.last
    await overrule(table, moderator, "undo")
    (told,) = pings_since(table, before, table.players["polania"])
    assert "back in the war" in told


async def test_a_player_who_resigns_is_asked_first_and_not_pinged(server):
    table = await server.table(THREE)
    before = table.last
    for typed in ("resign", "Rusviet: RESIGN # enough"):
        asked = await server.use(table.players["rusviet"], table.channel, "war order", text=typed)
        assert "Resign, for good?" in asked.text
        assert table.last.id == before.id
        assert "out of the war" not in await table.say("saxony", "status")
    await table.tap("rusviet", asked, "Resign")
    assert " is out**" in await table.say("saxony", "status")
    assert not pings_since(table, before, table.players["rusviet"])


@pytest.mark.parametrize(
    ("command", "options", "whom"),
    [
        ("skip", {}, ["rusviet"]),
        ("turn", {"faction": "polania"}, ["rusviet", "polania"]),
        ("order", {"faction": "rusviet", "text": "corps 1 E5 D6"}, ["rusviet"]),
        ("set", {"faction": "polania", "what": "coins", "value": "1"}, ["polania"]),
        ("default", {}, ["rusviet"]),
        ("unseat", {"faction": "polania", "how": "computer"}, ["polania"]),
    ],
)
async def test_an_override_pings_each_player_whom_it_touches(server, command, options, whom):
    table, moderator = await moderated(server)
    before = table.last
    await overrule(table, moderator, command, **options)
    for faction in whom:
        assert "Override 1" in pings_since(table, before, table.players[faction])[0]


async def test_a_rewind_pings_everybody_once(server):
    table, moderator = await moderated(server)
    await table.play("rusviet: pass")
    before = table.last
    await overrule(table, moderator, "rewind", to="0")
    assert [len(pings_since(table, before, one)) for one in table.players.values()] == [1, 1, 1]


async def test_a_player_who_is_removed_in_their_quiet_hours_is_told_in_the_morning(server):
    table, moderator = await moderated(server)
    await table.say("polania", "me settings", quiet_from=11, quiet_hours=3)
    before = table.last
    await overrule(table, moderator, "unseat", faction="polania", how="player")
    await server.do_chores(after=HOUR)
    assert not pings_since(table, before, table.players["polania"])
    await server.restart()
    await server.do_chores(after=HOUR)
    await server.do_chores(after=HOUR)
    (told,) = pings_since(table, before, table.players["polania"])
    assert "you no longer play Polania" in told


@pytest.mark.parametrize("meanwhile", ["undone", "forgotten"])
async def test_a_held_ping_is_dropped_once_it_is_untrue_or_its_person_is_forgotten(server, meanwhile):
    table, moderator = await moderated(server)
    await table.say("polania", "me settings", quiet_from=11, quiet_hours=3)
    await overrule(table, moderator, "unseat", faction="polania", how="player")
    if meanwhile == "undone":
        await overrule(table, moderator, "undo")
    else:
        await table.tap("polania", await server.use(table.players["polania"], table.channel, "me forget"), "Forget me")
    await server.do_chores(after=3 * HOUR)
    assert not any("no longer play" in post.text for post in table.posts())


async def test_owner_and_substitute_are_each_told_when_the_other_takes_the_seat(server):
    table, moderator = await moderated(server)
    owner, substitute = table.players["polania"], server.member("substitute")
    await table.say(owner, "game leave")
    before = table.last
    await table.say(substitute, "game join")
    assert "taken over Polania. You can reclaim it" in pings_since(table, before, owner)[0]
    before = table.last
    await table.say(owner, "game join")
    assert "you no longer play Polania" in pings_since(table, before, substitute)[0]

    await table.say(owner, "game leave")
    await table.say(substitute, "game join")
    before = table.last
    await overrule(table, moderator, "seat", faction="polania", player=server.member("third"))
    assert [len(pings_since(table, before, one)) for one in (owner, substitute)] == [1, 1]


@pytest.fixture(params=["taken over", "seated"])
def replace_saxony(request, server):
    async def replace(table):
        newcomer = server.member("newcomer")
        if request.param == "seated":
            await overrule(table, server.member("mod", manage_guild=True), "seat", faction="saxony", player=newcomer)
        else:
            await table.say("saxony", "game leave")
            await table.say(newcomer, "game join")
        table.players["saxony"] = newcomer

    return replace


async def test_a_new_holder_is_asked_anew_about_an_undo(server, replace_saxony):
    table = await server.table(THREE.replace('turn = "rusviet"', 'turn = "polania"'))
    await table.play("polania: bolster cards")
    await table.tap("polania", await server.use(table.players["polania"], table.channel, "war undo"), "Ask them")
    request = table.last
    await table.tap("saxony", request, "Agree")
    await replace_saxony(table)
    await table.tap("rusviet", request, "Agree")
    assert not any("By consent" in post.text for post in table.posts())
    await table.tap("saxony", None, "Let Polania undo")
    assert "By consent" in table.last.text


async def test_a_request_to_undo_goes_with_the_holder_who_made_it(server, replace_saxony):
    table = await server.table(THREE.replace('turn = "rusviet"', 'turn = "saxony"'))
    await table.play("saxony: bolster cards")
    await table.tap("saxony", await server.use(table.players["saxony"], table.channel, "war undo"), "Ask them")
    assert "Let Saxony undo" in (await table.panel("polania")).labels
    await replace_saxony(table)
    assert "Let Saxony undo" not in (await table.panel("polania")).labels


async def test_a_new_holder_has_not_voted_to_pause(server, replace_saxony):
    table = await server.table(THREE)
    await table.say("saxony", "game pause")
    await replace_saxony(table)
    await table.say("polania", "game pause")
    assert "is paused" not in await table.say("polania", "status")


async def test_a_new_holder_has_not_voted_for_a_draw_or_offered_a_truce(server):
    table, moderator = await moderated(server)
    await table.play("saxony: stalemate yes", "saxony: truce offer polania E4 rounds 1", "polania: stalemate yes")
    await overrule(table, moderator, "seat", faction="saxony", player=server.member("newcomer"))
    assert "Saxony" in table.last.text.partition("A draw still needs the vote of")[2]
    assert "🚫" in await table.say("polania", "war truce accept", faction="saxony")
    await table.play("rusviet: stalemate yes")
    assert "Waiting for Rusviet" in await table.say("rusviet", "status")


async def test_a_second_undo_says_that_it_redoes(server):
    table, moderator = await moderated(server)
    await overrule(table, moderator, "set", faction="saxony", what="coins", value="33")
    assert "edo" not in (await preview(table, moderator, "undo")).text
    await overrule(table, moderator, "undo")
    asked = await preview(table, moderator, "undo")
    assert asked.text.startswith("### Redo override 1?")
    assert "puts override 1 back in force" in asked.text
    assert "33 coins" not in await table.say("saxony", "status")
    await table.tap(moderator, asked, "Confirm")
    assert "Override 3: Redo override 1" in table.last.text
    assert "33 coins" in await table.say("saxony", "status")
    assert "edo" not in (await preview(table, moderator, "undo")).text


async def test_one_command_sets_away_days_in_every_game(server):
    first, elsewhere = await server.table(FRONT, title="First"), server.another()
    traveller = first.players["rusviet"]
    tables = [first]
    for title, pace in (("Second", "daily"), ("Unclocked", "none")):
        players = {"rusviet": elsewhere.admit(traveller) if title == "Second" else tables[1].players["rusviet"]}
        table = Table(
            elsewhere, elsewhere.guild.create_text_channel(title), players | {"saxony": elsewhere.member(title)}
        )
        await table.say("saxony", "game new", here=True, title=title, pace=pace, file=("war.toml", FRONT.encode()))
        for faction in table.players:
            await table.say(faction, "game join", faction=faction)
        await table.say("saxony", "game start")
        tables.append(table)
    await first.say(traveller, "game away", days=5)
    await server.pass_time(5 * DAY)
    await tables[1].say("rusviet", "game join")

    lines = sorted((await first.say(traveller, "me away", days=3)).splitlines())
    assert "away for only 2 days, with 0 away days left" in lines[0]
    assert "away for 3 days, with 4 away days left" in lines[1]
    assert "no clock" in lines[2]
    for table, days in zip(tables, (2, 3), strict=False):
        assert f"away until <t:{server.clock.now + days * DAY}:" in await table.say("saxony", "status")
    assert "back, with 7 away days left" in await first.say(traveller, "me away", days=0)
    assert ["is back" in table.last.text for table in tables] == [True, True, False]
    assert "no running game" in await first.say(server.member("idle"), "me away", days=1)
