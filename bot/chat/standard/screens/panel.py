"""Build the first half's part of a seat's panel and of its More screen."""

from dataclasses import replace

import discord

from bot.chat.battles.panel import battle_part, defence_button
from bot.chat.messages.controls import COMMIT, HOME, PLAIN, PRIMARY, Control, Route, Row, Screen, in_rows
from bot.chat.messages.pictures import Drawing
from bot.chat.presenter import Extras, Question
from bot.chat.standard import pictures
from bot.chat.standard.screens import combat, wording
from bot.chat.standard.screens.forks import Choices
from bot.chat.standard.screens.questions import DECIDE, choices_of
from bot.chat.standard.words import position, private
from bot.chat.words import clock
from bot.chat.words.seats import timestamp
from bot.games.services import Workers
from bot.games.types import STANDARD_TACTICS, Game, PlayerView, Seat, Ticket
from rules.core.orders import Order
from rules.core.phrases import series
from rules.standard import orders
from rules.standard.decisions import IN_COMBAT, Decision, pending
from rules.standard.referee import choices
from rules.standard.state import CombatStage
from rules.standard.views import SeatView
from rules.standard.winning import objectives

_MOST_BUTTONS, _TWO_ROWS = 15, 10
_ON_THE_MAP = (Decision.MOVE, Decision.FIGHT, Decision.FLEE, Decision.FLAG, Decision.TRAP, Decision.BID)
_WITH_FORECAST = (Decision.COLUMN, Decision.MOVE)
_ASIDES: dict[type[Order], str] = {orders.Give: "Give coins", orders.Forgo: "Forgo gains"}


async def panel(workers: Workers, player: PlayerView, view: SeatView, seat: Seat) -> Screen:
    """Build the first half's part of a seat's panel: its means, what it must decide, and its objectives."""
    battles = battle_part(STANDARD_TACTICS, player, seat)
    if asked := choices_of(view):
        if player.bid_once and pending(view.public)[view.faction] is Decision.FIGHT:
            asked = replace(asked, main={})
        deadline = player.deadlines.get(view.faction)
        blocks = [*asked.lines, *([f"-# Due {timestamp(deadline)}."] if deadline else [])]
        rows = _rows(
            asked, Ticket(decision=seat.decision), [*battles.whole_turn, *battles.this_battle, *battles.standing]
        )
    else:
        blocks = [*_watching(view), position.waiting(view.public), *clock.state(player)]
        rows = battles.around([Control("Refresh", HOME, PRIMARY)])
    busy = asked is not None and bool(asked.main) and pending(view.public)[view.faction] not in _WITH_FORECAST
    forecast = [] if busy else [f"-# {line}" for line in position.war_forecast(player.game, view.public)]
    forgone = [f"-# 🙅 You forgo every gain of {series(view.forgone)}."] * bool(view.forgone)
    return Screen([wording.own_means(view), *blocks, *battles.blocks, *forgone, *_objectives(view), *forecast], rows)


def _watching(view: SeatView) -> list[str]:
    fought = view.public.combat
    if fought and view.faction in fought.sides and fought.stage is not CombatStage.FLEE:
        return [*combat.heading(view), *private.sealed(view)]
    return list(position.affairs(view.public))


def _objectives(view: SeatView) -> list[str]:
    """Say which objectives hold. The others are listed only between turns."""
    decision, holding, lines = pending(view.public).get(view.faction), objectives.holding(view), []
    for card in view.objectives:
        text = objectives.OBJECTIVES[card].text
        if card in holding and decision not in IN_COMBAT:
            when = {Decision.ACTION: "", Decision.COLUMN: " Reveal it once you have chosen a column."}
            later = " Reveal it after this action." if decision else " Reveal it in your turn."
            lines.append(f"🎯 **Objective {card} holds:** {text}.{when.get(decision, later) if decision else later}")
        elif decision in (None, Decision.COLUMN):
            lines.append(f"-# 🎯 Objective {card}: {text}.")
    return lines


def _rows(asked: Choices, ticket: Ticket, plans: list[Control]) -> list[Row]:
    """Lay the answers out in three rows. Those that do not fit are one tap further."""

    def control(token: str, label: str, style: discord.ButtonStyle) -> Control:
        return Control(label, Route("pick", f"{DECIDE}.{token}", ticket), style)

    main = [control(token, one.label, PRIMARY) for token, one in asked.main.items()]
    side = [control(token, one.label, PLAIN if main else COMMIT) for token, one in asked.side.items()]
    side += plans
    if len(main) <= _TWO_ROWS and not in_rows(side)[1:]:
        return [*in_rows(main), side]
    if len(main) > (room := _MOST_BUTTONS - len(side)):
        main[room - 1 :] = [Control("All choices…", Route("pick", DECIDE, ticket), PRIMARY)]
    return [*in_rows([*main, *side])]


def panel_picture(game: Game, view: SeatView) -> Drawing | None:
    """Show the seat's mat between turns and as one opens, and the map where the decision is about places."""
    if pending(view.public).get(view.faction) in _ON_THE_MAP:
        return pictures.board(game, view.public)
    return pictures.mat(game, view.public, view.faction) if _is_between_turns(view) else None


def beside_news(view: SeatView) -> list[Control]:
    return [Control("My mat", HOME)] * _is_between_turns(view)


def _is_between_turns(view: SeatView) -> bool:
    decision = pending(view.public).get(view.faction)
    return decision is Decision.COLUMN or (decision is None and view.public.turn is not view.faction)


def extras(view: SeatView, seat: Seat) -> Extras:
    """List the first half's buttons for the More screen."""
    open_now = choices(view).options
    return Extras(
        [Control(label, Route("pick", kind.verb)) for kind, label in _ASIDES.items() if kind in open_now],
        [defence_button(STANDARD_TACTICS, seat)],
        [],
    )


async def question_odds(workers: Workers, view: SeatView, question: Question) -> list[str]:
    """Add nothing: this half's odds are quick to work out, so its questions hold them already."""
    return []
