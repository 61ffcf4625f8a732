"""Word the first half's posts (the opening, each turn, the score sheet), and build their buttons."""

from collections.abc import Sequence

from bot.chat.messages.controls import HOME, PRIMARY, Control
from bot.chat.panels.private_copy import OVERVIEW
from bot.chat.presenter import Wording
from bot.chat.standard.words import position
from bot.chat.standard.words.private import tasks
from bot.chat.standard.words.score_sheet import score_sheet
from bot.chat.standard.words.story import IMPLIED, combat_news, turn_by_turn, turn_lines, turns
from bot.chat.words.clock import pace
from bot.chat.words.seats import heading, prompts, seat_label, seat_mentions
from bot.games.types import Game, Kind, Mention, PostContext, setup_of
from rules.core.events import Event, TurnBegan
from rules.core.phrases import count
from rules.standard import events
from rules.standard.decisions import Decision, pending
from rules.standard.state import Player, PublicView

_OPENERS = {
    Decision.COLUMN: "Take my turn",
    Decision.ARTILLERY: "Fire or hold",
    Decision.BID: "Bid",
    Decision.FLEE: "Retreat",
}


def post(context: PostContext, public: PublicView) -> list[str]:
    """Word the opening post, or a turn's: who is next and by when, and then what happened."""
    game, calls = context.game, context.post.calls
    if context.post.kind is Kind.OPENING:
        return _opening_post(game, public)
    told = _last_turn(context, public)
    if public.result is None:
        return [*prompts(game, tasks(public), calls), *(told or [f"**{position.moment(public)}**"])]
    return [seat_mentions(game, calls), *told, *score_sheet(game, public, war=context.hands_over)]


def _last_turn(context: PostContext, public: PublicView) -> list[str]:
    """Word the turn that has just ended. The computer's turns before it had a post of their own."""
    played = turns(_happened(context))
    if public.result:
        return turn_lines(played[-1], TurnBegan(public.turn, public.round), (*IMPLIED, events.HalfEnded))
    before = context.before
    return turn_lines(played[-2], before and TurnBegan(before.turn, before.round)) if played[1:] else []


def running_post(context: PostContext, public: PublicView) -> Wording:
    """Word the post of the computer's turns, which is edited as they go by. A combat has no post of its own."""
    blocks = turn_by_turn(_happened(context))
    return Wording(f"dispatch {min(context.steps)}", ["### 🤖 The computer's turns", *blocks])


def prompt_notes(context: PostContext) -> list[str]:
    """Give the result of a combat that has just ended, since the turn's post may be hours away."""
    news = [event for step, happened in context.steps.items() if step >= context.post.number for event in happened]
    return [f"-# {line}" for line in combat_news(news)]


def _happened(context: PostContext) -> Sequence[Event]:
    return [event for happened in context.steps.values() for event in happened]


def _opening_post(game: Game, public: PublicView) -> list[str]:
    setup = setup_of(game)
    seats = (f"{seat_label(game, faction)}, {_mat(public.factions[faction])}" for faction in public.turn_order)
    goal = (
        "First Scythe, until somebody places a sixth star. Your land and your score then become your army for the war."
        if position.war_follows(game)
        else "A game of Scythe, until somebody places a sixth star. The highest score wins."
    )
    solo = "**Solo:** no clock, any order can be undone until this half ends, and no rating is kept."
    return [
        heading(game),
        f"{goal}\n",
        "\n".join(["**Order of play**", *seats, ""]),
        position.structure_bonus(public),
        f"{solo if setup.solo else pace(setup.pace)}\n",
        "Play with the buttons, or type orders with `/scythe`. `/play` brings your buttons back, "
        "and `/hand` shows your cards and objectives.",
    ]


def _mat(player: Player) -> str:
    price = f", for {count(player.auction_price, 'point')} off its score" if player.auction_price else ""
    return f"{player.mat.label} mat{price}"


def prompt_buttons(public: PublicView, asked: Mention) -> list[Control]:
    """Build the buttons of a post that asks for a decision. Each opens a private panel for whoever taps it."""
    decision = pending(public)[asked.faction]
    for_the_others = [Control("Plan ahead", OVERVIEW)] if decision is Decision.COLUMN else []
    return [Control(_OPENERS.get(decision, "Go on"), HOME, PRIMARY), *for_the_others]
