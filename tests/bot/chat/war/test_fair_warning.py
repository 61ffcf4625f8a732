"""The panel and the posts say what is pending, and claim nothing that is not so."""

import pytest

from tests.bot.driver import MINUTE
from tests.bot.moderating import overrule
from tests.bot.wars import ATTACK, FINISHED_GAME, FRONT, THREE

OFFER = "saxony: truce offer rusviet E4 rounds 2"
WEAK = FRONT.replace("power = 6\ncards = [3, 4]", "")


async def test_an_offer_is_in_the_panel_on_ones_own_turn_and_off_it(server):
    table = await server.table(THREE)
    await table.play(OFFER, "saxony: truce offer polania E4 rounds 1")
    for faction in ("rusviet", "polania"):
        panel = await table.panel(faction)
        assert f"Saxony offers {faction.capitalize()} a truce over E4" in panel.text
        assert "lapses if either side attacks" in panel.text
        assert "accepted Saxony's truce" in (await table.tap(faction, panel, "See Saxony's offer", "Accept")).text


async def test_an_attack_that_voids_an_offer_asks_first_and_no_other_move_does(server):
    table = await server.table(FRONT)
    await table.play(OFFER)
    assert "marched" in (await table.tap("rusviet", None, "Move", "Divisions E5", "D6", "1")).text
    await table.say("rusviet", "war undo")
    asked = await table.tap("rusviet", None, "Move", "Divisions E5", "E4", "2")
    assert "This attack voids an offer of a truce" in asked.text
    assert "Saxony offers" in await table.say("rusviet", "status")
    assert "lapsed with this attack" in (await table.tap("rusviet", asked, "Attack anyway")).text


async def test_a_typed_attack_says_how_to_get_the_offer_back(server):
    table = await server.table(FRONT)
    assert "Undoing this move brings the offer back" in await table.play(OFFER, ATTACK[0])
    assert "Saxony offers Rusviet" in await table.say("rusviet", "war undo")


async def test_a_plans_end_of_turn_shows_while_it_is_pending(server):
    table = await server.table(WEAK)
    await table.play(*ATTACK)
    answer = await table.tap("rusviet", None, "Plan: All in", "Use it, then end")
    for panel in (answer, await table.panel("rusviet")):
        assert "Your plan will end your turn" in panel.text
    await server.pass_time(2 * MINUTE)
    assert "Last turn (round 1):\n- Rusviet" in table.last.text
    assert "will end" not in (await table.panel("rusviet")).text


async def test_a_pending_end_can_be_called_off(server):
    table = await server.table(WEAK)
    await table.play(*ATTACK)
    panel = await table.tap("rusviet", None, "Plan: All in", "Use it, then end", "Keep my turn open")
    assert "will end" not in panel.text
    await server.pass_time(3 * MINUTE)
    assert "End turn" in (await table.panel("rusviet")).labels


async def test_a_plan_that_will_not_end_the_turn_says_so(server):
    table = await server.table(FRONT.replace("power = 6\ncards = [3, 4]", 'structures = { mill = "E4" }'))
    await table.play(*ATTACK)
    panel = await table.tap("rusviet", None, "Plan: All in", "Use it, then end")
    assert "leaves the end of your turn to you" in panel.text


async def test_only_a_seat_with_an_owner_is_said_to_be_reclaimable(server):
    table, substitute = await server.table(THREE), server.member("substitute")
    await table.say("polania", "game leave")
    assert "its owner may reclaim it" in table.last.text
    await table.tap("saxony", await server.use(table.players["saxony"], table.channel, "me forget"), "Forget me")
    assert table.last.text == "🤖 Saxony was handed to the computer. Anybody may take the seat."
    await table.say(substitute, "game join", faction="saxony")
    await table.say(substitute, "game leave")
    assert table.last.text == "🤖 Saxony was handed to the computer. Anybody may take the seat."


async def won_by_the_first(table):
    """The closing post and the server's records, once the faction that ranked first has been declared the winner."""
    moderator = table.server.member("moderator", manage_guild=True)
    first = next(one for one in table.players for post in table.posts() if f"{one.label} is 1st" in post.text)
    await overrule(table, moderator, "declare", winner=first.value)
    (closing,) = [post.text for post in table.posts() if "🏆" in post.text]
    return closing, await table.say(first, "game records")


async def test_a_dealt_start_gives_no_complete_victory(server):
    table = await server.table(factions=("nordic", "crimea"))
    closing, records = await won_by_the_first(table)
    (export,) = server.read(await server.use(table.players["nordic"], table.channel, "game export")).values()
    assert b"dealt = true" in export
    assert "wins the war" in closing
    assert "complete" not in closing + records
    assert "standard game" not in closing


async def test_a_game_that_was_played_does(server):
    closing, _ = await won_by_the_first(await server.table(FINISHED_GAME))
    assert "a complete victory" in closing


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("any", "still there when its turn ends"),
        ("all", "all your gates"),
        ("siege", "your own turn ends"),
        ("off", "Pass?"),
    ],
)
async def test_the_warning_of_an_occupied_gate_says_when_it_means_surrender(server, rule, words):
    war = FRONT.replace("E5 = 5, D7 = 1", "E5 = 5").replace("G1 = 1", "G1 = 1, D7 = 4")
    table = await server.table(f'{war}[house_rules]\nsurrender = "{rule}"\n')
    asked = (await table.tap("rusviet", None, "Pass")).text
    assert words in asked
    assert [part in asked for part in ("on your gate", "You surrender", "from round 2 on")] == [rule != "off"] * 3
