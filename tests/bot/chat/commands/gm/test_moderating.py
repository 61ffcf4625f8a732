"""Who may override, what it shows of secrets, and what it does to the table."""

from rules import read_war_file
from rules.files.verdict import judge
from tests.bot.driver import DAY, Table
from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, THREE

COINS = {"faction": "saxony", "what": "coins", "value": "33"}


async def moderated(server, war=FRONT, **options):
    return await server.table(war, **options), server.member("moderator", manage_guild=True)


async def test_the_named_role_is_checked_again_at_the_confirmation(server):
    (table, admin), role = await moderated(server), server.role("Referees")
    await server.use(admin, server.channel, "gm settings", moderator_role=role)
    judge_ = server.member("judge", role)
    await overrule(table, judge_, "set", **COINS)
    shown = await preview(table, judge_, "abort")
    await server.set_role(judge_, role, held=False)
    assert "Only a moderator" in (await table.tap(judge_, shown, "Confirm")).text
    assert (await table.game()).is_open


async def test_a_moderator_of_another_server_has_no_say(server):
    table, _ = await moderated(server)
    other = server.another()
    stranger = other.member("stranger", manage_guild=True)
    assert "Only a moderator" in (await preview(table, server.admit(stranger), "abort")).text
    fetched = await other.use(stranger, other.channel, "gm move", game=str((await table.game()).id), reason="Mine")
    assert "no such game" in fetched.text
    assert await Table(other, other.channel).suggested(stranger, "gm move", "game") == []


async def test_a_confirmation_acts_once_and_only_for_whoever_saw_it(server):
    table, moderator = await moderated(server)
    shown = await preview(table, moderator, "skip")
    confirm, second = shown.find("Confirm")[1], server.member("second", manage_guild=True)
    assert "has been used" in (await server.forge(second, table.channel, table.last, confirm)).text
    await table.tap(moderator, shown, "Confirm")
    assert "has been used" in (await server.forge(moderator, table.channel, shown, confirm)).text
    assert len(announcements(table)) == 1
    dropped = await preview(table, moderator, "skip")
    assert "Nothing was changed" in (await table.tap(moderator, dropped, "Drop it")).text


async def test_a_preview_that_the_game_has_overtaken_is_shown_anew(server):
    table, moderator = await moderated(server)
    shown = await preview(table, moderator, "skip")
    await table.play("rusviet: pass")
    again = await table.tap(moderator, shown, "Confirm")
    assert "nothing was done" in again.text
    assert "Turn: Saxony → Rusviet" in again.text
    assert not announcements(table)


async def test_an_impossible_override_is_refused_with_its_cause(server):
    table, moderator = await moderated(server)
    await table.play(*ATTACK)
    for what, value, cause in (
        ("divisions", "E4=0", "there is a battle at E4"),
        ("divisions", "D7=1", "cannot share a territory"),
        ("power", "17", "at most 16"),
        ("mechs", "E44", 'did you mean "E7"'),
        ("coins", "20", "already stand"),
    ):
        assert cause in (await preview(table, moderator, "set", faction="saxony", what=what, value=value)).text
    assert "Give a reason" in (await preview(table, moderator, "skip", reason="\u200b")).text


async def test_a_look_is_announced_and_marks_a_moderator_who_plays(server):
    table, _ = await moderated(server)
    await server.set_role(table.players["rusviet"], server.role("Admins", manage_guild=True), held=True)
    await table.play(*ATTACK, "saxony: bid 2 cards 4")
    shown = await preview(table, "rusviet", "look", faction="saxony")
    assert "3, 4" not in shown.text
    seen = await table.tap("rusviet", shown, "Confirm")
    assert "**3, 4**" in seen.text
    assert "2 power + card 4" in seen.text
    (told,) = announcements(table)
    assert "**playing Rusviet**" in told.text
    assert "sees Saxony's hand" in told.text
    assert told.pinged == table.ids("saxony")
    assert "cannot be taken back" in (await preview(table, "rusviet", "undo", override="1")).text


async def test_taking_another_seat_is_announced_as_a_look_and_can_be_undone(server):
    table, moderator = await moderated(server, THREE, pace="none")
    await table.play("rusviet: pass", "saxony: pass")
    seats = (await table.game()).seats
    await server.set_role(table.players["rusviet"], server.role("Admins", manage_guild=True), held=True)
    await overrule(table, "rusviet", "seat", faction="saxony", player=table.players["rusviet"])
    assert "sees Saxony's hand" in announcements(table)[0].text
    assert "no seat in it is open to you" in await table.say("saxony", "game join")
    await overrule(table, moderator, "undo")
    assert (await table.game()).seats == seats


async def test_naming_cards_tells_nothing_until_it_is_announced(server):
    table, moderator = await moderated(server)
    await table.play(*ATTACK)
    held, absent = [await preview(table, moderator, "order", faction="saxony", text=f"bid 1 cards {n}") for n in (4, 5)]
    assert held.text == absent.text
    assert await table.suggested(moderator, "gm order", "text", "bi", faction="saxony") == ["bid"]
    assert "announced as override 1" in (await table.tap(moderator, absent, "Confirm")).text
    assert "does not hold those cards" in announcements(table)[0].text
    await overrule(table, moderator, "order", faction="saxony", text="bid 1 cards 4")
    assert (await table.state()).secrets.bids["saxony"].cards == (4,)
    assert "knows a secret of Saxony" in announcements(table)[1].text
    assert not any("cards 4" in post.text for post in table.posts())


async def test_a_rewind_is_chosen_by_name_reshuffles_and_kills_the_old_buttons(server):
    table, moderator = await moderated(server)
    start, old = await table.state(), await table.panel("rusviet")
    await table.play("rusviet: bolster cards", "saxony: pass", *ATTACK, "rusviet: bid 3")
    offered = await moderator.autocomplete(table.channel, "gm rewind", "to", "")
    assert [choice["name"].partition(" · ")[2] for choice in offered] == [
        'Round 2: before Rusviet\'s "bid"',
        'Round 2: before Rusviet\'s "fight E4"',
        "Round 2: the start of Rusviet's turn",
        "Round 1: the start of Saxony's turn",
        "Round 1: the start of Rusviet's turn",
    ]
    assert await table.suggested(moderator, "gm rewind", "to", "round 1") == ["0", "1"]
    await overrule(table, moderator, "rewind", to=offered[-1]["name"])
    now = await table.state()
    assert (now.public, now.secrets.hands) == (start.public, start.secrets.hands)
    assert now.secrets.deck != start.secrets.deck
    assert table.last.pinged == table.ids(*table.players)
    assert "earlier moment" in (await table.tap("rusviet", old, "Pass")).text
    assert "no earlier moment" in (await preview(table, moderator, "rewind", to="2")).text
    await overrule(table, moderator, "undo")
    assert set(await table.waiting()) == {"rusviet", "saxony"}


async def test_players_cannot_undo_an_override_nor_vote_a_moderators_pause_away(server):
    table, moderator = await moderated(server)
    await table.play("rusviet: corps 2 E5 D6")
    await overrule(table, moderator, "set", **COINS)
    assert "An override stands" in await table.say("rusviet", "war undo")
    await overrule(table, moderator, "pause")
    assert "only a moderator resumes" in (await table.tap("saxony", None, "More…", "Vote to resume")).text
    assert "Only a moderator ends" in (await preview(table, "rusviet", "resume")).text
    await overrule(table, moderator, "default")
    assert list(await table.waiting()) == ["saxony"]


async def test_a_free_undo_never_brings_back_a_deck_that_was_seen(server):
    table, _ = await moderated(server)
    await table.play("rusviet: corps 2 E5 D6")
    seen = (await table.state()).secrets.deck
    await table.play("rusviet: corps 2 E5 E4", "rusviet: fight E4")
    await table.tap("rusviet", None, "More…", "Undo", "Ask them")
    await table.tap("saxony", table.last, "Agree")
    assert "You took back" in await table.say("rusviet", "war undo")
    assert (await table.state()).secrets.deck != seen


async def test_a_finished_war_is_rewound_to_any_order_and_leaves_the_records(server):
    table, moderator = await moderated(server)
    await table.play(*ATTACK)
    fighting = await table.state()
    await table.play("rusviet: bid 7", "saxony: bid 0")
    await overrule(table, moderator, "declare", winner="rusviet")
    assert "rusviet player" in await table.say(moderator, "game records")
    assert "rewind it first" in (await preview(table, moderator, "set", **COINS)).text
    await overrule(table, moderator, "rewind", to="2")
    assert (await table.state()).public == fighting.public
    assert "export may have shown" in announcements(table)[-1].text
    assert "rusviet player" not in await table.say(moderator, "game records")
    await overrule(table, moderator, "undo")
    assert "rusviet player" in await table.say(moderator, "game records")


async def test_a_moderator_mends_a_damaged_snapshot(server):
    table, moderator = await moderated(server)
    await table.play("rusviet: pass", "saxony: pass")
    async with server.bot.services.database.transaction() as db:
        await db.execute_fetchall("UPDATE snapshots SET state = x'00' WHERE step = 2")
    assert await table.suggested(moderator, "gm rewind", "to") == ["1", "0"]
    await overrule(table, moderator, "rewind", to="1")
    await table.play("saxony: pass")


async def test_a_game_whose_thread_is_gone_is_fetched_into_a_channel_with_a_past(server):
    table, moderator = await moderated(server, channel=server.guild.create_text_channel("old"))
    later = await server.table(FRONT)
    game = str((await table.game()).id)
    assert "already has a game" in (await preview(later, moderator, "move", game=game)).text
    await overrule(later, moderator, "abort")
    assert await later.suggested(moderator, "gm move", "game") == [game]
    await overrule(later, moderator, "move", game=game)
    moved = Table(server, later.channel, table.players)
    assert moved.last.pinged == table.ids(*table.players)
    await moved.play("rusviet: resign")
    assert (await moved.game()).id == int(game)
    closed = server.channel_denying("attach_files")
    assert "I need Attach Files" in (await preview(await server.table(FRONT), moderator, "move", to=closed)).text


async def test_a_dispute_stops_the_clock_and_calls_the_role_with_a_link(server):
    (table, moderator), role = await moderated(server), server.role("Referees")
    await server.use(moderator, server.channel, "gm settings", moderator_role=role)
    await table.play("rusviet: bolster power")
    report = table.last
    await table.play("saxony: pass")
    assert "hold no seat" in await table.say(moderator, "game dispute", reason="No")
    assert await table.suggested("saxony", "game dispute", "order") == ["2", "1"]
    await table.say("saxony", "game dispute", reason="That was @everyone's **coin**", order="1")
    told = table.last
    assert f"https://discord.com/channels/{server.guild.id}/{table.channel.id}/{report.id}" in told.text
    assert 'Rusviet\'s "bolster power"' in told.text
    assert "@everyone" not in told.text
    sent = [one.json for one in server.requests if one.json and "Dispute 1" in str(one.json)]
    assert list(map(int, sent[-1]["allowed_mentions"]["roles"])) == [role.id]
    await server.pass_time(3 * DAY)
    assert await table.deadline("rusviet") is None
    assert "added to dispute 1" in await table.say("rusviet", "game dispute", reason="Not so")
    await table.tap("rusviet", told, "Withdraw")
    assert await table.deadline("rusviet") is None
    await overrule(table, moderator, "resume")
    assert await table.deadline("rusviet") == server.clock.now + DAY


async def test_a_dispute_without_a_role_calls_the_owner_and_its_opener_can_withdraw_it(server):
    table, _ = await moderated(server)
    await table.say("saxony", "game dispute", reason="The start is wrong")
    assert f"<@{server.bot.get_guild(server.guild.id).owner_id}>: please look" in table.last.text
    await table.tap("saxony", table.last, "Withdraw")
    assert await table.deadline("rusviet")
    assert "since the last order" in await table.say("saxony", "game dispute", reason="Again")


async def exported(table):
    answer = await table.server.use(table.players["saxony"], table.channel, "game export")
    return table.server.read(answer)["war.toml"].decode()


async def test_a_finished_war_is_exported_whole(server):
    server.fakes.seeds = iter(range(2**127, 2**128))
    table, moderator = await moderated(server, FINISHED_GAME)
    await overrule(table, moderator, "set", faction="saxony", what="cards", value="3")
    assert read_war_file(await exported(table)).start == "deployment"
    while not (await table.state()).public.round:
        await overrule(table, moderator, "default")
    await table.play("rusviet: bolster cards")
    await overrule(table, moderator, "rewind", to=(await table.suggested(moderator, "gm rewind", "to"))[0])
    await table.play("rusviet: bolster cards", "saxony: resign")
    verdict = judge(read_war_file(await exported(table)))
    assert not verdict.refused
    assert verdict.state == await table.state()


async def test_a_running_war_is_exported_without_secrets_and_goes_on_elsewhere(server):
    table, moderator = await moderated(server, THREE)
    await overrule(table, moderator, "unseat", faction="polania", how="faction")
    await table.play("rusviet: pass", "saxony: truce offer rusviet G1 rounds 2", "rusviet: truce accept saxony")
    await table.play("saxony: pass")
    start = await table.state()
    await table.play(*ATTACK, "rusviet: bid 1 cards 5")
    text = await exported(table)
    assert "cards = 2" in text
    assert "seed" not in text
    there = Table(server, server.guild.create_text_channel("elsewhere"), table.players)
    await there.say("rusviet", "game new", here=True, file=("war.toml", text.encode()))
    for faction in ("rusviet", "saxony"):
        await there.say(faction, "game join", faction=faction)
    await there.say("rusviet", "game start")
    assert (await there.state()).public == start.public
