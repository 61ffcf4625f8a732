"""A season in a test's server, driven through its commands and buttons."""

from dataclasses import dataclass, field

import simcord

from bot.store.games import Place
from tests.bot.driver import Server, Table
from tests.bot.moderating import REASON, overrule

NAMES = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy")


@dataclass
class League:
    server: Server
    moderator: object
    channel: object
    members: dict = field(default_factory=dict)  # by name

    @classmethod
    async def open(cls, server, players, *, substitutes=(), start=True, **options):
        """Ann organises. Each of the others signs up by the post's button."""
        league = cls(server, server.member("Mod", manage_guild=True), server.channel)
        assert "is open" in (await league.use("Ann", "new", **options)).text
        post = league.posts()[-1]
        for name in NAMES[:players]:
            assert "✅" in (await server.tap(league.member(name), post, "Join")).text
        for name in substitutes:
            assert "waiting list" in (await server.tap(league.member(name), post, "Be a substitute")).text
        if start:
            await league.start()
        return league

    async def start(self):
        assert "has begun" in (await self.tap("Ann", await self.use("Ann", "start"), "Start the season")).text

    def member(self, name):
        if name not in self.members:
            self.members[name] = self.moderator if name == "Mod" else self.server.member(name)
        return self.members[name]

    async def use(self, name, command, /, **options):
        return await self.server.use(self.member(name), self.channel, f"season {command}", **options)

    async def tap(self, name, seen, label):
        return await self.server.tap(self.member(name), seen, label)

    async def leave(self, name):
        assert "have left" in (await self.tap(name, await self.use(name, "leave"), "Leave the season")).text

    async def preview(self, command, /, **options):
        return await self.use("Mod", f"gm {command}", reason=REASON, **options)

    async def overrule(self, command, /, **options):
        shown = await self.preview(command, **options)
        assert "is made" in (await self.tap("Mod", shown, "Confirm")).text

    def posts(self, holding=""):
        return [post for post in self.server.posts(self.channel) if holding in post.text]

    def threads(self):
        backend = self.server._env.backend
        return [backend.channels[one] for one in backend.guilds[self.server.guild.id].thread_ids]

    async def season(self):
        return await self.server.bot.services.seasons.at(Place(self.server.guild.id, self.channel.id))

    async def state(self):
        return (await self.season()).state

    async def names(self, key):
        """Who sits at a table, in turn order. None is the computer."""
        season = await self.season()
        (table,) = [table for table in season.state.tables if table.key == key]
        return [season.people[seat.player].name if seat.player else None for seat in table.seats]

    async def game(self, key):
        """A table's game in its thread, with its people in turn order."""
        (table,) = [table for table in (await self.state()).tables if table.key == key]
        env, seated = self.server._env, zip(table.seats, await self.names(key), strict=True)
        thread = simcord.ChannelHandle(env, self.server.guild, env.backend.channels[table.channel_id])
        return Table(self.server, thread, {seat.faction: self.member(name) for seat, name in seated if name})

    async def declare(self, key, winner=None):
        """End a table's game by `/gm declare`: for a name, or else for its first person. Returns the winner's name."""
        game = await self.game(key)
        faction = next(faction for faction, member in game.players.items() if winner in (None, member.name))
        await overrule(game, self.moderator, "declare", winner=faction.value)
        return game.players[faction].name

    async def finish_round(self):
        return [await self.declare(table.key) for table in (await self.state()).current if table.is_awaited]

    async def points(self):
        """Each name's points, the best first, as `/season standings` words them."""
        lines = (await self.use("Mod", "standings", text=True)).text.splitlines()
        self.server.clock.now += 10  # more than a few in a minute would be a flood
        return {line.split("**")[1]: int(line.split(" · ")[1].split()[0]) for line in lines if line.startswith("`")}

    async def chores(self):
        await self.server.do_chores()
        await self.server._env.settle()
