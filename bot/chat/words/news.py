"""The channel's short posts about undos, the clock and the seats."""

from bot.chat.war.words.prompts import calls, mention, named
from bot.games.types import Game, Kind, OutboxEntry
from rules import PublicView
from rules.core.phrases import count


def news(game: Game, public: PublicView, post: OutboxEntry) -> list[str]:
    who, called = post.faction.label if post.faction else "", named(game, post.calls)
    more = f"That takes {count(post.number, 'more vote')}."
    match post.kind:
        case Kind.REMINDER:
            return [f"⏰ {line}" for line in calls(game, public, post.calls)]
        case Kind.MORNING:
            return [f"🌅 {called}: there was news for you while you were away."]
        case Kind.UNDO_REFUSED:
            return [f"↩️ {who} said no, so nothing is taken back. {called}"]
        case Kind.MISSED:
            rest = "this battle" if public.battle else "this turn" if public.round else "this step"
            return [f"⌛ {called} ran out of time. The computer decides the rest of {rest}."]
        case Kind.MINDED:
            return [f"⌛ {called} ran out of time twice in a row. The computer minds the seat until somebody takes it."]
        case Kind.HANDED_OVER if any(member.owns is post.faction for member in game.members.values()):
            return [f"🤖 {who} was handed to the computer. Anybody may take the seat, and its owner may reclaim it."]
        case Kind.HANDED_OVER | Kind.VACATED:
            return [f"🤖 {who} was handed to the computer. Anybody may take the seat."]
        case Kind.SEATED if post.faction:
            return [f"🪑 {mention(game, post.faction)} is at the table."]
        case Kind.KNOCKED_OUT:
            return [f"🏳️ {called}: you are out of the war. It goes on without you, and you are pinged when it ends."]
        case Kind.REINSTATED:
            return [f"↩️ {called}: you are back in the war."]
        case Kind.AWAY:
            return [
                f"🧳 {who} is away, and its clock stands until <t:{post.number}:f>."
                if post.number
                else f"🧳 {who} is back."
            ]
        case Kind.PAUSE_VOTE:
            return [f"⏸️ {who} votes to pause. {more}", called]
        case Kind.RESUME_VOTE:
            return [f"▶️ {who} votes to resume. {more}", called]
        case Kind.PAUSED:
            return [f"⏸️ The game is paused, until <t:{post.number}:f> at most. No clock runs, but you may still play."]
        case Kind.RESUMED:
            return ["▶️ The game goes on, with the time that each side had left."]
        case Kind.ASLEEP:
            return ["💤 Nobody is at the table, so the game sleeps until somebody takes a seat."]
    raise ValueError(f"There are no words for a post of the kind {post.kind}.")
