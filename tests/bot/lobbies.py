"""Lobbies of a first half in tests, whose players are known by name, since their factions are still to come."""

from bot.games.lobby.setup import setup_of
from tests.bot.driver import Table

NAMES = ("ann", "ben", "cat", "dan", "eve", "fay", "gus")


async def lobby(server, people=3, computers=0, channel=None, **options):
    """A lobby that its people have joined by tapping. Ann is the host."""
    table = Table(server, channel or server.channel, {name: server.member(name) for name in NAMES[:people]})
    assert "is open" in await table.say("ann", "game new", here=True, **options)
    for name in reversed(table.players):
        joined = await table.tap(name, table.posts()[0], "Join")
        if "Draw one by lot" in joined.labels:
            await table.tap(name, joined, "Draw one by lot")
    for _ in range(computers):
        await table.tap("ann", table.posts()[0], "Computers", "Add a computer: hard")
    return table


async def given(table):
    """Each person's faction, mat and price, as the running game has them."""
    game, public = await table.game(), (await table.state()).public
    return {
        person.name: (faction, public.factions[faction].mat, public.factions[faction].auction_price)
        for faction, person in game.seats.items()
    }


async def lots(table):
    return [(lot.faction, lot.mat) for lot in setup_of(await table.game()).ballot.lots]


async def bid(table, who, *bids):
    return await table.tap(who, table.posts()[0], "My bids", *map(str, bids), "Seal my bids")


def post_with(table, words):
    (found,) = [post for post in table.posts() if words in post.text]
    return found
