"""The one place where the tests meet SimCord: a server with the real bot in it, and tables of players."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord
import simcord

from bot.app import create_bot
from bot.chat.courier import RETRY_SECONDS
from bot.settings import Settings
from bot.store import games, log
from bot.store.games import Place
from rules import Faction, read_war_file


@dataclass(frozen=True)
class Seen:
    """A message as a person meets it."""

    id: int
    text: str
    pinged: frozenset[int]
    pictures: tuple[discord.Attachment, ...]


class Server:
    def __init__(self, env, settings):
        self._env, self._settings, self._excused = env, settings, 0
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("general")

    @property
    def bot(self):
        return self._env.bot

    @property
    def requests(self):
        return self._env.http_requests

    def errors(self):
        """What the handlers have raised since this was last asked. Any that nobody asked for fails the test."""
        raised, self._excused = self._env.errors_since(self._excused), self._env.error_cursor
        return raised

    def another(self):
        """A second server with the same bot in it."""
        return Server(self._env, self._settings)

    def member(self, name, **permissions):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        return self.guild.add_member(self._env.create_user(name), roles=roles)

    def channel_denying(self, *names):
        denied = discord.PermissionOverwrite(**dict.fromkeys(names, False))
        return self.guild.create_text_channel("limited", overwrites={self.bot.user: denied})

    def fail(self, method, path, *, status, code=0, times=1):
        self._env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self._env.backend.faults.clear()

    async def wait(self, seconds):
        await self._env.advance_time(seconds)

    async def restart(self):
        """The old client gets no goodbye: only its database is closed, as the end of a process would close it."""
        old = self.bot
        await self._env.restart_bot(create_bot(self._settings))
        await old.database.close()

    async def use(self, member, channel, command, **options):
        """Run a command, check that it was answered in private, and return the answer."""
        result = await member.slash(channel, command, **options)
        answers = [result.response, *result.followups]
        assert all(answer.ephemeral and answer.content for answer in answers)
        assert all(len(answer.content) <= 2000 for answer in answers)
        text = "\n".join(answer.content for answer in answers)
        return Seen(result.response.id, text, frozenset(), tuple(result.response.attachments))

    def posts(self, channel):
        """What everybody in the channel sees."""
        stored = self._env.backend.messages.get(channel.id, {})
        return [
            Seen(one.id, one.content, frozenset(stored[one.id].ping_user_ids), tuple(one.attachments))
            for one in channel.history()
            if one.type is discord.MessageType.default
        ]

    def delete(self, channel, post):
        self._env.backend.delete_message(channel.id, post.id)

    async def table(self, war=None, *, factions=(), channel=None, start=True, **options):
        """A game from a war file or a quick start, with a player in each seat. The first is the host."""
        factions = list(read_war_file(war).factions) if war else list(map(Faction, factions))
        table = Table(self, channel or self.channel, {one: self.member(f"{one} player") for one in factions})
        upload = {"file": ("war.toml", war.encode())} if war else {}
        assert "is open" in await table.say(factions[0], "game new", here=True, **upload, **options)
        for faction in factions:
            assert "You play" in await table.say(faction, "game join", faction=faction.value)
        if start:
            assert "has begun" in await table.say(factions[0], "game start")
        return table


@dataclass
class Table:
    server: Server
    channel: object
    players: dict = field(default_factory=dict)

    async def say(self, who, command, /, **options):
        member = self.players[who] if isinstance(who, str) else who
        return (await self.server.use(member, self.channel, command, **options)).text

    async def play(self, *lines):
        """Give "faction: order" lines by /war order. Each must be accepted. Returns the last answer."""
        for line in lines:
            faction, _, text = line.partition(": ")
            answer = await self.say(faction, "war order", text=text)
            assert "🚫" not in answer, f"{line}: {answer}"
        return answer

    async def suggested(self, who, command, option, typed="", /, **filled):
        member = self.players[who] if isinstance(who, str) else who
        offered = await member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(offered) <= 25
        assert all(0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in offered)
        return [choice["value"] for choice in offered]

    def posts(self):
        return self.server.posts(self.channel)

    def ids(self, *factions):
        return {self.players[faction].id for faction in factions}

    async def game(self):
        return await games.at(self.server.bot.database.reader, Place(self.server.guild.id, self.channel.id))

    async def state(self):
        return (await log.latest(self.server.bot.database.reader, (await self.game()).id))[1]


@asynccontextmanager
async def running(database):
    settings = Settings.model_construct(database=database)
    env = simcord.Env(create_bot(settings), settle_timeout=RETRY_SECONDS[0] - 1)  # so that it waits for no retry
    await env.start()
    server = Server(env, settings)
    try:
        yield server
    finally:
        await env.shutdown()
        await env.bot.close()
    assert not server.errors()
