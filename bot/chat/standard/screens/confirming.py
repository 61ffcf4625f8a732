"""Word the confirmation of an order that is final, wastes something, or ends the half."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.chat.presenter import Confirmation, each_order
from bot.chat.standard.screens import combat, odds, turn, wording
from bot.chat.standard.screens.forks import is_open
from bot.chat.standard.words.position import war_follows
from bot.chat.words.seats import MARKS
from bot.games.services import Workers
from bot.games.types import Game
from rules.core.board import BASE
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.phrases import count, series
from rules.core.traps import armed_against
from rules.core.tree import Node, Pick
from rules.standard import orders
from rules.standard.actions import bottom
from rules.standard.decisions import ASIDES, TOP_ORDERS, Decision, pending
from rules.standard.lookahead.imagining import imagine
from rules.standard.preview import Preview, ending_after
from rules.standard.referee import apply, decision_choices
from rules.standard.state import Result, State
from rules.standard.terms import Row, Star
from rules.standard.views import SeatView, seat_view
from rules.standard.winning import objectives, stars


async def confirmation(workers: Workers, game: Game, view: SeatView, order: Order) -> Confirmation | None:
    """Word the question before an order is given, or return None for one that is played at once."""
    *earlier, last = given = each_order(order)
    if (final := ending_after(view, given)) and final.result:
        asked: Confirmation | None = _sixth_star(game, view, final.result)
    else:
        preview = Preview(view)
        for one in earlier:
            preview.play(one)
        asked = _question(game, preview.view, last)
    if asked is None:
        return None
    return replace(asked, text=f"{wording.own_means(view)}\n{asked.text}", after_panel=not isinstance(last, ASIDES))


def _sixth_star(game: Game, view: SeatView, result: Result) -> Confirmation:
    assert result.ended_by is not None
    whose = "your" if result.ended_by is view.faction else f"{result.ended_by.label}'s"
    text = f"⭐ **This places {whose} sixth star, and Scythe ends at once.** {_scores(game, view, result)}"
    return Confirmation(text, "Place the sixth star", dangerous=result.winner is not view.faction)


def _scores(game: Game, view: SeatView, result: Result) -> str:
    """List the final scores, with the divisions that each faction would bring if the war follows."""
    assert result.winner is not None
    winner = "You" if result.winner is view.faction else result.winner.label
    rows = (
        f"{MARKS[one.faction]} {one.faction.label} **{one.score}**"
        + f" · {count(one.divisions, 'division')} for the war" * war_follows(game)
        for one in result.standings
    )
    return "\n".join([f"{winner} would win:", *rows])


def _question(game: Game, view: SeatView, order: Order) -> Confirmation | None:
    match order:
        case orders.End():
            return _before_end(view)
        case orders.RevealObjective(_, card):
            return _before_revealing(view, card)
        case orders.FirstStep(to=place) | orders.Onward(to=place) if armed_against(view.public, view.faction, place):
            return Confirmation(
                f"**{place} has an armed trap.** Springing it costs you something, and is final.", "Go in"
            )
        case orders.Fight(_, place) if at_stake := stakes(game, view, order):
            return Confirmation("\n".join([f"**Fight at {place}?**", *at_stake]), "Fight")
        case orders.Bid():
            chance = odds.in_combat(view).chance(order.total)
            text = f"**Bid {combat.bid_label(order).lower()}?** It is sealed, and final."
            lines = [text, f"🎲 Total {order.total}: **{chance}** to win.", *stakes(game, view)]
            return Confirmation("\n".join(lines), "Seal the bid")
        case orders.Give(_, other, coins):
            return Confirmation(f"**Give {other.label} {count(coins, 'coin')}?**", "Give")
        case orders.Forgo(_, gains):
            asked = f"Forgo all gains of {series(gains)} from now on" if gains else "Take every gain from now on"
            return Confirmation(f"**{asked}?**", "Forgo them" if gains else "Take them")
    return None


def _before_end(view: SeatView) -> Confirmation | None:
    """Warn of what the turn would leave unused. A Factory card's move is always there, so its button warns instead."""
    public, column = view.public, view.public.column
    assert column is not None
    unused = []
    if Row.TOP in public.open_rows and any(is_open(view, kind) for kind in TOP_ORDERS[column]):
        unused.append(f"You have not taken the top action of {column.label}.")
    if is_open(view, orders.Pay):
        unused.append(f"You can still {wording.bottom_action(view.player, bottom.chosen_action(public))}.")
    unused += [f"Objective {card} holds, and would give you a star." for card in objectives.holding(view)]
    if not unused:
        return None
    return Confirmation("\n".join([*(f"⚠️ {one}" for one in unused), "**End your turn?**"]), "End turn anyway", True)


def _before_revealing(view: SeatView, card: int) -> Confirmation:
    objective = objectives.OBJECTIVES[card]
    lines = [f"**Reveal objective {card} for a star?** It is final.", f"-# You have {objective.text}."]
    if view.objectives[1:] and stars.limit(view.faction, Star.OBJECTIVE) == 1:
        lines.append("-# You give up your other objective.")
    if objective.last and (Row.TOP in view.public.open_rows or turn.has_bottom(view)):
        lines.append("⚠️ No action may follow it in this turn. You can take your actions first.")
    return Confirmation("\n".join(lines), "Reveal it")


def stakes(game: Game, view: SeatView, *opening: Order) -> list[str]:
    """Give the scores that would result if the winner of the combat placed a sixth star."""
    lines = []
    for side, result in _endings(view, *opening).items():
        who = "you win" if side is view.faction else f"{side.label} wins"
        lines.append(f"⭐ **If {who} here, a sixth star ends Scythe.** {_scores(game, view, result)}")
    return lines


def bids_with_sixth_star_at_stake(view: SeatView, given: Sequence[Order]) -> bool:
    """Say whether these orders end by sealing the seat's bid, be it a forced one, in a combat that may end the half."""
    *earlier, last = given
    if not isinstance(last, orders.Bid | orders.Fight):
        return False
    preview = Preview(view)
    for one in earlier:
        preview.play(one)
    before = preview.view
    if isinstance(last, orders.Bid):
        return bool(_endings(before))
    preview.play(last)
    return orders.Bid(view.faction, 0) in preview.forced and bool(_endings(before, last))


def _endings(view: SeatView, *opening: Order) -> dict[Faction, Result]:
    """Find the half's result for each side of the combat whose win would end it."""
    state = imagine(view, Random(0))
    for order in opening:
        state = apply(state, order).state
    assert state.public.combat is not None
    return {side: result for side in state.public.combat.sides if (result := _won_by(state, side))}


def _won_by(state: State, winner: Faction) -> Result | None:
    """Play the open combat out, with all from one side and nothing from the other. Returns the half's result if any."""
    assert state.public.combat is not None
    place = state.public.combat.territory
    while state.public.combat:
        side, decision = next(iter(pending(state.public).items()))
        order: Node = orders.Flee(side, BASE[side]) if decision is Decision.FLEE else orders.Artillery(side, False)
        if decision is Decision.BID:
            order = decision_choices(seat_view(state, side))
            while isinstance(order, Pick):
                order = order.then(order.options[-1 if side is winner else 0])
        assert isinstance(order, Order)
        state = apply(state, order).state
    return state.public.result if state.public.controls(winner, place) else None


def terms(view: SeatView, order: Order) -> int | None:
    """Give a checksum of what a gift or a list of forgone gains was shown beside, since neither answers a decision."""
    if not isinstance(order, ASIDES):
        return None
    shown = view.forgone if isinstance(order, orders.Forgo) else (view.public.round, view.player.coins)
    return zlib.crc32(repr(shown).encode()) % 10**9
