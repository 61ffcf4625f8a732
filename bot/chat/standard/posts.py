"""Word the first half's posts (the opening, each turn, each combat, the score sheet), and build their buttons."""

from collections.abc import Sequence

from bot.chat.messages.controls import HOME, PRIMARY, Control
from bot.chat.panels.private_copy import OVERVIEW
from bot.chat.presenter import Wording
from bot.chat.standard.words import position
from bot.chat.standard.words.score_sheet import score_sheet
from bot.chat.standard.words.story import IMPLIED, story, turn_by_turn, turn_lines, turns
from bot.chat.words.battle_posts import latest_battle
from bot.chat.words.clock import pace
from bot.chat.words.seats import heading, seat_label, seat_mentions
from bot.games.types import Game, Kind, Mention, PostContext, setup_of
from rules.core.events import Event, TurnBegan
from rules.core.phrases import count
from rules.standard import events
from rules.standard.decisions import Decision, pending
from rules.standard.state import CombatStage, Player, PublicView

_OPENERS = {
    Decision.COLUMN: "Take my turn",
    Decision.ARTILLERY: "Fire or hold",
    Decision.BID: "Bid",
    Decision.FLEE: "Retreat",
}


def post(context: PostContext, public: PublicView) -> list[str]:
    """Word the opening post, or what happened in a turn. The last turn's post leads with the score sheet."""
    game = context.game
    if context.post.kind is Kind.OPENING:
        return _opening_post(game, public)
    told = _last_turn(context, public)
    if public.result is None:
        return told or [f"**{position.moment(public)}**"]
    return [*score_sheet(game, public, war=context.hands_over), "", *told, seat_mentions(game, context.post.calls)]


def _last_turn(context: PostContext, public: PublicView) -> list[str]:
    """Word the turn that has just ended. The computer's turns before it had a post of their own."""
    played = turns(_happened(context))
    if public.result:
        return turn_lines(played[-1], TurnBegan(public.turn, public.round), (*IMPLIED, events.HalfEnded), last=True)
    before = context.before
    return turn_lines(played[-2], before and TurnBegan(before.turn, before.round), last=True) if played[1:] else []


def running_post(context: PostContext, public: PublicView) -> Wording:
    """Word a combat's post, or that of the computer's turns. Each is edited as play goes on."""
    if context.post.kind is Kind.DISPATCH:
        blocks = turn_by_turn(_happened(context))
        return Wording(f"dispatch {min(context.steps)}", ["### 🤖 The computer's turns", *blocks])
    key, lead_up, combat = latest_battle(context, (events.CombatOpened,), events.CombatEnded)
    return Wording(key, _combat_post(public, combat, lead_up))


def _combat_post(public: PublicView, combat: Sequence[Event], lead_up: Sequence[Event]) -> list[str]:
    """Word a combat from its opening event on, and while it is open, what each side can bid."""
    opening = combat[0]
    assert isinstance(opening, events.CombatOpened)
    moves = story([event for event in lead_up if not isinstance(event, events.StarPlaced)])
    blocks = [f"### ⚔️ Combat at {opening.territory}", *(f"-# {line}" for line in moves)]
    blocks += [line.removeprefix("⚔️ ") for line in story(combat)]
    if public.combat is None or public.combat.stage is CombatStage.FLEE:
        return blocks
    sides = ((side, public.factions[side]) for side in public.combat.sides)
    means = (f"{side.label} has {own.power} power and {count(own.hand_size, 'card')}." for side, own in sides)
    return [*blocks, f"-# {' '.join(means)}"]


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
