"""The answer to /log: what has happened, turn by turn, in two messages at most."""

from bot.chat.war.posts import turn_by_turn
from bot.chat.war.words.events import whispered
from bot.games.types import Recap, TakenBack
from rules.core.phrases import count
from rules.war.events import Event, Whisper

_MOST_CHARACTERS = 3000


def log_reply(recap: Recap) -> list[str]:
    """The oldest turns give way if there is too much to tell."""
    happened: list[Event | str] = []
    whispers: list[Whisper] = []
    for item in recap.items:
        if isinstance(item, TakenBack):
            happened.append(_undo_line(item))
        else:
            happened += item.events
            whispers += item.whispers
    lines, cut = "\n".join(turn_by_turn(happened)).splitlines(), recap.cut
    if not lines:
        return ["Nothing has happened since."]
    while sum(len(line) + 1 for line in lines) > _MOST_CHARACTERS:
        next_turn = lines.index("") + 1 if "" in lines[:-1] else 1
        lines, cut = lines[next_turn:], True
    return [*["-# Earlier turns are in the channel's posts."] * cut, *lines, "", *whispered(whispers)]


def _undo_line(undo: TakenBack) -> str:
    if undo.by_moderator or not undo.orders:
        gone = f", and took back {count(len(undo.orders), 'order')}" if undo.orders else ""
        return f"↩️ A moderator rewound the war{gone}." if undo.by_moderator else "↩️ An order was taken back."
    (faction, notation), *later = undo.orders
    since = f" and the {count(len(later), 'order')} since" if later else ""
    return f'↩️ {faction.label} took back "{notation}"{since}.'
