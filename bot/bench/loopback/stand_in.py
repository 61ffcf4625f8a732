"""Serve the stand-in's REST routes, and send the bot interactions."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from aiohttp import BodyPartReader, web

from bot.bench.loopback import HOST, payloads
from bot.bench.loopback.faults import Faults, Request
from bot.bench.loopback.gateway import Gateway
from bot.bench.loopback.world import BOT_ID, Channel, Files, Json, Message, RefusedError, World, new_id

# Track one interaction, from the moment that it is sent to the bot's last answer.

ACKNOWLEDGE_SECONDS = 3.0
_DEFERRALS = (5, 6)


@dataclass
class Exchange:
    """An interaction and its answers. `answered` is set by the first answer that says something."""

    channel: Channel
    patience: float
    id: int = field(default_factory=new_id)
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None
    answers: list[Message] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return "\n".join(answer.text for answer in self.answers)

    async def reply(self, seconds: float = 60) -> str:
        await asyncio.wait_for(self.answered.wait(), seconds)
        return self.text

    def acknowledge(self, body: Json, files: Files) -> None:
        if self.acknowledged_at is not None:
            raise RefusedError(400, 40060)
        if time.monotonic() - self.sent_at > self.patience:
            raise RefusedError(404, 10062)
        self.acknowledged_at = time.monotonic()
        if body["type"] not in _DEFERRALS:
            self.say(body.get("data", {}), files)

    def say(self, body: Json, files: Files) -> Message:
        if self.acknowledged_at is None:
            raise RefusedError(404, 10015)
        self.answers.append(Message(new_id(), body, files))
        self.answered.set()
        return self.answers[-1]


_COMMAND, _COMPONENT = 2, 3


class StandIn:
    """A fake Discord. `patience` is the time in which an interaction must be acknowledged."""

    def __init__(self) -> None:
        self.port, self.patience = 0, ACKNOWLEDGE_SECONDS
        self.world, self.faults = World(), Faults()
        self.gateway = Gateway(self.world)
        self._exchanges: dict[str, Exchange] = {}  # by token
        self._events: dict[int, Json] = {}  # by interaction id
        self._commands: list[Json] = []

    async def command(self, channel: Channel, user_id: int, name: str, **options: str | int | bool) -> Exchange:
        return await self._interact(_COMMAND, channel, user_id, payloads.command(name, options), {})

    async def tap(self, channel: Channel, user_id: int, message: Message, label: str) -> Exchange:
        data = {"custom_id": message.button(label), "component_type": 2}
        source = {"message": payloads.message(message, channel.id)}
        return await self._interact(_COMPONENT, channel, user_id, data, source)

    async def resend(self, first: Exchange) -> Exchange:
        """Deliver an interaction again with the same id, and take an answer to it as if it were new."""
        exchange = Exchange(first.channel, self.patience, first.id)
        return await self._dispatch(exchange, self._events[first.id] | {"token": f"token{new_id()}"})

    async def _interact(self, kind: int, channel: Channel, user_id: int, data: Json, more: Json) -> Exchange:
        exchange = Exchange(channel, self.patience)
        return await self._dispatch(exchange, payloads.interaction(exchange.id, kind, channel, user_id, data) | more)

    async def _dispatch(self, exchange: Exchange, event: Json) -> Exchange:
        self._exchanges[event["token"]], self._events[exchange.id] = exchange, event
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        return exchange

    async def serve(self, request: web.Request) -> web.Response:
        try:
            body, files = await _read(request)
        except (ConnectionError, ValueError):
            return web.Response(status=400)  # the bot was killed in the middle of an upload
        noted = Request(request.method, request.path, body, files)
        return await self.faults.handle(noted, request.headers.get("Authorization"), partial(self._carry_out, noted))

    def _carry_out(self, request: Request) -> object:
        top, *rest = request.path.strip("/").split("/")
        routes: dict[str, Callable[[str, list[str], Json, Files], object]] = {
            "channels": self._in_channel,
            "interactions": self._for_interaction,
            "webhooks": self._for_interaction,
        }
        return routes.get(top, self._about_the_bot)(request.method, rest, request.body, request.files)

    def _about_the_bot(self, method: str, path: list[str], body: Any, files: Files) -> object:  # noqa: ANN401
        match method, path:
            case "GET", ["applications", "@me"]:
                return payloads.application()
            case "POST", ["@me", "channels"]:  # a direct conversation has its user's id
                return payloads.channel(self.world.add_channel(int(body["recipient_id"]), None))
            case "GET" | "PUT", [_, "commands"]:
                if method == "PUT":
                    self._commands = [{**one, "id": new_id(), "application_id": BOT_ID} for one in body]
                return self._commands
            case "GET", [who] if who in ("@me", str(BOT_ID)):
                return payloads.user(BOT_ID)
        raise RefusedError(404)

    def _in_channel(self, method: str, path: list[str], body: Json, files: Files) -> object:
        channel = self.world.channel(int(path[0]))
        match method, path[1:]:
            case "POST", ["messages"]:
                return payloads.message(channel.post(body, files), channel.id)
            case "PATCH", ["messages", message_id]:
                return payloads.message(channel.edit(int(message_id), body, files), channel.id)
            case "GET", ["messages", message_id]:
                return payloads.message(channel.fetch(int(message_id)), channel.id)
            case "GET", ["messages"]:
                return [payloads.message(one, channel.id) for one in channel.history()]
            case "GET", []:
                channel.check_access()
                return payloads.channel(channel)
            case "PATCH", []:
                channel.set_archived(body["archived"])
                return payloads.channel(channel)
            case "PUT", ["thread-members", user_id]:
                channel.add_member(int(user_id))
                return None
            case "POST", ["threads"] if "create_public_threads" not in channel.denied:
                return payloads.channel(self.world.add_channel(new_id(), channel.guild_id, thread=True))
        raise RefusedError(403, 50013)

    def _for_interaction(self, method: str, path: list[str], body: Json, files: Files) -> Json:
        if (exchange := self._exchanges.get(path[1])) is None:
            raise RefusedError(401, 50027)
        if path[2:] == ["callback"]:
            exchange.acknowledge(body, files)
            return {"interaction": {"id": str(exchange.id), "type": _COMMAND}}
        return payloads.message(exchange.say({"flags": payloads.EPHEMERAL} | body, files), exchange.channel.id)


async def _read(request: web.Request) -> tuple[Any, Files]:
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or "null"), {}
    body, files = None, Counter[str]()
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        if part.filename is None:
            body = json.loads(await part.read())
        while part.filename and (chunk := await part.read_chunk(2**18)):
            files[part.filename] += len(chunk)
    return body, dict(files)


@asynccontextmanager
async def stand_in() -> AsyncIterator[StandIn]:
    """Serve a stand-in on a free loopback port."""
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
