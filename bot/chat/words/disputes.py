"""The words for an open dispute, in the status and on the panel."""

from bot.chat.words.audit import actor
from bot.chat.words.text import plain
from bot.games.types import Dispute
from rules.core.phrases import count, shorten

UNPINGABLE = (
    "⚠️ The moderators' role cannot be pinged, so a dispute calls the server's owner instead. "
    "To change that, turn on “Allow anyone to @mention this role” in the role's settings."
)


def headline(dispute: Dispute | None) -> list[str]:
    if dispute is None:
        return []
    return [f"🚩 **Dispute {dispute.number} is open,** with {count(len(dispute.complaints), 'complaint')}."]


def in_full(dispute: Dispute | None) -> list[str]:
    if dispute is None:
        return []
    complaints = [f"- {actor(one)}: {plain(shorten(one.entry.reason, 120))}" for one in dispute.complaints]
    return [*headline(dispute), *complaints, "-# `/game dispute` adds to it. A moderator closes it with `/gm resolve`."]
