"""The guided entry warns of what no game of Scythe ends with, and lets the players go on."""

import pytest

from tests.bot.chat.lobby.test_guided_start import confirm, enter, entered, guided


async def review(table, who):
    return (await table.tap(who, table.posts()[0], "Check and confirm")).text


async def test_a_sound_game_gets_no_warning(server):
    table = await entered(server, ("rusviet", "togawa", "albion"))
    await enter(table, "togawa", mechs="G5")
    assert "❓" not in await review(table, "rusviet")


@pytest.mark.parametrize(
    ("faction", "changes", "warning"),
    [
        ("togawa", {"stars": "6"}, "Rusviet and Togawa each have six stars"),
        ("rusviet", {"score": "20"}, "score is 20, but its stars, territories and resources alone are worth 52"),
        ("rusviet", {"character": "E3"}, "character is on E3, a lake, and none of its abilities"),
        ("togawa", {"mechs": "E3"}, "mech is on E3, a lake, and without suiton"),
        ("togawa", {"workers": "G7 H7 E3"}, "worker on E3, a lake"),
        ("togawa", {"stars": "1", "power": "16", "recruits": "4"}, "earned 2 for all its recruits and full power"),
        ("togawa", {"workers": "G7"}, "has 1 worker"),
        ("togawa", {"structure_bonus": "5"}, "the tiles pay 2, 4, 6 or 9"),
        ("togawa", {"structures": "none"}, "but no structure"),
    ],
)
@pytest.mark.sampled
async def test_the_impossible_is_shown_to_its_player_and_to_all_who_confirm(server, faction, changes, warning):
    table = await entered(server)
    assert warning in (await enter(table, faction, **changes)).text
    for who in table.players:
        assert warning in await review(table, who)
    await confirm(table, "togawa")
    assert "has begun" in (await confirm(table, "rusviet")).text


async def test_a_low_score_is_noticed_before_the_others_have_entered(server):
    table = await guided(server)
    shown = await enter(table, "rusviet", "Or type the final score", score="20", resources="0")
    assert "score is 20, but its stars alone are worth 24" in shown.text


async def test_a_unit_with_the_ability_may_be_on_a_lake_with_its_workers(server):
    table = await entered(server)
    assert "❓" not in (await enter(table, "togawa", mechs="E3", workers="G7 H7 E3", abilities=["suiton"])).text
