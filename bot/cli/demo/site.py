"""Serve the page on loopback, to a browser that has its address and to no other site."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.cli.demo.api import Api
from bot.cli.demo.simulation import DemoError, Simulation

_HOST = "127.0.0.1"
_PAGE = Path(__file__).with_name("page")
_EMOJI = Path(simcord.__file__).parent / "preview/static/fonts/noto-color-emoji-v2.051.ttf"  # for a machine with none
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MOST_BYTES = 14 * 2**20  # Discord's 10 MiB, in base64
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serving(simulation: Simulation, port: int) -> AsyncIterator[str]:
    """Serve the page, and yield its address, whose path is a secret."""
    prefix = f"/{secrets.token_urlsafe(16)}/"
    app = web.Application(middlewares=[_guard, _explain], client_max_size=_MOST_BYTES)
    app.add_routes(Api(simulation).routes(prefix))
    app.router.add_get(prefix + "emoji.ttf", _emoji_font)
    app.router.add_get(prefix + r"{name:([a-z]+\.[a-z]+)?}", _page_file)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.TCPSite(runner, _HOST, port).start()
        yield f"http://{_HOST}:{runner.addresses[0][1]}{prefix}"
    finally:
        await runner.cleanup()


async def _page_file(request: web.Request) -> web.Response:
    file = _PAGE / (request.match_info["name"] or "index.html")
    if file.suffix not in _TYPES or not file.is_file():
        raise web.HTTPNotFound
    return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], charset="utf-8")


async def _emoji_font(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_EMOJI)


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request that another site has caused, also by pointing a name of its own at this machine."""
    own = f"http://{request.host}"
    if request.host.partition(":")[0] not in (_HOST, "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer a request that cannot be met with one sentence, which the page shows."""
    try:
        return await handler(request)
    except (DemoError, simcord.SetupError, simcord.BackendError) as error:
        return web.Response(status=400, text=str(error))
    except ValidationError as error:
        first = error.errors()[0]
        return web.Response(status=400, text=f"{' '.join(map(str, first['loc'])) or 'The request'}: {first['msg']}.")
    except web.HTTPRequestEntityTooLarge:
        return web.Response(status=413, text="That file is too large: Discord takes 10 MB.")
    except web.HTTPNotFound:
        return web.Response(status=404, text="Open the whole address that `allout demo` printed. It is new each time.")
