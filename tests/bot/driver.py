"""The one place where the tests meet SimCord: a server with the real bot in it, and tables of players."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import discord
import pytest
import simcord
from simcord.backend import serializers

from bot.chat.delivery.outbox_sender import RETRY_SECONDS
from bot.chat.delivery.schedules import TICK_SECONDS
from bot.games.lobby.setup import setup_of
from bot.settings import Settings
from bot.store import games, outbox, timers
from bot.store.games import GameKind, Place
from rules import Faction
from rules.files.model import write_war_file
from rules.files.verdict import read_any_file
from tests.bot.fakes import START as START
from tests.bot.fakes import Fakes

MINUTE, HOUR, DAY = 60, 3600, 86400
NEW_GAME = """
start = "standard"
seed = 7
[factions.rusviet]
mat = "industrial"
[factions.saxony]
mat = "agricultural"
"""


@dataclass(frozen=True)
class Seen:
    """A message as a person meets it."""

    id: int
    text: str
    pinged: frozenset[int]
    pictures: tuple[discord.Attachment, ...]
    message: object = field(compare=False)
    rows: list = field(compare=False)

    @property
    def controls(self):
        """Each label that can be tapped, with the id of its button or menu and, in a menu, its value."""
        found = []
        for part in (part for row in self.rows for part in row["components"]):
            entries = [(entry["label"], part["custom_id"], entry["value"]) for entry in part.get("options", ())]
            found += entries or [(part["label"], part["custom_id"], None)]
        return found

    @property
    def labels(self):
        return [label for label, _, _ in self.controls]

    def find(self, label):
        """The control with that label, or else the only one whose label begins so."""
        (found,) = (
            [one for one in self.controls if one[0] == label]
            or [one for one in self.controls if one[0].startswith(label)]
            or pytest.fail(f"No {label!r} among {self.labels} in {self.text!r}")
        )
        return found


@dataclass(frozen=True)
class Asked:
    """A form as a person meets it. `fields` are its labelled parts, by key."""

    title: str
    fields: dict
    opened: object = field(compare=False)
    tapped: Seen | None = field(compare=False)

    @property
    def text(self):
        return "\n".join(f"{one['label']} {one.get('description') or ''}" for one in self.fields.values())

    @property
    def filled(self):
        """What is in it as it opens: text, the value of a single choice, or a list of those ticked."""
        found = {}
        for key, labelled in self.fields.items():
            part = labelled["component"]
            ticked = [option["value"] for option in part.get("options", ()) if option.get("default")]
            found[key] = part.get("value") or (ticked if "max_values" in part else "".join(ticked))
        return {key: value for key, value in found.items() if value}


def check_form(form):
    assert 0 < len(form["title"]) <= 45
    assert len(form["custom_id"]) <= 100
    assert 0 < len(form["components"]) <= 5
    for labelled in form["components"]:
        assert not any((labelled.get(key) or "").endswith("…") for key in ("label", "description")), labelled


def check_limits(text, rows):
    """Those that discord.py and SimCord let pass."""
    parts = [part for row in rows for part in row["components"]]
    assert 0 < len(text) <= 2000
    assert len(rows) <= 5
    assert len({part["custom_id"] for part in parts}) == len(parts)
    for part in parts:
        entries = part.get("options", ())
        assert len(part["custom_id"]) <= 100
        assert len(part.get("label", "")) <= 80
        assert len({entry["value"] for entry in entries}) == len(entries) <= 25
        assert all(len(entry[key] or "") <= 100 for entry in entries for key in entry.keys() - {"default", "emoji"})


class Server:
    def __init__(self, env, settings, fakes):
        self._env, self._settings, self._excused = env, settings, 0
        self.fakes, self.clock = fakes, fakes.clock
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
        return Server(self._env, self._settings, self.fakes)

    def member(self, name, *roles, **permissions):
        """A new person, such as `member("mod", manage_guild=True)` or `member("judge", server.role("Referees"))`."""
        own = [self.role(name, **permissions)] if permissions else []
        return self.guild.add_member(self._env.create_user(name), roles=[*roles, *own])

    def admit(self, member, *roles):
        """A member of another server, as a member of this one."""
        return self.guild.add_member(member.user, roles=roles)

    def role(self, name, **permissions):
        return self.guild.create_role(name, permissions=discord.Permissions(**permissions))

    async def set_role(self, member, role, *, held):
        change = self._env.backend.add_member_role if held else self._env.backend.remove_member_role
        change(self.guild.id, member.id, role.id)
        await self._env.settle()

    async def remove_member(self, member):
        self._env.backend.remove_member(self.guild.id, member.id)
        await self._env.settle()

    async def remove_bot(self):
        self._env.backend.remove_guild(self.guild.id)
        await self._env.settle()

    def read(self, seen):
        """The bytes of each file on a message, by its name."""
        return {one.filename: self._env.backend.cdn.get(one.url) for one in seen.pictures}

    def channel_denying(self, *names):
        denied = discord.PermissionOverwrite(**dict.fromkeys(names, False))
        return self.guild.create_text_channel("limited", overwrites={self.bot.user: denied})

    def fail(self, method, path, *, status, code=0, times=1):
        self._env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self._env.backend.faults.clear()

    async def wait(self, seconds):
        await self._env.advance_time(seconds)

    async def pass_time(self, seconds, *, up=True):
        """Move the bot's clock and let it tick once. Unless it is `up`, the bot finds that it has missed that time."""
        self.clock.now += seconds
        if up:
            async with self.bot.services.database.transaction() as db:
                await timers.mark_up(db, self.clock.now)
        await self.wait(TICK_SECONDS)

    async def do_chores(self, after=0):
        """Let some time pass, and then have the bot do what it does every ten minutes."""
        await self.pass_time(after)
        await self.bot.housekeeper.do_chores()
        async with asyncio.timeout(5):  # SimCord does not wait for work that a test has started
            while await outbox.games_owed(self.bot.services.database.reader):
                await self._env.settle()

    async def reconnect(self):
        self._env.backend.emit("RESUMED", {})
        await self._env.settle()

    async def restart(self):
        """The old client gets no goodbye: only its database is closed, as the end of a process would close it."""
        old = self.bot
        await self._env.restart_bot(self.fakes.bot(self._settings))
        await old.services.database.close()

    async def use(self, member, channel, command, **options):
        """Run a command, check that it was answered in private, and return the answer."""
        return self._answer(await member.slash(channel, command, **options))

    async def tap(self, member, seen, label):
        """Tap a button or a menu's entry, check that the answer is private, and return it."""
        _, custom_id, value = seen.find(label) if isinstance(label, str) else label
        if value is None:
            return self._answer(await member.click(seen.message, custom_id=custom_id), seen)
        return self._answer(await member.select(seen.message, [value], custom_id=custom_id), seen)

    async def fill(self, member, form, /, **answers):
        """Send a form that `use` or `tap` has returned, with these answers in place of what it held."""
        return self._answer(await member.submit_modal(form.opened, form.filled | answers), form.tapped)

    async def forge(self, member, channel, seen, custom_id):
        """A tap that no button on screen would send, such as the second of a double tap."""
        source = serializers.message_payload(self._env.backend, self._env.backend.get_message(channel.id, seen.id))
        data = {"custom_id": custom_id, "component_type": 2}
        result = await member._dispatch_interaction(
            3, channel, data, extra={"message": dict(source)}, source_message_id=seen.id
        )
        return self._answer(result, seen)

    def _answer(self, result, tapped=None):
        assert result.acknowledged
        if form := result.modal:
            check_form(form)
            return Asked(
                form["title"], {one["component"]["custom_id"]: one for one in form["components"]}, result, tapped
            )
        answers = [result.response or tapped.message, *result.followups]
        for answer in answers:
            assert answer.ephemeral
            check_limits(answer.content, answer.components)
        text, last = "\n".join(answer.content for answer in answers), answers[-1]
        return Seen(last.id, text, frozenset(), tuple(answers[0].attachments), last, last.components)

    def posts(self, channel, last=None):
        """What everybody in the channel sees."""
        stored = [one for one in self._env.backend.messages.get(channel.id, {}).values() if one.visible_to(None)]
        found = []
        for one in [one for one in stored if one.author_id == self.bot.user.id and not one.type][-(last or 0) :]:
            check_limits(one.content, one.components)
            message = simcord.ResponseMessage(self._env, one)
            pictures = tuple(message.attachments) if one.attachments else ()
            found.append(Seen(one.id, one.content, frozenset(one.ping_user_ids), pictures, message, message.components))
        return found

    def direct_messages(self, member):
        return [post.text for post in self.posts(member.user.dm_channel)]

    def delete(self, channel, post):
        self._env.backend.delete_message(channel.id, post.id)

    async def table(self, war=None, *, factions=(), channel=None, start=True, **options):
        """A game from a war file or a quick start, with a player in each seat. The first is the host."""
        factions = list(read_any_file(war).factions) if war else list(map(Faction, factions))
        table = Table(self, channel or self.channel, {one: self.member(f"{one} player") for one in factions})
        upload = {"file": ("war.toml", war.encode())} if war else {}
        assert "is open" in await table.say(factions[0], "game new", here=True, **upload, **options)
        for faction in reversed(factions):  # the host comes last, so is not told that the lobby is full
            assert "You play" in await table.say(faction, "game join", faction=faction.value)
        if start:
            assert "has begun" in await table.say(factions[0], "game start")
        return table

    async def first_half(self, file=NEW_GAME, *, kind="both", **options):
        """A begun first half. Unlike a plain upload it keeps the file's seed and decks, so that a test can fix them."""
        table, given = await self.table(file, start=False, **options), read_any_file(file)
        game = await table.game()
        setup = setup_of(game).but(kind=GameKind(kind), position=write_war_file(given))
        async with self.bot.services.database.transaction() as db:
            await games.set_setup(db, game.id, setup.model_dump_json())
        self.fakes.seeds = itertools.chain([given.seed], self.fakes.seeds)
        assert "has begun" in await table.say(next(iter(given.factions)), "game start")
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
            seen = await self.server.use(self.players[faction], self.channel, "war order", text=text)
            answer = (await self.tap(faction, seen, "Resign") if "Resign" in seen.labels else seen).text
            assert "🚫" not in answer, f"{line}: {answer}"
        return answer

    async def suggested(self, who, command, option, typed="", /, **filled):
        member = self.players[who] if isinstance(who, str) else who
        offered = await member.autocomplete(self.channel, command, option, typed, **filled)
        assert len(offered) <= 25
        assert all(0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in offered)
        return [choice["value"] for choice in offered]

    async def details(self, who):
        """All that /status says behind its button."""
        member = self.players[who] if isinstance(who, str) else who
        return (await self.tap(who, await self.server.use(member, self.channel, "status"), "More details")).text

    async def panel(self, who):
        return await self.server.use(self.players[who] if isinstance(who, str) else who, self.channel, "play")

    async def tap(self, who, seen, *labels):
        """Tap from screen to screen. With no message to begin from, /play opens one."""
        seen = seen or await self.panel(who)
        for label in labels:
            seen = await self.server.tap(self.players[who] if isinstance(who, str) else who, seen, label)
        return seen

    async def fill(self, who, form, /, **answers):
        return await self.server.fill(self.players[who] if isinstance(who, str) else who, form, **answers)

    def posts(self):
        return self.server.posts(self.channel)

    @property
    def last(self):
        return self.server.posts(self.channel, last=1)[0]

    async def waiting(self):
        latest = await self.snapshot()
        return latest.engine.pending(latest.public)

    async def deadline(self, faction):
        found = await timers.of_game(self.server.bot.services.database.reader, (await self.game()).id)
        timer = found.get((faction, "deadline"))
        return timer.due_at if timer and timer.held_at is None else None

    def ids(self, *factions):
        return {self.players[faction].id for faction in factions}

    async def game(self):
        return await games.at(self.server.bot.services.database.reader, Place(self.server.guild.id, self.channel.id))

    @asynccontextmanager
    async def without_trace(self):
        """Afterwards, whatever news or notices were read meanwhile are unread again."""
        database, game = self.server.bot.services.database, await self.game()
        before = await games.session_json(database.reader, game.id)
        yield
        async with database.transaction() as db:
            await games.set_session_json(db, game.id, before)

    async def state(self):
        return (await self.snapshot()).state

    async def snapshot(self):
        services = self.server.bot.services
        return await services.log(services.database.reader, (await self.game()).id).latest()


@asynccontextmanager
async def running(database, fakes=None):
    settings, fakes = Settings.model_construct(database=database), fakes or Fakes()
    env = simcord.Env(fakes.bot(settings), settle_timeout=RETRY_SECONDS[0] - 1)  # so that it waits for no retry
    await env.start()
    server = Server(env, settings, fakes)
    try:
        yield server
    finally:
        await env.shutdown()
        await env.bot.close()
    assert not server.errors()
