"""Serve the stand-in's gateway: one session, which can be dropped and resumed."""

import asyncio
import time
from collections import defaultdict, deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.bench.loopback import payloads
from bot.bench.loopback.world import BOT_ID, TOKEN, Json, World, new_id

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    """Sends events to the bot, and replays those that it missed when it resumes the session."""

    def __init__(self, world: World) -> None:
        self.url = ""
        self.accepting = True
        self.connected = asyncio.Event()
        self.identified_at: list[float] = []
        self.resumes = 0
        self._world = world
        self._socket: web.WebSocketResponse | None = None
        self._session = ""
        self._sequence = 0
        self._recent: deque[Json] = deque(maxlen=1000)

    async def dispatch(self, name: str, data: Json) -> None:
        self._sequence += 1
        self._recent.append(event := {"op": _DISPATCH, "t": name, "s": self._sequence, "d": data})
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_json(event)

    async def drop(self, code: int = 4000, *, resumable: bool = True) -> None:
        socket, self._socket = self._socket, None
        self._session = self._session if resumable else ""
        self.connected.clear()
        if socket is not None:
            await socket.close(code=code)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if not self.accepting:
            return web.Response(status=503)
        socket = web.WebSocketResponse(timeout=1)
        try:
            with suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self._hear(socket, frame.json())
        finally:
            if self._socket is socket:
                self._socket = None
                self.connected.clear()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif frame["op"] in (_IDENTIFY, _RESUME) and frame["d"]["token"] != TOKEN:
            await socket.close(code=4004)
        elif frame["op"] == _IDENTIFY:
            await self._identify(socket)
        elif frame["op"] == _RESUME and frame["d"]["session_id"] == self._session:
            await self._resume(socket, frame["d"]["seq"])
        elif frame["op"] == _RESUME:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})

    async def _identify(self, socket: web.WebSocketResponse) -> None:
        self._socket, self._session, self._sequence = socket, str(new_id()), 0
        self._recent.clear()
        self.identified_at.append(time.monotonic())
        guilds = [{"id": str(one), "unavailable": True} for one in self._world.guilds]
        session = {"session_id": self._session, "resume_gateway_url": self.url}
        await self.dispatch("READY", {"user": payloads.user(BOT_ID), "guilds": guilds, **session})
        channels = defaultdict(list)
        for channel in self._world.channels.values():
            channels[channel.guild_id].append(channel)
        for guild_id in list(self._world.guilds):
            await self.dispatch("GUILD_CREATE", payloads.guild(guild_id, channels[guild_id]) | {"unavailable": False})
        self.connected.set()

    async def _resume(self, socket: web.WebSocketResponse, heard: int) -> None:
        while missed := [event for event in self._recent if event["s"] > heard]:
            await socket.send_json(missed[0])
            heard = missed[0]["s"]
        self._socket = socket
        self.resumes += 1
        await self.dispatch("RESUMED", {})
        self.connected.set()
