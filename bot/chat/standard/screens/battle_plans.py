"""Word what the screens for battle plans show of the first half: the odds, a sixth star, and the turn's end."""

import asyncio

from bot.chat.standard.screens import combat
from bot.chat.standard.screens.confirming import stakes
from bot.chat.standard.words.events import force
from bot.chat.words import battle_plans as words
from bot.games.services import Workers
from bot.games.types import STANDARD_TACTICS, Game, Planned
from rules.core.board import Hex
from rules.core.orders import Order
from rules.standard import orders
from rules.standard.decisions import Decision, pending
from rules.standard.engine import STANDARD
from rules.standard.state import CombatStage
from rules.standard.views import SeatView


def battle_order(order: Order) -> str:
    return f"bid {combat.bid_label(order).lower()}" if isinstance(order, orders.Bid) else STANDARD.write_order(order)


async def plan_odds(workers: Workers, view: SeatView, planned: Planned, *, compare: bool) -> list[str]:
    """Word the chance of each combat with its plan and, to `compare` it, with each preset. That needs no worker."""
    fought = view.public.combat
    decided = fought.territory if fought and fought.stage is CombatStage.FLEE else None
    planned = [(front, plan) for front, plan in planned if front.territory != decided]
    found = await asyncio.to_thread(STANDARD_TACTICS.odds(view, planned, STANDARD_TACTICS.presets if compare else {}))
    return [*words.odds(STANDARD_TACTICS, view.faction, planned, found), words.ASSUMED] if found else []


def battle_stakes(game: Game, view: SeatView) -> list[str]:
    public, faction, fought = view.public, view.faction, view.public.combat
    lines = stakes(game, view) if fought and faction in fought.sides and fought.stage is not CombatStage.FLEE else []
    if faction is not public.turn:
        return [*(_forces(view, front.territory) for front in STANDARD_TACTICS.against(public, faction)), *lines]
    later = [place for place in public.contested if not fought or place != fought.territory]
    halt = [orders.Halt(faction)] * (pending(public).get(faction) is Decision.MOVE)
    for place in later:
        lines += [] if fought else stakes(game, view, *halt, orders.Fight(faction, place))
    return lines


def _forces(view: SeatView, place: Hex) -> str:
    own, theirs = (force(view.public.factions[side].force(place)) for side in (view.faction, view.public.turn))
    return f"-# At {place}, yours: {own}. Theirs: {theirs}."


def before_ending(view: SeatView) -> list[str]:
    return ["-# The turn stays open for an encounter, a bottom action or an objective, unless you plan those too."]
