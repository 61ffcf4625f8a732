"""Keep the stand-in's servers, channels and messages, and which of them are closed to the bot."""

import itertools
import math
import time
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import discord

from bot.chat.connection.permissions import NEEDED

Json: TypeAlias = dict[str, Any]
Files: TypeAlias = dict[str, int]  # the size of each, by its name

BOT_ID = 42
TOKEN = "the.loopback.token"
_IDS = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()))


def new_id() -> int:
    return next(_IDS)


class RefusedError(Exception):
    """An HTTP status, with Discord's error code."""

    def __init__(self, status: int, code: int = 0, retry_after: float = 0.3) -> None:
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass
class Message:
    """A message. `at` is when it arrived, and `text_at` and `files_at` when each of those was last sent."""

    id: int
    body: Json
    files: Files
    at: float = field(default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.text_at = self.files_at = self.at

    @property
    def text(self) -> str:
        return str(self.body.get("content") or "")

    @property
    def pings(self) -> set[int]:
        allowed = (self.body.get("allowed_mentions") or {}).get("users", ())
        return {int(user) for user in allowed if f"<@{user}>" in self.text}

    @property
    def silent(self) -> bool:
        return discord.MessageFlags._from_value(self.body.get("flags", 0)).suppress_notifications

    def button(self, label: str) -> str:
        parts = (part for row in self.body.get("components", ()) for part in row["components"])
        return next(str(part["custom_id"]) for part in parts if part.get("label") == label)


@dataclass
class Channel:
    """A text channel, a thread, or with no server a direct conversation. `denied` are names of permissions."""

    id: int
    guild_id: int | None
    thread: bool = False
    denied: set[str] = field(default_factory=set)
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    private: bool = False
    members: set[int] = field(default_factory=set)  # of a thread; a private one is closed to the bot unless it is here
    messages: dict[int, Message] = field(default_factory=dict)
    nonce_seconds: float = math.inf  # so that no result depends on this machine's speed
    repeats: int = 0  # posts that came again, and were known by their nonce
    _nonces: dict[str, Message] = field(default_factory=dict)

    @property
    def permissions(self) -> int:
        return NEEDED.value & ~discord.Permissions(**dict.fromkeys(self.denied, True)).value

    @property
    def hidden(self) -> bool:
        return self.private and BOT_ID not in self.members

    def post(self, body: Json, files: Files) -> Message:
        self._check(files)
        if ("send_messages_in_threads" if self.thread else "send_messages") in self.denied:
            raise RefusedError(403, 50013 if self.guild_id else 50007)
        first = self._nonces.get(body.get("nonce", "")) if body.get("enforce_nonce") else None
        if first and time.monotonic() - first.at < self.nonce_seconds:
            self.repeats += 1
            return first
        self.archived = False
        message = Message(new_id(), body, files)
        self.messages[message.id] = self._nonces[body.get("nonce", "")] = message
        return message

    def edit(self, message_id: int, body: Json, files: Files) -> Message:
        self._check(files)
        if self.archived:
            raise RefusedError(400, 50083)
        if (message := self.messages.get(message_id)) is None:
            raise RefusedError(404, 10008)
        now = time.monotonic()
        if "content" in body and not set(body["content"].splitlines()) < set(message.text.splitlines()):
            message.text_at = now  # an edit that only takes lines away says nothing new
        message.files_at = now if files else message.files_at
        message.body, message.files = message.body | body, files if files or "attachments" in body else message.files
        return message

    def fetch(self, message_id: int) -> Message:
        self.check_access()
        if "read_message_history" in self.denied:
            raise RefusedError(403, 50001)
        if (message := self.messages.get(message_id)) is None:
            raise RefusedError(404, 10008)
        return message

    def history(self) -> list[Message]:
        """List the last hundred messages, newest first."""
        self.check_access()
        return [] if "read_message_history" in self.denied else list(reversed(self.messages.values()))[:100]

    def set_archived(self, archived: bool) -> None:
        self._check({})
        self.archived = archived

    def add_member(self, user_id: int) -> None:
        self._check({})
        if self.archived:
            raise RefusedError(400, 50083)
        self.members.add(user_id)

    def check_access(self) -> None:
        if self.deleted:
            raise RefusedError(404, 10003)
        if "view_channel" in self.denied or self.hidden:
            raise RefusedError(403, 50001)

    def _check(self, files: Files) -> None:
        self.check_access()
        if self.locked:
            raise RefusedError(403, 160005)
        if files and "attach_files" in self.denied:
            raise RefusedError(403, 50013)


@dataclass
class World:
    """All channels, and the servers that the bot is in."""

    guilds: set[int] = field(default_factory=set)
    channels: dict[int, Channel] = field(default_factory=dict)

    def add_channel(self, channel_id: int, guild_id: int | None, *, thread: bool = False) -> Channel:
        self.guilds |= {guild_id} if guild_id else set()
        return self.channels.setdefault(channel_id, Channel(channel_id, guild_id, thread))

    def channel(self, channel_id: int) -> Channel:
        if (channel := self.channels.get(channel_id)) is None:
            raise RefusedError(404, 10003)
        if channel.guild_id and channel.guild_id not in self.guilds:
            raise RefusedError(403, 50001)
        return channel
