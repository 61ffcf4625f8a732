"""From a post that is owed to the messages that say it."""

from dataclasses import dataclass

from bot.chat.words import lobby, reports
from bot.chat.words.prompts import calls
from bot.games.mail import Letter
from bot.store.outbox import Kind
from rules.events import Event


@dataclass(frozen=True)
class Wording:
    """`key` names the post among its game's. Two letters with one key are one post, edited."""

    key: str
    blocks: list[str]
    pings: tuple[int, ...] = ()
    wants_map: bool = False


def word(letter: Letter) -> Wording:
    post, game, public = letter.post, letter.game, letter.public
    if public is None or post.step is None:
        return Wording("lobby", lobby.lobby_post(game), (game.host.id,) if game.host else ())
    pings = tuple(game.seats[faction].id for faction in post.pings if faction in game.seats)
    match post.kind:
        case Kind.OPENING:
            return Wording(post.nonce, lobby.opening_post(game, public))
        case Kind.BOARD:
            return Wording(post.nonce, reports.board_post(game, public, _since(letter, 0), post.pings), pings, True)
        case Kind.BATTLE:
            opened, battle = _last_battle(letter)
            return Wording(f"battle {opened}", reports.battle_post(public, battle))
        case Kind.DIPLOMACY:
            return Wording(post.nonce, reports.diplomacy_post(game, public, letter.steps[post.step], post.pings), pings)
        case _:
            return Wording(post.nonce, calls(game, public, post.pings), pings)


def _since(letter: Letter, first: int) -> list[Event]:
    return [event for number, events in letter.steps.items() if number >= first for event in events]


def _last_battle(letter: Letter) -> tuple[int, list[Event]]:
    """The step that opened it, and its events."""
    opened = max(number for number, events in letter.steps.items() if _opens_battle(events))
    return opened, _since(letter, opened)


def _opens_battle(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, reports.BATTLE_OPENINGS) for event in events)
