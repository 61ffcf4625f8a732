"""Run the bot on a release's database, send it that release's interactions, and sum up its answers.

`recording.py` runs this in the release's own checkout, so it knows nothing of the bot but what Discord sees.
"""

import itertools
import re
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import simcord
from simcord.backend import serializers

from tests.bot.driver import Asked, Seen, Table
from tests.bot.moderating import overrule

FOLDER = Path(__file__).parent
BUTTON, FORM = 3, 5  # types of interaction
OUT_OF_DATE = "an earlier moment"
_FACT = re.compile(r"\b(?:[A-I][0-9]|[0-9]+|Nordic|Rusviet|Togawa|Crimea|Saxony|Polania|Albion)\b")
_NO_FACT = re.compile(r"<[@#t][^>]*>|https://\S+")


def rows(database, sql):
    with closing(sqlite3.connect(f"{database.as_uri()}?immutable=1", uri=True)) as db:
        return db.execute(sql).fetchall()


class Release:
    """A server with the channels and the people of a stored database. `tables` holds its games by their titles."""

    def __init__(self, server, database, folder):
        self.server, self._database, self._env = server, database, server._env
        self._copies = (folder / f"copy-{number}.db" for number in itertools.count())
        self._env.backend.advance_clock(60)  # so that no new interaction has the id of a stored one
        games = rows(database, "SELECT id, guild_id, channel_id, title FROM games")
        server.guild = self._with_id(games[0][1], self._env.create_guild)
        self.moderator, self.stranger = server.member("moderator", manage_guild=True), server.member("stranger")
        self.tables = {}
        for game, _, channel, title in games:
            people = rows(
                database, f"SELECT faction, user_id, name FROM members WHERE game_id = {game} AND faction NOTNULL"
            )
            players = {faction: self._with_id(user, server.member, name) for faction, user, name in people}
            self.tables[title] = Table(
                server, self._with_id(channel, server.guild.create_text_channel, "game"), players
            )

    def _with_id(self, wanted, create, *arguments):
        ids = itertools.chain([wanted], iter(self._env.backend.snowflake, None))
        with patch.object(self._env.backend, "snowflake", ids.__next__):
            return create(*arguments)

    async def open(self):
        """Restart the bot on a fresh copy of the database."""
        self.copy = self.server._settings.database = Path(shutil.copy(self._database, next(self._copies)))
        await self.server.restart()

    def member(self, table, who):
        return table.players.get(who) or {"moderator": self.moderator, "stranger": self.stranger}[who]

    async def send(self, sent):
        """Give a recorded command, or send a recorded button, select or form, and return the answer."""
        table = self.tables[sent["game"]]
        member, backend = self.member(table, sent["by"]), self._env.backend
        if "command" in sent:
            return await self.server.use(member, table.channel, sent["command"], **sent.get("options", {}))
        if sent["private"]:
            source = await self.server.use(member, table.channel, "help")
        else:
            post = backend.create_message(table.channel.id, self.server.bot.user.id, "A post")
            source = Seen(post.id, post.content, frozenset(), (), simcord.ResponseMessage(self._env, post), [])
        message = dict(serializers.message_payload(backend, backend.get_message(table.channel.id, source.id)))
        result = await member._dispatch_interaction(
            sent["type"], table.channel, sent["data"], extra={"message": message}, source_message_id=source.id
        )
        return self.server._answer(result, source)

    async def export(self, table):
        answer = await self.server.use(self.moderator, table.channel, "game export")
        return self.server.read(answer)["war.toml"]

    async def orders(self, table):
        """List all of a war's orders, sealed ones too, by ending it and reading its export."""
        if b"\nseed = " not in await self.export(table):
            await overrule(table, self.moderator, "abort")
        lines = tomllib.loads((await self.export(table)).decode()).get("orders", "").splitlines()
        return [line for line in lines if not line.startswith(("gm: shuffle", "gm: abort"))]


def route(custom_id):
    """Take the screen and its argument from an id."""
    return custom_id.partition("#")[0].split(":", 3)[3]


def gist(answer):
    """Sum up an answer by what a change of wording leaves alone: its controls, and its numbers, hexes and factions."""
    if isinstance(answer, Asked):
        return {"refused": False, "offers": sorted(answer.fields), "facts": _facts(str(answer.filled))}
    parts = [part for row in answer.rows for part in row["components"]]
    entries = [entry for part in parts for entry in part.get("options", ())]
    offers = {route(part["custom_id"]) for part in parts if "options" not in part}
    offers |= {route(entry["value"]) for entry in entries if entry.get("default")}
    refused = "🚫" in answer.text or OUT_OF_DATE in answer.text
    return {"refused": refused, "offers": sorted(offers), "facts": _facts(answer.text)}


def _facts(text):
    return sorted(set(_FACT.findall(_NO_FACT.sub("", text))))
