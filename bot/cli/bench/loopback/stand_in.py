"""The stand-in itself: its routes, and the people who use the bot through it."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import BodyPartReader, web

from bot.cli.bench.loopback import payloads
from bot.cli.bench.loopback.exchanges import ACKNOWLEDGE_SECONDS, Exchange
from bot.cli.bench.loopback.faults import Faults
from bot.cli.bench.loopback.gateway import Gateway
from bot.cli.bench.loopback.launch import HOST
from bot.cli.bench.loopback.world import BOT_ID, Channel, Json, Message, RefusedError, World, new_id

_COMMAND, _COMPONENT = 2, 3


class StandIn:
    """`patience` is the time in which an interaction must be acknowledged."""

    def __init__(self) -> None:
        self.port, self.patience = 0, ACKNOWLEDGE_SECONDS
        self.world, self.faults = World(), Faults()
        self.gateway = Gateway(self.world)
        self._exchanges: dict[str, Exchange] = {}  # by token
        self._commands: list[Json] = []

    async def command(self, channel: Channel, user_id: int, name: str, **options: str | int | bool) -> Exchange:
        return await self._interact(_COMMAND, channel, user_id, payloads.command(name, options), {})

    async def tap(self, channel: Channel, user_id: int, message: Message, label: str) -> Exchange:
        data = {"custom_id": message.button(label), "component_type": 2}
        source = {"message": payloads.message(message, channel.id)}
        return await self._interact(_COMPONENT, channel, user_id, data, source)

    async def _interact(self, kind: int, channel: Channel, user_id: int, data: Json, more: Json) -> Exchange:
        exchange = Exchange(channel, self.patience)
        event = payloads.interaction(exchange.id, kind, channel, user_id, data) | more
        self._exchanges[event["token"]] = exchange
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        return exchange

    async def serve(self, request: web.Request) -> web.Response:
        return await self.faults.handle(request, partial(self._carry_out, request))

    async def _carry_out(self, request: web.Request) -> object:
        body, files = await _read(request)
        top, *rest = request.path.strip("/").split("/")
        routes: dict[str, Callable[[str, list[str], Json, list[str]], object]] = {
            "channels": self._in_channel,
            "interactions": self._for_interaction,
            "webhooks": self._for_interaction,
        }
        return routes.get(top, self._about_the_bot)(request.method, rest, body, files)

    def _about_the_bot(self, method: str, path: list[str], body: Json, files: list[str]) -> object:
        match method, path:
            case "GET", ["applications", "@me"]:
                return payloads.application()
            case "POST", ["@me", "channels"]:  # a direct conversation has its user's id
                return payloads.channel(self.world.add_channel(int(body["recipient_id"]), None))
            case "GET" | "PUT", [_, "commands"]:
                if method == "PUT":
                    self._commands = [{**one, "id": new_id(), "application_id": BOT_ID} for one in body["all"]]
                return self._commands
            case "GET", [who] if who in ("@me", str(BOT_ID)):
                return payloads.user(BOT_ID)
        raise RefusedError(404)

    def _in_channel(self, method: str, path: list[str], body: Json, files: list[str]) -> Json:
        channel = self.world.channel(int(path[0]))
        match method, path[1:]:
            case "POST", ["messages"]:
                return payloads.message(channel.post(body, files), channel.id)
            case "PATCH", ["messages", message_id]:
                return payloads.message(channel.edit(int(message_id), body, files), channel.id)
            case "POST", ["threads"] if "create_public_threads" not in channel.denied:
                return payloads.channel(self.world.add_channel(new_id(), channel.guild_id, thread=True))
        raise RefusedError(403, 50013)

    def _for_interaction(self, method: str, path: list[str], body: Json, files: list[str]) -> Json:
        if (exchange := self._exchanges.get(path[1])) is None:
            raise RefusedError(401, 50027)
        if path[2:] == ["callback"]:
            exchange.acknowledge(body, files)
            return {"interaction": {"id": str(exchange.id), "type": _COMMAND}}
        return payloads.message(exchange.say({"flags": payloads.EPHEMERAL} | body, files), exchange.channel.id)


async def _read(request: web.Request) -> tuple[Json, list[str]]:
    """The JSON, with a list put under "all", and the names of the files."""
    if not request.content_type.startswith("multipart/"):
        sent = json.loads(await request.read() or "{}")
        return {"all": sent} if isinstance(sent, list) else sent, []
    body, files = {}, []
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        if part.filename:
            files.append(part.filename)
            while await part.read_chunk(2**18):
                pass
        else:
            body = json.loads(await part.read())
    return body, files


@asynccontextmanager
async def stand_in() -> AsyncIterator[StandIn]:
    """Serving on a free port."""
    discord, app = StandIn(), web.Application(client_max_size=2**24)
    app.router.add_get("/gateway", discord.gateway.serve)
    app.router.add_route("*", "/{path:.*}", discord.serve)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        discord.port = runner.addresses[0][1]
        discord.gateway.url = f"ws://{HOST}:{discord.port}/gateway"
        yield discord
    finally:
        await runner.cleanup()
