"""After a restore from backup, no button of the lost play acts. Those of the play that was kept still do."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.bot.chat.lobby.test_guided_start import SCORE, enter, entered
from tests.bot.wars import ASSAULT, FRONT, SIEGE

STALE = "earlier moment"
RELEASE = Path(__file__).parents[2] / "store" / "releases" / "0.1.0.sqlite"


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@pytest.fixture
def back_up(server, tmp_path):
    """Takes a backup, and returns what restores it."""

    async def restore():
        copy(tmp_path / "backup.db", tmp_path / "allout.db")
        await server.restart()

    return lambda: copy(tmp_path / "allout.db", tmp_path / "backup.db") or restore


@pytest.mark.parametrize(
    ("war", "orders", "who", "way", "button"),
    [
        (FRONT, ["rusviet: pass"], "saxony", ["Pass"], "Pass"),
        (FRONT, ["rusviet: corps 2 E5 D6"], "rusviet", [], "Undo"),
        (FRONT, ["rusviet: bolster cards"], "rusviet", ["More…", "Undo"], "Ask them"),
        (SIEGE, [*ASSAULT, "saxony: bid 0"], "saxony", ["Plan: Steady"], "Use this plan"),
    ],
    ids=["an order", "an undo", "a request", "a plan"],
)
async def test_a_lost_button_does_not_act_even_if_the_same_is_played_again(
    server, back_up, war, orders, who, way, button
):
    table = await server.table(war)
    restore = back_up()
    await table.play(*orders)
    lost = await table.tap(who, None, *way)
    await restore()
    await table.play(*orders)
    posts, panel = table.posts(), (await table.panel(who)).text
    assert STALE in (await table.tap(who, lost, button)).text
    assert (table.posts(), (await table.panel(who)).text) == (posts, panel)
    assert STALE not in (await table.tap(who, None, *way, button)).text


async def test_consent_to_a_lost_request_is_no_consent_to_a_new_one(server, back_up):
    table = await server.table(FRONT)
    restore, requests = back_up(), []
    for _ in range(2):
        await restore()
        await table.play("rusviet: bolster cards")
        await table.tap("rusviet", None, "More…", "Undo", "Ask them")
        requests.append(table.last)
    assert STALE in (await table.tap("saxony", requests[0], "Agree")).text
    assert "You agreed" in (await table.tap("saxony", requests[1], "Agree")).text


async def test_a_confirmation_of_a_lost_position_does_not_confirm_another(server, back_up):
    table = await entered(server)
    restore = back_up()
    await enter(table, "rusviet", SCORE, score="99")
    looked = await table.tap("togawa", table.posts()[0], "Check and confirm")
    await restore()
    await enter(table, "rusviet", SCORE, score="98")
    assert "changed since you looked" in (await table.tap("togawa", looked, "Confirm")).text


async def test_a_button_from_before_the_backup_still_works(server, back_up):
    table = await server.table(FRONT)
    kept = await table.tap("rusviet", None, "Pass")
    restore = back_up()
    await table.play("rusviet: bolster power")
    await restore()
    assert "Rusviet passed" in (await table.tap("rusviet", kept, "Pass")).text


@pytest.mark.parametrize(
    ("title", "who", "button", "answer"),
    [
        ("move", "rusviet", "s1:undo:#10", "~~Rusviet marched 4 divisions E5 → E4.~~"),
        ("move", "rusviet", "d2:give:fight#00", "Plan"),
        ("a plan, quiet hours and a request to undo", "saxony", ":consent:REQUEST.yes#00", "You agreed"),
    ],
    ids=["an undo", "an order", "a consent"],
)
async def test_a_button_that_the_first_release_posted_still_works(server, tmp_path, title, who, button, answer):
    """Its game is moved into this server, with a player of this server in the seat."""
    table = await server.table(FRONT)
    player, old = table.players[who], shutil.copy(RELEASE, tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as db, db:
        game, request = db.execute(
            "SELECT id, json_extract(books, '$.undo.id') FROM games WHERE title = ?", (title,)
        ).fetchone()
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("DELETE FROM games WHERE id != ?", (game,))
        db.execute("UPDATE games SET guild_id = ?, channel_id = ?", (server.guild.id, table.channel.id))
        for faction, member in table.players.items():
            db.execute("UPDATE members SET user_id = -user_id WHERE user_id = ?", (member.id,))
            db.execute("UPDATE members SET user_id = ? WHERE faction = ?", (member.id, faction))
    copy(old, tmp_path / "allout.db")
    await server.restart()
    custom_id = f"aow:{game}:{button.replace('REQUEST', str(request))}"
    seen = await server.forge(player, table.channel, table.posts()[0], custom_id)
    assert STALE not in seen.text
    assert answer in " ".join([seen.text, *seen.labels])


async def test_a_lost_answer_to_a_truce_cannot_accept_other_terms_unseen(server, back_up):
    table = await server.table(FRONT)
    restore = back_up()
    await table.play("rusviet: truce offer saxony E4 2")
    post = table.last
    confirming = await table.tap("saxony", post, "Accept")
    await restore()
    await table.play("rusviet: truce offer saxony E5 3")
    assert STALE in (await table.tap("saxony", confirming, "Accept")).text
    assert "E5" in (await table.tap("saxony", post, "Accept")).text
    assert not (await table.state()).public.truces
