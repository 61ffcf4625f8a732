"""From a post that is owed to the words and the buttons that say it."""

from dataclasses import dataclass, field, replace

from bot.chat import buttons, lobby_buttons
from bot.chat.lobby import posts as lobby
from bot.chat.lobby.notices import personal_post
from bot.chat.messages.controls import Row
from bot.chat.messages.pictures import Drawing
from bot.chat.war import pictures
from bot.chat.war import posts as reports
from bot.chat.war.words.pieces import factions
from bot.chat.war.words.private import caption, text_board
from bot.chat.war.words.prompts import calls, named
from bot.chat.words import audit, undoing
from bot.chat.words.news import news
from bot.games.types import PERSONAL, WITH_MAP, Act, Kind, PostContext, Record
from rules import PublicView, pending
from rules.war.events import Event
from rules.war.phrases import round_name

_NO_TIMELAPSE = "The time-lapse could not be sent. `/game timelapse` tries again."


@dataclass(frozen=True)
class Wording:
    """`key` names the post among its game's. Two letters with one key are one post, edited."""

    key: str
    blocks: list[str]
    rows: list[Row] = field(default_factory=list)
    pings: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    drawing: Drawing | None = None
    instead: list[str] = field(default_factory=list)  # said as well if the picture cannot be drawn or sent


def word(letter: PostContext) -> Wording:
    board = text_board(letter.game, letter.public) if letter.public and letter.post.kind in WITH_MAP else []
    instead = [_NO_TIMELAPSE] if letter.post.kind is Kind.TIMELAPSE else board
    return replace(_word(letter), drawing=pictures.for_post(letter), instead=instead)


def _word(letter: PostContext) -> Wording:
    post, game, public = letter.post, letter.game, letter.public
    if post.kind in PERSONAL:
        blocks = personal_post(game, post, letter.addressees)
        return Wording(post.nonce, blocks, lobby_buttons.for_news(game, post.kind), letter.addressees)
    if public is None and post.calls:
        called = {game.seats[call.faction].id: call.silent for call in post.calls if call.faction in game.seats}
        loud = tuple(user for user, silent in called.items() if not silent)
        return Wording(post.nonce, lobby.summons(game, list(called)), lobby_buttons.for_summons(game), loud)
    if public is None:
        return Wording(
            "lobby", lobby.lobby_post(game), lobby_buttons.for_lobby(game), (game.host.id,) if game.host else ()
        )
    if post.kind is Kind.BATTLE:
        opened = max(number for number, events in letter.steps.items() if _opens_battle(events))
        undone = max((number for number, events in letter.steps.items() if not events), default=0)
        return Wording(f"battle {opened} {undone}", reports.battle_post(public, _since(letter, opened)))
    if post.kind is Kind.DISPATCH:
        return Wording(f"dispatch {min(letter.steps)}", reports.dispatch_post(_since(letter, 0)))
    if letter.record and letter.record.entry.act is Act.DISPUTE:
        return _dispute(letter, public, letter.record)
    pings = tuple(game.seats[call.faction].id for call in post.calls if call.faction in game.seats and not call.silent)
    pings += audit.ousted(letter.record)
    computer = [f"🤖 The computer decides for {factions(pending(public))}."] if post.computer_next else []
    return Wording(post.nonce, _blocks(letter, public) + computer, buttons.for_post(letter, public), pings)


def _blocks(letter: PostContext, public: PublicView) -> list[str]:
    post, game = letter.post, letter.game
    match post.kind:
        case Kind.OPENING:
            return lobby.opening_post(game, public)
        case Kind.BOARD:
            return reports.board_post(game, public, _since(letter, 0), post.calls)
        case Kind.DIPLOMACY:
            return reports.diplomacy_post(game, public, _since(letter, post.step or 0), post.calls)
        case Kind.OVERRIDE if letter.record:
            return [*audit.announcement(letter.record, game.place.guild_id), named(game, post.calls)]
        case Kind.REDRAWN if letter.record:
            now = caption(public) if public.result else f"**{round_name(public)}**"
            told = named(game, [call for call in post.calls if call.faction not in pending(public)])
            return [
                *audit.announcement(letter.record, game.place.guild_id),
                told and f"{told}: this concerns you.",
                now,
                *calls(game, public, post.calls),
            ]
        case Kind.TIMELAPSE:
            return ["🎞️ The whole war, turn by turn. `/game export` gives it as a file."]
        case Kind.UNDO_ASKED:
            return undoing.request_post(letter)
        case Kind.UNDONE | Kind.REWOUND:
            return undoing.undo_post(letter, public)
        case Kind.PROMPT:
            return calls(game, public, post.calls)
        case _:
            return news(game, public, post)


def _dispute(letter: PostContext, public: PublicView, record: Record) -> Wording:
    role, owner = record.entry.role, record.after_id
    called = f"<@&{role}>" if role else f"<@{owner}>" if owner else "Moderators"
    blocks = [*audit.announcement(record, letter.game.place.guild_id), f"{called}: please look into this."]
    return Wording(
        letter.post.nonce, blocks, buttons.for_post(letter, public), (owner,) if owner else (), (role,) if role else ()
    )


def _since(letter: PostContext, first: int) -> list[Event]:
    return [event for number, events in letter.steps.items() if number >= first for event in events]


def _opens_battle(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, reports.BATTLE_OPENINGS) for event in events)
