"""The demo's server, through the requests that its page makes."""

import base64
import re
import time
from pathlib import Path

import aiohttp
import pytest

from bot.cli.demo import demo_page
from bot.cli.demo.markup import to_html
from bot.cli.simulate.halves import Halves


class Page:
    def __init__(self, session, url):
        self.session, self.url = session, url

    async def get(self, path, **where):
        async with self.session.get(self.url + path, params=where) as response:
            return await response.json() if response.content_type == "application/json" else await response.text()

    async def post(self, path, body, **where):
        async with self.session.post(self.url + path, params=where, json=body) as response:
            return await response.json() if response.ok else await response.text()

    async def newest(self, **where):
        return (await self.get("feed", **where))["messages"][-1]


@pytest.fixture
def faked(fakes, scenes, monkeypatch):
    fakes.clock.now = int(time.time())
    fakes.play_passively()
    monkeypatch.setattr("bot.cli.demo.wire", lambda settings, **_: fakes.bot(settings))


def players(scene):
    return sorted(scene.names[faction] for faction in scene.public.turn_order)


async def test_halves_begins_a_solo_game_and_no_real_database_is_touched(faked, scenes, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLOUT_DATABASE", str(tmp_path / "real.db"))
    async with demo_page(0, Halves.BOTH) as url, aiohttp.ClientSession() as session:
        assert (await Page(session, url).newest())["author"] == "All Out War"
    assert players(scenes[-1]) == ["Easy computer", "You"]
    assert scenes[-1].public.factions["rusviet"].objectives_held == 2
    assert not list(tmp_path.iterdir())


async def test_only_the_page_is_answered_and_bad_requests_are_explained(faked):
    async with demo_page(0) as url, aiohttp.ClientSession() as session:
        page = Page(session, url)
        root = re.fullmatch(r"(http://127\.0\.0\.1:\d+/)[\w-]{22}/", url)[1]
        for address, headers, status in [
            (url, {}, 200),
            (url + "main.js", {"Origin": root[:-1]}, 200),
            (root, {}, 404),
            (root + "wrong/feed", {}, 404),
            (url + "site.py", {}, 404),
            (url + "feed", {"Host": "elsewhere.invalid"}, 403),
            (url + "feed", {"Origin": "http://elsewhere.invalid"}, 403),
        ]:
            async with session.get(address, headers=headers) as response:
                assert response.status == status, (address, headers)
        assert await page.get("feed", viewer=7) == "There is no such player."
        assert await page.get("feed", place=1) == "You cannot see that channel."
        assert (await page.post("begin", {"halves": "all"})).startswith("halves: Input should be")
        assert await page.post("tap", {"message": 1, "custom_id": "x"}) == "That message is not here any more."
        assert await page.post("submit", {"values": {}}) == "No form is open."
        assert await page.post("command", {"name": "dance"}) == "There is no command /dance here."
        many = {"name": "game solo", "options": {"opponents": "many"}}
        assert await page.post("command", many) == '"many" is not a value for opponents.'


async def test_two_people_play_in_a_thread_and_each_sees_only_their_own_panel(faked, scenes):
    async with demo_page(0) as url, aiohttp.ClientSession() as session:
        page = Page(session, url)
        thread = (await page.post("begin", {"halves": "war", "two_people": True}))["place"]
        assert players(scenes[-1]) == ["Second player", "You"]
        feed = await page.get("feed", viewer=1)
        assert (feed["place"], [place["thread"] for place in feed["places"]]) == (thread, [False, True])
        assert await page.get("feed", viewer=1, known=feed["version"]) == {"working": False}

        post = next(one for one in reversed(feed["messages"]) if one["files"])
        assert await page.get(f"files/{post['id']}/{post['files'][0]['id']}/map.jpg") == "a map"

        post = feed["messages"][-1]
        await page.post("tap", {"message": post["id"], "custom_id": post["rows"][0][0]["custom_id"]}, viewer=1)
        panel = await page.newest(viewer=1)
        assert panel["private"]
        assert (await page.newest(viewer=0))["id"] == post["id"]
        tap = {"message": panel["id"], "custom_id": panel["rows"][0][0]["custom_id"]}
        assert await page.post("tap", tap, viewer=0) == "That message is not here any more."


async def test_a_command_takes_suggestions_choices_and_a_file(faked):
    async with demo_page(0) as url, aiohttp.ClientSession() as session:
        page = Page(session, url)
        paces = await page.post("suggest", {"name": "game new", "focused": "pace"})
        file = {"name": "war.toml", "data": base64.b64encode(Path("bot/cli/demo.toml").read_bytes()).decode()}  # noqa: ASYNC240
        options = {"title": "<b>Ours", "pace": paces[0]["value"], "here": "false", "file": file}
        assert await page.post("command", {"name": "game new", "options": options}) == {"form": None}
        lobby = await page.get("feed")
        assert "Ours" in lobby["places"][-1]["name"]
        assert "&lt;b&gt;Ours" in lobby["messages"][-1]["html"]
        assert "file" in lobby["messages"][-1]["html"]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** <img src=x>", '<div class="line"><strong>a</strong> &lt;img src=x&gt;</div>'),
        ("- a\nb\n-# c", '<div class="item">a</div><div class="line">b</div><div class="small">c</div>'),
        ("<@1> `<@1>`", '<div class="line"><span class="mention">@&lt;i&gt;</span> <code>&lt;@1&gt;</code></div>'),
        ("<t:5:R>", '<div class="line"><time data-at="5" data-style="R"></time></div>'),
        ("```toml\n<a> **b**\n```", "<pre>&lt;a&gt; **b**</pre>"),
        (r"![a](b) \*c\*", '<div class="line">![a](b) *c*</div>'),
    ],
)
def test_markdown_is_read_as_discord_does_and_html_is_escaped(text, html):
    assert to_html(text, {1: "<i>"}) == html
