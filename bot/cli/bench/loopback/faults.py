"""What stands between a request and its answer: the token, the global rate limit, and faults made to order."""

import asyncio
import json
import math
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from bot.cli.bench.loopback.world import TOKEN, RefusedError

REQUESTS_A_SECOND = 50


@dataclass
class Fault:
    """For requests whose "METHOD /path" the pattern finds. `delay` comes first; status 0 is no error."""

    pattern: str
    status: int = 0
    code: int = 0
    times: float = math.inf
    delay: float = 0
    carried_out: bool = False  # the request has its effect, and only the answer is lost


@dataclass
class Request:
    """`status` is 0 until it is answered."""

    line: str
    at: float
    status: int = 0


def answer(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    """discord.py reads JSON only from a type with no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


class Faults:
    """`on_request` is called as each request arrives."""

    def __init__(self) -> None:
        self.active: list[Fault] = []
        self.requests: list[Request] = []
        self.on_request: Callable[[], None] = lambda: None
        self._limited: deque[float] = deque([-math.inf], maxlen=REQUESTS_A_SECOND)

    def matching(self, pattern: str) -> list[Request]:
        return [request for request in self.requests if re.search(pattern, request.line)]

    async def handle(self, request: web.Request, handler: Callable[[], Awaitable[object]]) -> web.Response:
        self.requests.append(noted := Request(f"{request.method} {request.path}", time.monotonic()))
        self.on_request()
        try:
            response = self._too_many(request, noted.at) or answer(await self._carry_out(noted.line, handler))
        except RefusedError as refused:
            response = _refusal(refused.status, refused.code)
        except ConnectionError:
            response = _refusal(400, 0)  # the bot was killed in the middle of an upload
        noted.status = response.status
        return response

    def _too_many(self, request: web.Request, now: float) -> web.Response | None:
        """Answers to interactions need no token, and do not count."""
        if request.path.startswith(("/interactions/", "/webhooks/")):
            return None
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise RefusedError(401)
        if len(self._limited) == REQUESTS_A_SECOND and now - self._limited[0] < 1:
            return _refusal(429, 0, everywhere=True)
        self._limited.append(now)
        return None

    async def _carry_out(self, line: str, handler: Callable[[], Awaitable[object]]) -> object:
        fault = next((one for one in self.active if one.times and re.search(one.pattern, line)), None)
        if fault is None:
            return await handler()
        fault.times -= 1
        result = await handler() if fault.carried_out else None
        await asyncio.sleep(fault.delay)
        if fault.status:
            raise RefusedError(fault.status, fault.code)
        return result if fault.carried_out else await handler()


def _refusal(status: int, code: int, *, everywhere: bool = False) -> web.Response:
    body = {"code": code, "message": "Refused by the stand-in"}
    if status == 429:  # without Via, discord.py takes it for a ban
        return answer(body | {"retry_after": 0.3, "global": everywhere}, status, {"Via": "1.1 google"})
    return answer(body, status)
