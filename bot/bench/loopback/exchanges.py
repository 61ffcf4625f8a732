"""Track one interaction, from the moment that it is sent to the bot's last answer."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.bench.loopback.world import Channel, Files, Json, Message, RefusedError, new_id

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
