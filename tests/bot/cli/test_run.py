"""`allout run` as a process, with every one of Discord's addresses pointed at a stand-in on loopback."""

import asyncio
import json
import os
import sqlite3
import sys
from contextlib import closing

import pytest
from aiohttp import test_utils, web

GOOD_TOKEN = "a.good.token"
ON_LOOPBACK = """
import sys, discord, yarl
address = sys.argv.pop()
discord.http.Route.BASE = discord.Asset.BASE = f"http://{address}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
from bot.cli.main import app
app(["run"])
"""
USER = {"id": "42", "username": "referee", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "42", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}
ANSWERS = {
    "/users/@me": USER,
    "/oauth2/applications/@me": APPLICATION | {"bot_public": True, "bot_require_code_grant": False},
}


async def discord_stand_in(request):
    if request.path == "/gateway":
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for _ in socket:
            pass
        return socket
    known = request.headers["Authorization"] == f"Bot {GOOD_TOKEN}"
    body = ANSWERS.get(request.path, []) if known else {"code": 0, "message": "401: Unauthorized"}
    return web.Response(body=json.dumps(body).encode(), status=200 if known else 401, content_type="application/json")


@pytest.fixture
async def allout_run(tmp_path):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", discord_stand_in)
    started = []
    async with test_utils.TestServer(app, host="127.0.0.1") as server:

        async def start(dotenv):
            (tmp_path / ".env").write_text(dotenv)
            env = {name: value for name, value in os.environ.items() if not name.startswith(("DISCORD_", "ALLOUT_"))}
            command = (sys.executable, "-c", ON_LOOPBACK, f"127.0.0.1:{server.port}")
            started.append(
                await asyncio.create_subprocess_exec(*command, cwd=tmp_path, env=env, stderr=asyncio.subprocess.PIPE)
            )
            return started[-1]

        yield start
        for process in started:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def last_words(process):
    _, printed = await asyncio.wait_for(process.communicate(), 30)
    return process.returncode, printed.decode().splitlines()


@pytest.mark.parametrize(
    ("dotenv", "words"),
    [
        ("DISCORD_TOKEN=\n", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=a.bad.token\n", "does not accept this DISCORD_TOKEN"),
    ],
)
async def test_a_missing_or_rejected_token_gets_one_sentence(allout_run, dotenv, words):
    status, (line,) = await last_words(await allout_run(dotenv))
    assert status == 1
    assert words in line
    assert "a.bad.token" not in line


async def test_a_newer_database_gets_one_sentence(allout_run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "allout.db")) as db:
        db.execute("PRAGMA user_version = 999")
    status, (line,) = await last_words(await allout_run(f"DISCORD_TOKEN={GOOD_TOKEN}\n"))
    assert status == 1
    assert "from a newer release" in line


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
async def test_a_good_token_logs_the_invite_link_and_sigterm_stops_the_bot(allout_run, tmp_path):
    process = await allout_run(f"DISCORD_TOKEN={GOOD_TOKEN}\nALLOUT_DATABASE=data/war.db\n")
    line = (await asyncio.wait_for(process.stderr.readline(), 30)).decode()
    assert "oauth2/authorize?client_id=42&scope=bot+applications.commands&permissions=309237763072" in line
    process.terminate()
    assert await last_words(process) == (0, [])
    assert {file.name for file in (tmp_path / "data").iterdir()} - {"war.db.lock"} == {"war.db"}
