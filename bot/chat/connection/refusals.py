"""Classify failed requests to Discord by what should be done about them."""

import re

import aiohttp
import discord

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, ConnectionError, TimeoutError)
"""All that a request can raise."""


_PASSING = (40004, 40333, 160006)  # sending is disabled for now, Cloudflare blocks the request, too many threads
_THREAD_SHUT = (50083, 160005)  # archived for good, or locked
_CLOSED = (10003, 10004, 50001, 50013)  # the channel or the server is gone, no access, a missing permission
_AUTOMOD = (200000, 200001)
_TOO_MANY_EDITS = 30046


def is_outage(error: BaseException) -> bool:
    """Tell whether the fault is Discord's or the network's, and not the request's."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, TROUBLE)


def retry_after(error: BaseException) -> float:
    """Return the seconds for which Discord, or the proxy in front of it, asks to be left alone, or 0."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    header = error.response.headers.get("Retry-After", "") if isinstance(error, discord.HTTPException) else ""
    return float(header) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", header) else 0


def is_closed(error: BaseException) -> bool:
    """Tell whether the channel stays closed to the bot until somebody changes it, so that retries are useless."""
    return isinstance(error, discord.HTTPException) and error.code in _CLOSED


def is_for_now(error: discord.HTTPException) -> bool:
    """Tell whether an edit that was refused might be taken later."""
    return error.status not in (400, 403, 404) or error.code in (*_PASSING, *_THREAD_SHUT, _TOO_MANY_EDITS)


def is_bad_message(error: discord.HTTPException) -> bool:
    """Tell whether this message will never be taken: it is malformed, empty or too large, or AutoMod blocks it."""
    if error.code in (*_PASSING, *_THREAD_SHUT, *_CLOSED):
        return False
    return error.code in _AUTOMOD or error.status in (400, 413)


def is_picture_refused(error: discord.HTTPException) -> bool:
    """Tell whether the same words might go through without their picture."""
    return error.status == 403 or is_bad_message(error)


def seconds_to_wait(error: BaseException) -> float:
    """Return the pause that a rate limit asks for, or 0."""
    return 0 if isinstance(error, discord.HTTPException) and error.status != 429 else retry_after(error)
