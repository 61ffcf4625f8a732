"""What one player sees of the simulation, as the JSON that the page draws."""

import io
import zlib
from typing import Any

from PIL import Image, UnidentifiedImageError
from simcord.backend.models import Message

from bot.cli.demo.markup import to_html
from bot.cli.demo.simulation import Simulation, Visit

Json = dict[str, Any]
_THINKING = 1 << 7  # the flag of a deferred reply


def feed(simulation: Simulation, visit: Visit, count: int, known: str) -> Json:
    """Describe the newest `count` messages and the places. If they are `known`, say only whether the bot is busy."""
    messages = simulation.messages(visit)
    places = [
        {
            "id": str(place.id),
            "name": place.name or "Direct messages",
            "thread": place.is_thread,
            "shared": place.guild is not None,
            "newest": str(max((one.id for one in simulation.messages(Visit(visit.player, place))), default=0)),
        }
        for place in simulation.places(visit.player)
    ]
    shown = [(message, _version(message)) for message in messages[-count:]]
    version = _version(visit.player.id, visit.channel.id, places, [stamp for _, stamp in shown])
    if version == known:
        return {"working": simulation.working}
    names = _names(simulation)
    return {
        "working": simulation.working,
        "version": version,
        "players": [player.name for player in simulation.players],
        "place": str(visit.channel.id),
        "places": places,
        "earlier": len(messages) > count,
        "messages": [{"version": stamp, **_message(simulation, visit, one, names)} for one, stamp in shown],
    }


def _version(*parts: object) -> str:
    return str(zlib.crc32(ascii(parts).encode()))


def _names(simulation: Simulation) -> dict[int, str]:
    backend = simulation.backend
    return (
        {user.id: user.name for user in backend.users.values()}
        | {channel.id: channel.name or "" for channel in backend.channels.values()}
        | {role.id: name for name, role in simulation.guild.roles.items()}
    )


def _message(simulation: Simulation, visit: Visit, message: Message, names: dict[int, str]) -> Json:
    text = "-# Thinking…" if message.flags & _THINKING and not message.content else message.content
    if message.system_metadata and (thread := message.system_metadata.channel_id):
        text = f"-# Started a thread: <#{thread}>"
    return {
        "id": str(message.id),
        "author": names[message.author_id],
        "bot": message.author_id == simulation.backend.bot_user.id,
        "private": message.is_ephemeral,
        "pinged": visit.player.id in message.ping_user_ids,
        "html": to_html(text, names),
        "files": [_file(simulation, one) for one in message.attachments],
        "rows": [row["components"] for row in message.components],
    }


def _file(simulation: Simulation, attachment: Json) -> Json:
    """A picture has its size, so that the page keeps room for it before it is loaded."""
    described = {key: attachment[key] for key in ("id", "filename", "description", "size")}
    try:
        with Image.open(io.BytesIO(simulation.backend.cdn.get(attachment["url"]) or b"")) as picture:
            return described | {"width": picture.width, "height": picture.height}
    except (UnidentifiedImageError, Image.DecompressionBombError):
        return described
