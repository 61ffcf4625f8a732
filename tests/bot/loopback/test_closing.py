"""The client ends its event handlers before it closes the database."""

import asyncio

import pytest

from bot.chat.messages.pictures import RenderQueue
from tests.bot.loopback.test_outages import clock, venue  # noqa: F401
from tests.bot.wars import ATTACK

# ruff: noqa: F811 (the fixtures are imported)


async def test_a_running_handler_finishes_first_and_no_new_one_starts(venue):
    war, bot, seen = await venue.war(), venue.bot, []

    async def on_probe(name):
        await asyncio.sleep(0.2)
        seen.append((name, await bot.services.lost_channels.channels_in_play(war.place.guild_id)))

    bot.on_probe = on_probe
    bot.dispatch("probe", "before")
    closing = asyncio.create_task(bot.close())
    await asyncio.sleep(0)
    bot.dispatch("probe", "during")
    await closing
    assert seen == [("before", [war.place.channel_id])]
    assert not [task for task in asyncio.all_tasks() if "on_probe" in task.get_name()]


@pytest.mark.parametrize(
    ("command", "options", "told"),
    [("map", {}, "I am being stopped"), ("war order", {"text": "corps 4 E5 E4"}, "That is done and stored")],
)
@pytest.mark.sampled
async def test_a_reply_that_is_not_ready_is_not_left_hanging(venue, monkeypatch, command, options, told):
    war, waiting = await venue.war(), asyncio.Event()

    async def never(*_):
        waiting.set()
        await asyncio.Event().wait()

    monkeypatch.setattr(venue.bot.services.queries, "player_view", never)
    exchange = await war.send("rusviet", command, **options)
    await waiting.wait()
    await venue.bot.close()
    assert told in exchange.text


async def test_a_picture_that_is_left_for_later_while_closing_is_given_up(venue, monkeypatch):
    war, asked, drawing = await venue.war(), asyncio.Event(), []

    async def never(*_, **__):
        drawing.append(asyncio.current_task())
        await asyncio.Event().wait()

    monkeypatch.setattr(RenderQueue, "is_behind", property(lambda _: asked.set() or True))
    monkeypatch.setattr(venue.bot.render_queue, "draw_now", never)
    venue.fail(war.posting, delay=0.5)
    await war.play(*ATTACK)
    await asked.wait()
    assert not drawing
    await venue.bot.close()
    assert [task.cancelled() for task in drawing] == [True]
