"""/rules and /help, as they are used in Discord."""

from bot.chat.words.text import phone_lines
from tests.bot.wars import FRONT, SKIRMISH


async def test_help_is_one_screen_and_needs_no_game(server):
    newcomer = server.member("newcomer")
    overview = await server.use(newcomer, server.channel, "help")
    assert all(command in overview.text for command in ("/tutorial", "/season", "/game new", "/game solo", "/rules"))
    assert phone_lines([overview.text]) <= 20
    assert "You earn a **star**" in (await server.tap(newcomer, overview, "Scythe")).text

    contents = await server.use(newcomer, server.channel, "rules")
    assert "**7.1** In its Move action" in (await server.tap(newcomer, contents, "7. Razing")).text


async def test_help_and_rules_answer_for_the_half_that_is_being_played(server):
    scythe = await server.first_half()
    war = await server.table(FRONT, channel=server.guild.create_text_channel("war"), victory_points=30)
    for table, words in ((scythe, "You earn a **star**"), (war, "**Win** the war with 30 points")):
        said = await table.say("saxony", "help")
        assert all(one in said for one in (words, "/tutorial", "/season"))
        assert phone_lines([said]) <= 20
    assert (await scythe.say("saxony", "rules", topic="bolster")).startswith("**Bolster** is the top action")
    assert (await war.say("saxony", "rules", topic="township · ability")).startswith("**Township:**")
    assert "**Dominate:**" in (await scythe.tap("rusviet", None, "More…", "Abilities", "Saxony")).text

    assert (await scythe.suggested("saxony", "rules", "topic", "6.2"))[:2] == ["S6.2", "6.2"]
    assert (await war.suggested("saxony", "rules", "topic"))[:2] == ["The war", "Winning"]
    assert (await war.suggested("saxony", "rules", "topic", "garr"))[0] == "Garrison"
    assert (await war.suggested("saxony", "rules", "topic", "queue"))[0] == "Planning ahead"


async def test_a_lobby_is_answered_by_its_house_rules(server):
    table = await server.table(FRONT, start=False, preset="short")
    assert "20 points" in await table.say("saxony", "rules", topic="how do I win?")


async def test_an_enemys_card_says_what_its_abilities_do_and_which_it_has(server):
    table = await server.table(SKIRMISH)
    more = await table.tap("saxony", None, "More…")
    factions = await table.tap("saxony", more, "Abilities")
    assert factions.id != more.id
    assert factions.labels[:2] == ["Nordic", "Saxony"]

    await server.restart()
    card = await table.tap("saxony", factions, "Nordic")
    assert card.id == factions.id
    assert "✅ **Artillery:** as a battle opens, may pay 1 power: the enemy loses 2" in card.text
    assert "🔒 **Riverwalk:** cross rivers into forest or mountain" in card.text
