"""Giving overrides in tests."""

import re

REASON = "A slip of the thumb"


async def preview(table, who, command, /, **options):
    member = table.players[who] if isinstance(who, str) else who
    return await table.server.use(member, table.channel, f"gm {command}", **({"reason": REASON} | options))


async def overrule(table, who, command, /, **options):
    """Preview an override and confirm it. Both must be accepted."""
    shown = await preview(table, who, command, **options)
    assert shown.labels == ["Confirm", "Drop it"], shown.text
    done = await table.tap(who, shown, "Confirm")
    assert "is made" in done.text, done.text
    return done


def announcements(table):
    return [post for post in table.posts() if re.search("^### (⚖️|🚩)", post.text, re.MULTILINE)]
