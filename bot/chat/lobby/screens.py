"""The screen that asks before a change to a lobby which cannot be taken back."""

from dataclasses import replace

from bot.chat.messages.controls import DANGER, HOME, Control, Route, Screen
from bot.games.types import Ticket, UnconfirmedError


def ask_first(question: str, label: str, route: Route, unconfirmed: UnconfirmedError) -> Screen:
    """Offer to repeat the request. The ticket's `step` is the lobby's revision, so only what was shown is confirmed."""
    confirm = Control(label, replace(route, ticket=Ticket(step=unconfirmed.revision)), DANGER)
    blocks = [f"**{question}**", *(f"- {line}" for line in unconfirmed.consequences)]
    return Screen(blocks, [[confirm, Control("Change nothing", HOME)]])
