"""`allout backup`, `allout doctor` and the log. Discord's address is always a stand-in on loopback."""

import asyncio
import json
import logging
import os
import sys
from pathlib import Path

import discord
import pytest
from aiohttp import test_utils, web
from pydantic import TypeAdapter
from typer.testing import CliRunner

from bot.chat.connection.permissions import NEEDED
from bot.cli.logs import RedactingFormatter
from bot.cli.main import app
from bot.store.lock import sole_use
from tests.bot.store.test_database import open_and_close, run

TOKEN = "a.good.token"
USER = {"id": "42", "username": "referee", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "42", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}


@pytest.fixture
async def answers(tmp_path, monkeypatch):
    """What the stand-in says, by path. The working folder has a database and the right token."""
    known = {
        "/users/@me": USER,
        "/oauth2/applications/@me": APPLICATION | {"bot_public": True, "bot_require_code_grant": False},
        "/users/@me/guilds": [
            {"id": "1", "name": "Full", "permissions": str(NEEDED.value)},
            {"id": "2", "name": "Admin", "permissions": "8"},
            {"id": "3", "name": "Strict", "permissions": str(NEEDED.value - discord.Permissions.attach_files.flag)},
        ],
    }

    async def answer(request):
        status = 200 if request.headers["Authorization"] == f"Bot {TOKEN}" else 401
        found = known[request.path]
        if "limit" in request.query:
            later = [one for one in found if int(one["id"]) > int(request.query.get("after", 0))]
            found = later[: int(request.query["limit"])]
        return web.Response(body=json.dumps(found), status=status, content_type="application/json")

    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("ALLOUT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    await open_and_close(tmp_path / "allout.db")
    (stand_in := web.Application()).router.add_get("/{path:.*}", answer)
    async with test_utils.TestServer(stand_in, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
        yield known


async def allout(*words):
    result = await asyncio.to_thread(CliRunner().invoke, app, words, catch_exceptions=False)
    assert TOKEN not in result.output
    return result.exit_code, result.output


async def test_backup_writes_a_new_file_and_replaces_none(answers, tmp_path):
    run(tmp_path / "allout.db", "INSERT INTO servers VALUES (7, '{}')")
    (tmp_path / "folder").mkdir()
    assert [(await allout("backup", out))[0] for out in ("new/copy.db", "folder")] == [0, 0]
    for copy in (tmp_path / "new/copy.db", *(tmp_path / "folder").iterdir()):
        assert run(copy, "SELECT guild_id FROM servers") == [(7,)]
    refused = {"new/copy.db": "exists already", "allout.db-journal": "database itself", "new/copy.db/a": "cannot be"}
    for out, words in refused.items():
        status, printed = await allout("backup", out)
        assert (status, words in printed, printed.count("\n")) == (1, True, 1)
    (tmp_path / "allout.db").unlink()
    assert "There is no database" in (await allout("backup", "other.db"))[1]


async def test_the_doctor_passes_a_running_bot_with_warnings_and_changes_nothing(answers, tmp_path):
    (tmp_path / ".env").write_text("ALLOUT_DATABSE=other.db\n")
    before = (tmp_path / "allout.db").read_bytes()
    with sole_use(tmp_path / "allout.db"):
        status, printed = await allout("doctor")
    assert status == 0
    for words in ("ALLOUT_DATABSE is not", "is sound", "A bot is running", "no automatic backup", "permission in 2."):
        assert words in printed
    assert 'In "Strict" (3) it lacks Attach Files' in printed
    assert (tmp_path / "allout.db").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("DISCORD_TOKEN", "", "is not set"),
        ("DISCORD_TOKEN", "a.bad.token", "does not accept"),
        ("ALLOUT_BACKUP_DAYS", "0", "ALLOUT_BACKUP_DAYS cannot be used"),
        ("ALLOUT_DATABASE", "allout.db/war.db", "is not a folder"),
        ("sql", "PRAGMA user_version = 999", "newer release"),
        ("sql", "INSERT INTO messages VALUES (5, '', 0, 0)", "is damaged"),
        ("portal", "interactions_endpoint_url", "No command reaches the bot"),
    ],
)
async def test_the_doctor_names_a_problem(answers, tmp_path, monkeypatch, name, value, words):
    if name == "sql":
        run(tmp_path / "allout.db", value)
    elif name == "portal":
        answers["/oauth2/applications/@me"][value] = "set"
    else:
        monkeypatch.setenv(name, value)
    status, printed = await allout("doctor")
    (problem,) = [line for line in printed.splitlines() if line.startswith("problem")]
    assert (status, words in problem) == (1, True)


def logged(message, fail=lambda: None):
    try:
        fail()
    except Exception:  # noqa: BLE001
        return RedactingFormatter(TOKEN).format(logging.makeLogRecord({"msg": message, "exc_info": sys.exc_info()}))
    return RedactingFormatter(TOKEN).format(logging.makeLogRecord({"msg": message}))


def test_the_log_holds_no_token():
    line = logged(f"Game 7: {TOKEN} POST /webhooks/42/aW50-ZX_J/messages/@original /interactions/9/aW50/callback")
    assert line.endswith("[token] POST /webhooks/42/[token]/messages/@original /interactions/9/[token]/callback")


def test_the_log_shows_where_an_error_arose_but_not_what_it_quotes(tmp_path):
    hand = "cards " + "2 5"

    def fail():
        try:
            TypeAdapter(int).validate_python(hand)
        except ValueError as error:
            raise ExceptionGroup(hand, [KeyError(hand)]) from error

    line = logged(f"Game 7: <Task finished exception={KeyError(hand)!r}>", fail)
    assert hand not in line
    assert all(words in line for words in ("Game 7:", "in fail", "ValidationError", "KeyError: "))
    assert "No such file" in logged("Game 7:", (tmp_path / "missing").read_text)


@pytest.mark.parametrize("servers", [1999, 2000])
async def test_the_doctor_warns_well_before_discords_limit_on_servers(answers, servers):
    answers["/users/@me/guilds"] = [{"id": str(one + 1), "name": "A", "permissions": "8"} for one in range(servers)]
    status, printed = await allout("doctor")
    assert (status, f"It is in {servers} servers" in printed.replace(",", "")) == (0, True)
    assert ("From 2,500 servers" in printed) is (servers == 2000)


def test_the_container_installs_what_right_to_left_names_need():
    last_stage = (Path(__file__).parents[3] / "Dockerfile").read_text(encoding="utf-8").rpartition("FROM ")[2]
    assert any("apt-get install" in line and "libfribidi0" in line for line in last_stage.splitlines())
