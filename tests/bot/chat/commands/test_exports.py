"""An export holds the moderators' overrides, and any export can start a game."""

from dataclasses import replace

import pytest

from rules import PositionError, begin, read_war_file
from tests.bot.driver import Table
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT


@pytest.fixture
def moderator(server):
    return server.member("moderator", manage_guild=True)


async def export(table):
    answer = await table.server.use(table.players["saxony"], table.channel, "game export")
    return answer.text, table.server.read(answer)["war.toml"]


async def started_from(old, file):
    table = Table(old.server, old.server.guild.create_text_channel("elsewhere"), old.players)
    assert "is open" in await table.say("rusviet", "game new", here=True, file=("war.toml", file))
    for faction in table.players:
        await table.say(faction, "game join", faction=faction.value)
    lobby = table.posts()[0].text
    assert "has begun" in await table.say("rusviet", "game start")
    return table, lobby


async def test_an_export_holds_this_turns_overrides_without_its_orders_or_secrets(server, moderator):
    table = await server.table(FRONT)
    await table.play(*ATTACK)
    await overrule(table, moderator, "set", faction="saxony", what="coins", value="33")
    await overrule(table, moderator, "set", faction="saxony", what="hand", value="3 4 4")
    await overrule(table, moderator, "set", faction="rusviet", what="power", value="1")
    await overrule(table, moderator, "undo")
    told, file = await export(table)
    assert "set saxony coins 33" in told
    assert "4 4" not in told + file.decode()
    armies = (await (await started_from(table, file))[0].state()).public.armies
    assert (armies["saxony"].coins, armies["saxony"].hand_size) == (33, 3)
    assert (armies["rusviet"].power, armies["rusviet"].divisions) == (9, {"E5": 5, "D7": 1})


async def test_an_override_that_needs_this_turns_orders_is_named_as_left_out(server, moderator):
    table = await server.table(FRONT.replace("power = 9", 'character = "D6"'))
    await table.play("rusviet: character D6 E5")
    await overrule(table, moderator, "set", faction="saxony", what="divisions", value="D6=2")
    told, file = await export(table)
    assert "left out" in told
    assert "D6=2" in told
    assert "D6" not in read_war_file(file).factions["saxony"].divisions


@pytest.mark.parametrize("orders", [(), ("saxony: exchange G1 F3", "saxony: deploy G2=21")])
async def test_an_export_holds_the_overrides_of_mobilization_and_the_game_goes_on_from_it(server, moderator, orders):
    table = await server.table(FINISHED_GAME)
    for line in orders:
        await table.play(line)
    await overrule(table, moderator, "set", faction="rusviet", what="deployment_pool", value="4")
    await overrule(table, moderator, "set", faction="saxony", what="coins", value="33")
    told, file = await export(table)
    assert "overrides so far" in told
    assert "21" not in str(read_war_file(file).factions["saxony"].divisions)

    there, _ = await started_from(table, file)
    assert (await there.state()).public == replace((await table.state()).public, sealed=())
    assert there.last.pictures
    assert there.last.pinged == (there.ids("rusviet", "saxony") if orders else there.ids("saxony"))
    await there.play(*(orders[1:] or ["saxony: exchange G1 F3", "saxony: deploy G2=21"]), "rusviet: deploy D7=4")
    assert (await there.state()).public.round == 1


def test_a_file_in_deployment_needs_something_to_deploy():
    with pytest.raises(PositionError, match="deployment_pool"):
        begin(read_war_file('start = "deployment"\n[factions.rusviet]\n[factions.saxony]'))


@pytest.mark.parametrize(("war", "orders"), [(FRONT, ["rusviet: bolster cards"]), (FINISHED_GAME, [])])
async def test_a_finished_wars_export_starts_a_game_from_its_opening(server, moderator, war, orders):
    table = await server.table(war)
    opening = await table.state()
    for line in orders:
        await table.play(line)
    await overrule(table, moderator, "abort")
    there, lobby = await started_from(table, (await export(table))[1])
    assert "starts from its opening" in lobby
    assert "supplied no secret" in lobby
    assert (await there.state()).public == opening.public
    assert (await there.state()).secrets.seed != opening.secrets.seed


async def test_a_file_whose_orders_leave_the_war_running_is_still_refused(server):
    file = ("war.toml", f'seed = 1\norders = "rusviet: pass"{FRONT}'.encode())
    answer = await server.use(server.member("host"), server.channel, "game new", here=True, file=file)
    assert "only a seat's holder gives its orders" in answer.text
