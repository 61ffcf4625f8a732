"""Set up a log that holds no token and no game's secret, since a host may be a player or paste it in public."""

import logging
import re
import traceback
from types import TracebackType

import aiohttp
import discord

from bot.store.faults import CORRUPT, is_corrupt

_TOKENS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
_TASK_RESULT = re.compile(r"(exception=\w+)\(.*")  # asyncio's own words for a task that failed
_FRAME = re.compile(r'^  File ".+", line \d+, in \S+\n', re.MULTILINE)
_SAFE_ERRORS = (
    OSError,
    aiohttp.ClientError,
    discord.HTTPException,
    discord.ConnectionClosed,
)
_SAFE_MODULES = ("sqlite3", "bot.store.")


def start_logging(level: str, token: str = "") -> None:
    """Log the bot at this level, and libraries at warnings only: their debug lines would show bids and hands."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(level)


class RedactingFormatter(logging.Formatter):
    """Removes tokens, and the text of any error that could quote a hand or a bid. Tracebacks are kept."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have put the whole text there
        text = _TOKENS.sub(r"\1[token]", _TASK_RESULT.sub(r"\1", super().format(record)))
        return text.replace(self._token, "[token]") if self._token else text

    def formatException(  # noqa: N802
        self, ei: tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]
    ) -> str:
        if is_corrupt(ei[1]):
            return CORRUPT  # where it was met does not matter
        return "\nwhich led to\n".join(map(_format_error, _causes(ei[1], set())))


def _causes(error: BaseException | None, seen: set[int]) -> list[BaseException]:
    """List an error and all that led to it, the earliest first."""
    if error is None or id(error) in seen:
        return []
    seen.add(id(error))
    context = None if error.__suppress_context__ else error.__context__
    before = [error.__cause__ or context, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())]
    return [*(cause for one in before for cause in _causes(one, seen)), error]


def _format_error(error: BaseException) -> str:
    is_safe = isinstance(error, _SAFE_ERRORS) or type(error).__module__.startswith(_SAFE_MODULES)
    text = str(error) if is_safe or not str(error) else "(its text is left out, since it may hold a secret)"
    in_a_worker = type(error).__name__ == "_RemoteTraceback"  # its text is the worker's whole traceback
    frames = "".join(_FRAME.findall(str(error)) if in_a_worker else traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {text}"
