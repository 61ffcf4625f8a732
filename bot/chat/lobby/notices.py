"""The posts that address people by name: news of their lobby, their seat or their dispute."""

from collections.abc import Sequence

from bot.chat.lobby.posts import ballot_button, ballot_call, confirm_buttons, next_step
from bot.chat.messages.controls import PRIMARY, Control, Route, Row
from bot.chat.presenter import Wording
from bot.chat.words.text import plain
from bot.games.types import Game, Kind, OutboxEntry, PostContext, Status, setup_of


def word_notice(context: PostContext) -> Wording:
    """Word a post that addresses people by name. Somebody who was erased before it went out is not named."""
    post, game, user_ids = context.post, context.game, context.addressees
    mark, text = _news(game, post, user_ids)
    named = ", ".join(f"<@{user}>" for user in user_ids)
    line = f"{mark} {named}: {text}" if named else f"{mark} {text[0].upper()}{text[1:]}"
    return Wording(post.nonce, [line], _buttons(game, post.kind), user_ids)


def _news(game: Game, post: OutboxEntry, user_ids: Sequence[int]) -> tuple[str, str]:
    title, when = f"**{plain(game.title)}**", f"<t:{post.number}:R>"
    then = f" {next_step(game)}" if game.status is Status.LOBBY else ""
    match post.kind:
        case Kind.UNSEATED:
            return "🪑", _unseated(game, post, user_ids)
        case Kind.LOBBY_FULL:
            return "🪑", f"every seat is taken.{then}"
        case Kind.CANCELLED:
            return "🛑", f"the game {title} was cancelled before it began. `/game new` opens another."
        case Kind.EXPIRING:
            return "⏳", f"nobody has used this lobby for a while. It closes {when}, unless one of you keeps it open."
        case Kind.EXPIRED:
            return "🛑", f"the lobby of {title} has expired, since nobody used it. `/game new` opens another."
        case Kind.HOST_NEEDED:
            return "⏳", f"players are waiting in your lobby. Unless you use it, it passes to one of them {when}."
        case Kind.NEW_HOST:
            host = plain(game.host.name) if game.host else "a player"
            lost = " The secrets that the last host entered for others must be entered again." * bool(post.number)
            return "👑", f"the host has gone, so {host} now hosts this game.{lost}{then}"
        case Kind.AIRSHIPS_CHANGED:
            now = "with" if setup_of(game).house_rules.airships else "without"
            return "⚙️", f"a player has said who played, and the war is now {now} airships. Settings changes that."
        case Kind.BALLOT | Kind.BALLOT_REMINDER:
            return "🔒" if post.kind is Kind.BALLOT else "⏰", ballot_call(game)
        case Kind.RULED:
            return "🚩", f"a moderator has ruled on dispute {post.number}. `/gm log` has the ruling."
    raise ValueError(f"There are no words for a post of the kind {post.kind}.")


def _unseated(game: Game, post: OutboxEntry, user_ids: Sequence[int]) -> str:
    if post.faction is None:
        return "your seat was freed." + " `/game join` takes one that is open." * (game.status is Status.LOBBY)
    seat = post.faction.label
    if game.status is Status.LOBBY:
        return f"your seat as {seat} was freed. `/game join` takes any that is open."
    if any(member.may_reclaim is post.faction for user, member in game.members.items() if user in user_ids):
        return f"somebody has taken over {seat}. You can reclaim it with `/game join`."
    return f"you no longer play {seat}."


def _buttons(game: Game, kind: Kind) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    start = confirm_buttons(game) if setup_of(game).guide else [Control("Start", Route("ready"), PRIMARY)]
    match kind:
        case Kind.BALLOT | Kind.BALLOT_REMINDER if setup_of(game).ballot:
            return [[ballot_button(game)]]
        case Kind.LOBBY_FULL | Kind.NEW_HOST:
            return [start]
        case Kind.HOST_NEEDED | Kind.EXPIRING:
            return [[Control("Keep it open", Route("keep"), PRIMARY)]]
    return []
