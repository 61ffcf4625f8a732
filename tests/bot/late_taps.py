"""Tap a button that has since been removed, as a phone that has not caught up can."""


async def tap_late(table, who, seen, label):
    return await table.server.forge(table.players[who], table.channel, seen, seen.find(label)[1])
