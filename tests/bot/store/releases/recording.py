"""Record a release's controls and answers: `uv run python -m tests.bot.store.releases.recording 0.1.0`.

Run it in the release's checkout, and never record an old release anew. It writes:
- NAME-buttons.sqlite: the games of `making.py`, and some more;
- NAME-buttons.jsonl: one button, select or form of each kind that those games showed, with the release's answer;
- NAME.jsonl: the release's answers to commands that look at the games of NAME.sqlite;
- NAME-surface.json: its Python names, commands, flags and settings.
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from collections import deque
from contextlib import closing
from pathlib import Path

from tests.bot.chat.lobby.test_guided_start import TYPED, guided
from tests.bot.driver import Asked, Table, running
from tests.bot.moderating import overrule
from tests.bot.store.releases import surface
from tests.bot.store.releases.making import make
from tests.bot.store.releases.replaying import BUTTON, FOLDER, FORM, Release, gist, route, rows
from tests.bot.wars import ATTACK, FRONT, SKIRMISH, THREE

OPENERS = ("play", "map", "me settings", "me forget", "gm log")
LOOKS = {"status": {}, "hand": {}, "map": {"text": True}}
ANSWERS = {key: value for page in TYPED["rusviet"].values() for key, value in page.items()}
ANSWERS |= {"coins": "20", "structure_bonus": "2", "cards": "2 5"}
FACTIONS = {"factions": ["rusviet", "togawa"]}
_PARTICULAR = re.compile(r"[A-I][0-9]|[0-9]+|nordic|rusviet|togawa|crimea|saxony|polania|albion|[A-Z]\w+(/[\w/-]+)?")


async def make_more(server):
    """Add the games with what `make` lacks."""
    moderator = server.member("moderator", manage_guild=True)

    async def table(title, war, **options):
        return await server.table(war, channel=server.guild.create_text_channel("game"), title=title, **options)

    ahead = await table("a queued order and a standing plan", FRONT)
    await ahead.tap("saxony", None, "More…", "Standing defence plan", "Use this plan")
    menu = await ahead.tap("saxony", None, "More…", "Queue my next turn", "Bolster")
    await ahead.tap("saxony", menu, menu.labels[0], "Queue it")
    await table("all units", SKIRMISH)
    await (await table("airships met", SKIRMISH)).play("nordic: airship E5 E4")
    razing = await table("razing", SKIRMISH)
    await razing.play("nordic: corps 2 E5 F6")
    await table("hands to enter", FRONT.replace("[2, 5]", "2"), start=False)
    await (await table("an attack", FRONT)).play(*ATTACK)
    await (await table("a vote to pause", THREE)).tap("saxony", None, "More…", "Vote to pause")
    await (await table("handed over", THREE)).tap("polania", None, "More…", "Hand over to the computer", "Hand over")
    offered = await table("an offer", THREE)
    await offered.play("rusviet: truce offer saxony G1 rounds 2")
    for _ in range(9):
        await overrule(offered, moderator, "look", faction="saxony")
    server.channel = server.guild.create_text_channel("guided")
    await guided(server, ("rusviet", "togawa"), title="guided, nothing entered")
    host = server.member("host")
    unnamed = Table(server, server.guild.create_text_channel("guided"))
    await unnamed.say(host, "game new", start="guided", here=True, title="guided, nobody named")
    await unnamed.say(host, "game join", faction="rusviet")


def controls(seen, game, by, *, private):
    """Yield what Discord sends for each control of a message, or for a form that is filled in."""
    where = {"game": game, "by": by, "private": private}
    if isinstance(seen, Asked):
        parts = [
            filled(one["component"], (ANSWERS | seen.filled | FACTIONS).get(key)) for key, one in seen.fields.items()
        ]
        yield where | {"type": FORM, "data": {"custom_id": seen.opened.modal["custom_id"], "components": parts}}
        return
    for _, custom_id, value in seen.controls:
        chosen = {"component_type": 2} if value is None else {"component_type": 3, "values": [value]}
        yield where | {"type": BUTTON, "data": {"custom_id": custom_id, **chosen}}


def filled(part, answer):
    options = [option["value"] for option in part.get("options", ())]
    if "max_values" in part:
        value = {"values": [one for one in answer or () if one in options] or options[:1]}
    else:
        value = {"value": options[0] if options and answer not in options else answer or "none"}
    return {"type": 18, "component": {"type": part["type"], "custom_id": part["custom_id"], **value}}


def kind_of(sent, status):
    """Controls are of one kind if they differ only in their numbers, hexes, factions and places."""
    if "command" in sent:
        return sent["game"], sent["by"], sent["command"]
    custom_id = sent["data"].get("values", [sent["data"]["custom_id"]])[0]
    shape = _PARTICULAR.sub("*", re.sub(r"([~=])\w+", r"\1", route(custom_id)))
    if shape.startswith("planned"):
        shape = shape.partition(".")[0], route(custom_id)[-1]
    where = status[sent["game"]] == "lobby", sent["game"] == "all units" and "move" in shape
    return shape, custom_id.split(":")[2][:1], "values" in sent["data"], sent["private"], where


def is_menu(sent):
    """Tell whether the control leads to a screen that differs much from seat to seat, and so is opened for each."""
    return "data" in sent and sent["data"]["custom_id"].partition("#")[0].endswith((":more:", ":review:", ":played:"))


def contents(database):
    with closing(sqlite3.connect(database)) as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "uptime"')]


async def explore(release, status, first):
    """Follow controls from screen to screen, each on the unchanged database, until no new kind is found."""
    waiting, done, recorded, menus = deque(first), set(), [], set()
    await release.open()
    while waiting:
        kind = kind_of(sent := waiting.popleft(), status)
        if is_menu(sent) and (menu := (kind[0], sent["game"], sent["by"])) not in menus:
            menus.add(menu)
        elif kind in done:
            continue
        before, answer = contents(release.copy), await release.send(sent)
        found, changes = gist(answer), contents(release.copy) != before
        if changes:
            if status[sent["game"]] == "running":
                found["orders"] = await release.orders(release.tables[sent["game"]])
            await release.open()
        else:
            waiting += controls(answer, sent["game"], sent["by"], private=True)
        if not (found["refused"] or "command" in sent or kind in done):  # somebody else may not be refused
            done.add(kind)
            recorded.append(sent | {"changes": changes, "answer": found})
    return recorded


async def record_controls(name, folder):
    database = FOLDER / f"{name}-buttons.sqlite"
    async with running(live := folder / "allout.db") as server:
        await make_more(server)
        server.channel = server.guild.create_text_channel("general")
        await make(server)
        with closing(sqlite3.connect(live)) as db:
            db.execute("VACUUM INTO ?", (str(database),))
        posts = {
            title: server.posts(server._env.backend.get_channel(channel))
            for title, channel in rows(database, "SELECT title, channel_id FROM games")
        }
    async with running(folder / "empty.db") as server:
        release = Release(server, database, folder)
        first = []
        for title, table in release.tables.items():
            for who in (*table.players, "stranger"):
                first += [one for post in posts[title] for one in controls(post, title, who, private=False)]
                first += [{"game": title, "by": who, "command": one} for one in OPENERS if who != "stranger"]
        write(database, await explore(release, dict(rows(database, "SELECT title, status FROM games")), first))


async def record_looks(name, folder):
    database, recorded = FOLDER / f"{name}.sqlite", []
    async with running(folder / "looks.db") as server:
        release = Release(server, database, folder)
        await release.open()
        for title, table in release.tables.items():
            asked = [(who, one, options) for who in table.players for one, options in LOOKS.items()]
            for who, command, options in [*asked, ("moderator", "gm log", {})]:
                sent = {"game": title, "by": who, "command": command, "options": options}
                if not (found := gist(await release.send(sent)))["refused"]:
                    recorded.append(sent | {"changes": False, "answer": found})
    write(database, recorded)


def write(database, recorded):
    database.with_suffix(".jsonl").write_text("".join(json.dumps(one) + "\n" for one in recorded))


async def main(name):
    (FOLDER / f"{name}-surface.json").write_text(surface.dumps(await surface.describe()))
    for record in (record_looks, record_controls):
        with tempfile.TemporaryDirectory() as folder:
            await record(name, Path(folder))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
