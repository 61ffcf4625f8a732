"""Check each request's token and the global rate limit, and inject faults."""

import asyncio
import json
import math
import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web

from bot.bench.loopback.world import TOKEN, Files, RefusedError

REQUESTS_A_SECOND = 50
BANNED = 1015
"""With status 429, the refusal comes from the proxy in front of Discord."""


@dataclass
class Fault:
    """A delay and then an error for requests whose "METHOD /path" the pattern finds. Status 0 is no error."""

    pattern: str
    status: int = 0
    code: int = 0
    times: float = math.inf
    delay: float = 0
    carried_out: bool = False  # the request has its effect, and only the answer is lost
    retry_after: float = 0.3  # for a 429


@dataclass
class Request:
    """A request that the bot made. `status` is 0 until it is answered."""

    method: str
    path: str
    body: Any
    files: Files
    at: float = field(default_factory=time.monotonic)
    status: int = 0

    def matches(self, pattern: str) -> bool:
        return re.search(pattern, f"{self.method} {self.path}") is not None


def answer(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    """Build a JSON response. discord.py reads JSON only from a type with no charset."""
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers, content_type="application/json")


class Faults:
    """Records the requests and applies the active faults. `on_request` is called as each request arrives."""

    def __init__(self) -> None:
        self.active: list[Fault] = []
        self.requests: list[Request] = []
        self.on_request: Callable[[], None] = lambda: None
        self._limited: deque[float] = deque([-math.inf], maxlen=REQUESTS_A_SECOND)

    def matching(self, pattern: str) -> list[Request]:
        return [request for request in self.requests if request.matches(pattern)]

    async def handle(self, request: Request, authorization: str | None, handler: Callable[[], object]) -> web.Response:
        self.requests.append(request)
        self.on_request()
        try:
            response = self._turned_away(request, authorization) or answer(await self._carry_out(request, handler))
        except RefusedError as refused:
            response = _refusal(refused)
        request.status = response.status
        return response

    def _turned_away(self, request: Request, authorization: str | None) -> web.Response | None:
        """Refuse a bad token or too many requests. Answers to interactions are exempt from both."""
        if request.path.startswith(("/interactions/", "/webhooks/")):
            return None
        if authorization != f"Bot {TOKEN}":
            raise RefusedError(401)
        if len(self._limited) == REQUESTS_A_SECOND and request.at - self._limited[0] < 1:
            return _refusal(RefusedError(429), everywhere=True)
        self._limited.append(request.at)
        return None

    async def _carry_out(self, request: Request, handler: Callable[[], object]) -> object:
        fault = next((one for one in self.active if one.times and request.matches(one.pattern)), None)
        if fault is None:
            return handler()
        fault.times -= 1
        result = handler() if fault.carried_out else None
        await asyncio.sleep(fault.delay)
        if fault.status:
            raise RefusedError(fault.status, fault.code, fault.retry_after)
        return result if fault.carried_out else handler()


def _refusal(refused: RefusedError, *, everywhere: bool = False) -> web.Response:
    status, body = refused.status, {"code": refused.code, "message": "Refused by the stand-in"}
    if status == 429:  # without Via, discord.py takes it for a ban
        headers = {"Retry-After": str(math.ceil(refused.retry_after))}
        headers |= {} if refused.code == BANNED else {"Via": "1.1 google"}
        return answer(body | {"retry_after": refused.retry_after, "global": everywhere}, status, headers)
    return answer(body, status)
