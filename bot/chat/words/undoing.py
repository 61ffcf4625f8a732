"""Say what an undo takes back."""

from collections.abc import Sequence

from bot.chat.war.posts import scores, story
from bot.chat.war.words import position
from bot.chat.war.words.prompts import calls, named
from bot.games.types import Kind, PostContext, Undoable
from rules import PublicView
from rules.core.phrases import count
from rules.war import events
from rules.war.events import Event
from rules.war.phrases import round_name

_MOST_LISTED = 15
_SIDE_EFFECTS = (
    "-# Sealed orders given beside it are given anew, the deck is shuffled, and plans and queued orders are dropped."
)


def request_post(letter: PostContext) -> list[str]:
    post = letter.post
    assert post.faction is not None
    asking = f"↩️ {post.faction.label} asks to take back its last order and all since. This would go:"
    return [asking, *would_go(letter.undone), "The request ends with the next order.", named(letter.game, post.calls)]


def undo_post(letter: PostContext, public: PublicView) -> list[str]:
    """What was taken back, and how things stand without it."""
    post, game = letter.post, letter.game
    assert post.faction is not None
    agreed = post.kind is Kind.REWOUND
    return [
        f"### ↩️ {'By consent, ' * agreed}{post.faction.label} took back its last order",
        "This no longer stands:",
        *listed(letter.undone),
        "",
        f"**{round_name(public)}.**{' The deck is shuffled anew.' * agreed}",
        scores(game, public),
        *position.affairs(public),
        "\n".join(["", *calls(game, public, post.calls)]),
    ]


def listed(happened: Sequence[Event]) -> list[str]:
    """A line for each thing that goes. Of very many, the first and the last are shown."""
    told = story(happened, untold=(events.TurnBegan, events.RoundBegan))
    lines = [f"- {' '.join(line.splitlines())}" for line in told]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED - 4 : -3] = [f"- … {len(lines) - _MOST_LISTED + 1} more …"]
    return lines


def would_go(happened: Sequence[Event]) -> list[str]:
    """What a request for consent would take back, and what else would come of it."""
    return [*listed(happened), _SIDE_EFFECTS]


def orders_named(last: Undoable) -> str:
    """The seat's own last order, and how many followed it."""
    return f'"{last.notation}"' + (f" and the {count(last.later, 'order')} since" if last.later else "")
