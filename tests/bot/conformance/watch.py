"""Watching all that the bot sends to SimCord or to the loopback stand-in, whichever driver or test has set it up."""

import io

from simcord.http import router

from bot.bench.loopback import stand_in
from tests.bot.conformance import limits
from tests.bot.conformance.limits import Request

_THINKING = 5


class Watch:
    def __init__(self, monkeypatch, description=None):
        self.requests = []
        self._checks = [limits.breaches, *([description.breaches] if description else [])]
        self._backends, self._answered = {}, set()
        self._dispatch = router.dispatch
        self._read = stand_in._read
        monkeypatch.setattr(router, "dispatch", self._watched)
        monkeypatch.setattr(stand_in, "_read", self._overheard)

    async def _overheard(self, request):
        """A killed bot may leave an interaction unanswered."""
        body, files = await self._read(request)
        self.requests.append(Request(request.method, request.path, body, tuple(files.values())))
        return body, files

    def _watched(self, backend, method, path, **parts):
        body, sizes = parts.get("json"), tuple(map(_size, parts.get("files") or ()))
        self._backends[id(backend)] = backend
        self.requests.append(Request(method, path, body, sizes))
        is_answer = path.startswith(("/interactions/", "/webhooks/")) and method != "GET"
        tokens = {path.split("/")[3]} if is_answer else set()
        self._answered |= tokens  # an answer that the test makes Discord refuse was still given
        result = self._dispatch(backend, method, path, **parts)
        if path.endswith("/callback") and body["type"] == _THINKING:
            self._answered -= tokens
        return result

    def complaints(self):
        """What has gone wrong since this was last asked."""
        found = [
            f"{request.method} {request.path}: {breach}"
            for request in self.requests
            for check in self._checks
            for breach in check(request)
        ]
        self.requests.clear()
        for interaction in (one for backend in self._backends.values() for one in backend.interactions.values()):
            if interaction.token not in self._answered:
                self._answered.add(interaction.token)
                how = "was left thinking" if interaction.responded else "was never answered"
                found.append(f"{interaction.command_name or 'A tap'} {how}")
        return found


def _size(file):
    at = file.fp.tell()
    size = file.fp.seek(0, io.SEEK_END)
    file.fp.seek(at)
    return size
