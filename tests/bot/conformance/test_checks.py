"""Each check that guards the suite can fail."""

import re

import aiohttp
import pytest

from bot.bench.loopback.stand_in import stand_in
from tests.bot.conformance.limits import MOST_BYTES, Request, breaches
from tests.bot.conformance.schema import Description, description


def message(*sizes, **body):
    return Request("POST", "/channels/1/messages", {"content": "a"} | body, sizes)


def row(*parts):
    return {"type": 1, "components": list(parts)}


def button(number=0, **fields):
    return {"type": 2, "style": 1, "label": "a", "custom_id": str(number)} | fields


def menu(*options, **fields):
    return {"type": 3, "custom_id": "a", "options": list(options)} | fields


def entry(number=0, **fields):
    return {"label": "a", "value": str(number)} | fields


def shown(*parts):
    return message(components=[row(*parts)])


def answer(kind, **data):
    return Request("POST", "/interactions/1/token/callback", {"type": kind, "data": data})


def form(title="a", label="a", blanks=1, **fields):
    parts = [{"type": 4, "custom_id": str(number)} | fields for number in range(blanks)]
    labelled = [{"type": 18, "label": label, "component": part} for part in parts]
    return answer(9, title=title, custom_id="a", components=labelled)


def named(name="a", **fields):
    return {"name": name, "description": "a"} | fields


def command(**fields):
    return Request("PUT", "/applications/1/commands", [named(**fields)])


def sized(size):
    """A command with that many characters in all."""
    full = [named(f"{n:02}", choices=[{"name": "a" * 99, "value": "a" * 98}] * 2) for n in range(20)]
    return command(options=full, description="a" * (size - 1 - 20 * 397))


LIMITS = {
    "content": (2000, lambda n: message(content="a" * n)),
    "edited content": (2000, lambda n: Request("PATCH", "/webhooks/1/token/messages/@original", {"content": "a" * n})),
    "answered content": (2000, lambda n: answer(4, content="a" * n)),
    "nonce": (25, lambda n: message(nonce="a" * n)),
    "files": (10, lambda n: message(*[1] * n)),
    "file size": (MOST_BYTES, message),
    "alt text": (1024, lambda n: message(attachments=[{"description": "a" * n}])),
    "mentions": (100, lambda n: message(allowed_mentions={"users": list(range(n))})),
    "embed": (4096, lambda n: message(embeds=[{"description": "a" * n}])),
    "embeds": (6000, lambda n: message(embeds=[{"description": "a" * part} for part in (3000, n - 3000)])),
    "rows": (5, lambda n: message(components=[row(button(one)) for one in range(n)])),
    "buttons": (5, lambda n: shown(*map(button, range(n)))),
    "label": (80, lambda n: shown(button(label="a" * n))),
    "custom_id": (100, lambda n: shown(button("a" * n))),
    "entries": (25, lambda n: shown(menu(*map(entry, range(n))))),
    "entry": (100, lambda n: shown(menu(entry("a" * n)))),
    "placeholder": (150, lambda n: shown(menu(entry(), placeholder="a" * n))),
    "suggestions": (25, lambda n: answer(8, choices=[{"name": "a", "value": 1}] * n)),
    "suggestion": (100, lambda n: answer(8, choices=[{"name": "a", "value": "a" * n}])),
    "form title": (45, lambda n: form(title="a" * n)),
    "form label": (45, lambda n: form(label="a" * n)),
    "blanks": (5, lambda n: form(blanks=n)),
    "filled blank": (4000, lambda n: form(value="a" * n)),
    "thread name": (100, lambda n: Request("POST", "/channels/1/threads", {"name": "a" * n})),
    "command name": (32, lambda n: command(name="a" * n)),
    "description": (100, lambda n: command(options=[named(description="a" * n)])),
    "options": (25, lambda n: command(options=[named(str(one)) for one in range(n)])),
    "command size": (8000, sized),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_may_be_reached_but_not_passed(name):
    most, request = LIMITS[name]
    assert (list(breaches(request(most))), len(list(breaches(request(most + 1))))) == ([], 1)


@pytest.mark.parametrize(
    "sent",
    [
        message(content=" "),
        shown(),
        shown(button(), button()),
        shown(button(label="")),
        shown(menu()),
        shown(menu(entry(), entry())),
        shown(menu(entry()), button()),
        command(name="Loud"),
        command(options=[named("a"), named("b", required=True)]),
    ],
)
def test_a_malformed_request_is_found(sent):
    assert len(list(breaches(sent))) == 1


def test_a_description_is_applied_by_route():
    schema = {"properties": {"channel_id": {"type": "string"}, "content": {"$ref": "#/components/short"}}}
    post = {"requestBody": {"content": {"application/json": {"schema": schema}}}}
    small = Description(
        {"components": {"short": {"maxLength": 1}}, "paths": {"/channels/{id}/messages": {"post": post}}}
    )
    assert small.breaches(message(channel_id=1)) == []
    assert small.breaches(message(content="aa")) == ["$.content: 'aa' is too long"]
    assert small.breaches(command()) == ["Discord has no such route"]


def test_discords_own_description_finds_what_the_limits_do_not(pytestconfig):
    path = pytestconfig.getoption("--discord-api") or pytest.skip("needs --discord-api")
    assert description(path).breaches(shown(button())) == []
    assert description(path).breaches(shown(button(style=99)))


async def test_the_loopback_stand_in_is_watched_too(watch):
    async with stand_in() as discord, aiohttp.ClientSession() as session:
        await session.post(f"http://127.0.0.1:{discord.port}/channels/1/messages", json={"nonce": "a" * 26})
    assert any("26 characters in nonce" in complaint for complaint in watch.complaints())


FAULTY = """
import asyncio, io, logging, discord, pytest, simcord
from tests.bot.conftest import logged_errors, watch

async def serve(handle):
    bot = discord.Client(intents=discord.Intents(guilds=True))
    bot.tree = discord.app_commands.CommandTree(bot)
    @bot.tree.command(description="a")
    async def go(interaction):
        await handle(interaction.response)
    async with simcord.run(bot, strict_sync=False) as env:
        guild = env.create_guild()
        await guild.add_member(env.create_user("a")).slash(guild.create_text_channel("a"), "go")

async def test_sound(): await serve(lambda to: to.send_message("a"))
async def test_silent(): await serve(lambda to: asyncio.sleep(0))
async def test_thinking(): await serve(lambda to: to.defer())
async def test_large(): await serve(lambda to: to.send_message(file=discord.File(io.BytesIO(bytes(11 << 20)))))
def test_logged(): logging.getLogger("bot").error("a fault")
"""


def test_the_fixtures_fail_a_test_that_asserts_nothing_itself(tmp_path, pytestconfig, capsys, watch, logged_errors):
    (tmp_path / "test_faulty.py").write_text(FAULTY)
    plugins = ["--disable-plugin-autoload", "-pasyncio", "-ptests.conftest", "-pno:unraisableexception"]
    options = ["-c", str(pytestconfig.inipath), f"--rootdir={tmp_path}", "-vv", "--tb=no", "--assert=plain"]
    options += ["-oaddopts=--import-mode=importlib"]  # in this process, and not spread over others
    assert pytest.main([*plugins, *options, str(tmp_path)]) == pytest.ExitCode.TESTS_FAILED
    errors = re.findall(r"^ERROR .*::test_(\w+) (.*)", capsys.readouterr().out, re.MULTILINE)
    words = {"silent": "never answered", "thinking": "left thinking", "large": "bytes in a file", "logged": "a fault"}
    assert [name for name, told in errors if words[name] in told] == list(words)
    watch.complaints()  # this test's own fixtures have seen the same
    logged_errors.clear()
