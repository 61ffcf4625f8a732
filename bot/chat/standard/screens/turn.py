"""Ask for the course of a turn: the column, its top action, its bottom action, an objective and the end."""

from dataclasses import replace
from functools import partial

from bot.chat.panels.walking import Fork, Way
from bot.chat.standard.screens import gains, moving, wording
from bot.chat.standard.screens.forks import (
    Choices,
    Ways,
    is_open,
    preceded,
    view_after,
    way,
    with_orders,
    worded,
)
from bot.computer.standard import actions
from bot.computer.standard.prices import Prices
from rules.core.errors import IllegalOrderError
from rules.core.orders import Order
from rules.core.phrases import series
from rules.core.tree import Node, Pick, sole_order
from rules.standard import mat, orders
from rules.standard.actions import bottom, factory
from rules.standard.components import MATS
from rules.standard.decisions import FIRST_STEPS, TOP_ORDERS
from rules.standard.gains import can_pay
from rules.standard.referee import bar
from rules.standard.terms import Column, Currency, Row, Slot
from rules.standard.views import SeatView
from rules.standard.winning import objectives

_FACTORY_MOVE = f"move 1 unit up to {mat.FACTORY_STEPS} steps"
_GATHERING = (Column.TRADE, Column.PRODUCE)
_TOP_GAINS = {
    Column.MOVE: (Currency.COINS,),
    Column.BOLSTER: (Currency.POWER, Currency.CARDS),
    Column.TRADE: (Currency.POPULARITY,),
}


def columns(view: SeatView) -> Choices:
    """Offer the open columns in the mat's order, with what each costs and gives. One is chosen with its action."""
    player = view.player
    on_mat = [column.top for column in MATS[player.mat].columns] + [Column.FACTORY] * bool(player.factory_card)
    lines, ways = [f"**Your turn,** round {view.public.round}. Choose a column."], {}
    for column in on_mat:
        if column in mat.open_columns(view.faction, player):
            lines.append(f"**{column.label}** {_column_line(view, column)}")
            ways[column.value] = Way(column.label, partial(_column, view, column))
        else:
            lines.append(f"-# {column.label} is closed: you chose it last turn.")
    return Choices(lines, ways)


def _column_line(view: SeatView, column: Column) -> str:
    player = view.player
    if column is Column.FACTORY:
        top, below = factory.can_activate(view), _FACTORY_MOVE
    else:
        action = mat.bottom_action(player, column)
        top = can_pay(player, mat.top_cost(player, column))
        below = wording.bottom_action(player, action)
        if bottom.is_affordable(view.public, view.faction, action):
            below += " ✅ affordable"
        elif column in _GATHERING and gains.can_gain_enough(
            view_after(view, orders.Choose(view.faction, column)), action
        ):
            below += f" ✅ if you {column} for it"
    return f"{wording.top_action(player, column)}{'' if top else ' (you cannot pay)'}\n-# then {below}"


def _column(view: SeatView, column: Column) -> Fork | Node:
    choice = orders.Choose(view.faction, column)
    return preceded(choice, action(view_after(view, choice)).fork())


def action(view: SeatView) -> Choices:
    """Offer the first of the column's actions that can be taken, and beside it what else is left of the turn."""
    public, column = view.public, view.public.column
    assert column is not None
    top_open = Row.TOP in public.open_rows and any(is_open(view, kind) for kind in TOP_ORDERS[column])
    closed = [f"-# {refusal.reason}."] if (refusal := _top_bar(view, column)) and not top_open else []
    if top_open:
        found = _top(view, column)
        if has_bottom(view):
            below = "moving" if column is Column.FACTORY else bottom.chosen_action(public)
            found = replace(found, side={"bottom": Way(f"Skip to {below}", lambda: _bottom(view, column).fork())})
    elif has_bottom(view):
        found = _bottom(view, column)
    else:
        why = bar(public, view.faction, orders.Pay) if public.open_rows and column is not Column.FACTORY else None
        found = Choices(["**No action is left in your turn.**", *([f"-# {why.reason}."] if why else [])], {})
    reveals = {
        f"objective{card}": way(f"⭐ Reveal objective {card}", orders.RevealObjective(view.faction, card))
        for card in objectives.holding(view)
    }
    ending = "End turn without moving" if column is Column.FACTORY and has_bottom(view) else "End turn"
    side = found.side | {"end": way(ending, orders.End(view.faction))}
    return Choices([*closed, *found.lines], reveals | found.main, side, found.reach)


def _top_bar(view: SeatView, column: Column) -> IllegalOrderError | None:
    return bar(view.public, view.faction, TOP_ORDERS[column][-1]) if Row.TOP in view.public.open_rows else None


def has_bottom(view: SeatView) -> bool:
    """Tell whether the chosen column's bottom action can be taken now."""
    return any(is_open(view, kind) for kind in (FIRST_STEPS if view.public.column is Column.FACTORY else [orders.Pay]))


def _top(view: SeatView, column: Column) -> Choices:
    player, faction = view.player, view.faction
    lines = [f"**{column.label}:** {wording.top_action(player, column)}."]
    if column is Column.FACTORY:
        return Choices([*lines, f"-# Then {_FACTORY_MOVE}."], _activations(view))
    below = mat.bottom_action(player, column)
    lines += [what_follows(view), *wording.idle_gains(view, *_TOP_GAINS.get(column, ()))]
    match column:
        case Column.MOVE:
            coins = way(f"{wording.slot_gain(player, Slot.COINS)} instead", orders.Gain(faction))
            return Choices(lines, moving.units(view) | {"gain": coins}, reach=moving.origins(view))
        case Column.BOLSTER:
            both = orders.Bolster(faction, "power"), orders.Bolster(faction, "cards")
            likeliest = actions.bolster(Prices(view)).order
            ways: Ways = {
                one.gain: way(wording.slot_gain(player, Slot(one.gain)), one)
                for one in sorted(both, key=lambda one: one != likeliest)
            }
            return Choices([*lines, "-# A card that is drawn cannot be taken back."], ways)
        case Column.TRADE:
            popularity = {"popularity": way(wording.slot_gain(player, Slot.POPULARITY), orders.Trade(faction))}
            if not player.workplaces:
                return Choices(lines, popularity)
            bought = gains.deliveries(view, mat.TRADED_RESOURCES, partial(orders.Trade, faction), below)
            first = next(iter(bought.main))
            return Choices([*lines, *bought.lines], {first: bought.main[first]} | popularity | bought.main)
        case Column.PRODUCE:
            return Choices(lines, gains.harvests(view, below))


def what_follows(view: SeatView) -> str:
    """Word the chosen column's bottom action, and how near the seat is to affording it."""
    below = bottom.chosen_action(view.public)
    held = f"You have {view.public.stock(view.faction)[mat.PAID_IN[below]]} {mat.PAID_IN[below]}."
    if bottom.can_pay(view):
        held += f"{gains.ENOUGH} That is enough."
    elif gains.can_gain_enough(view, below):
        held += f" A choice marked{gains.ENOUGH} brings the rest."
    return f"-# Then {wording.bottom_action(view.player, below)}. {held}"


def _activations(view: SeatView) -> Ways:
    """Offer the Factory card's top action, with each combat card that could pay for it."""
    question = factory.activate_choices(view)
    if not isinstance(question, Pick):
        return {"use": way("Use the card", question)}
    return {f"use{card}": way(f"Use it, with card {card}", question.then(card)) for card in question.options}


def _bottom(view: SeatView, column: Column) -> Choices:
    """Offer what the bottom action gives, paid for as proposed. Where the payment matters, it can be changed."""
    if column is Column.FACTORY:
        return Choices([f"**You may {_FACTORY_MOVE}.** Which?"], moving.units(view), reach=moving.origins(view))
    player, below, payments = view.player, bottom.chosen_action(view.public), bottom.pay_choices(view)
    payment = actions.payment(view)
    assert isinstance(payment, orders.Pay)
    lines, side = [f"✅ **{wording.bottom_action(player, below).capitalize()}.**"], {}
    if sole_order(payments) is None or payment.card:
        lines[0] += f" {_paid_with(payment)}"
    if sole_order(payments) is None:
        side["other"] = Way("Pay otherwise…", lambda: with_orders(worded(view, payments), partial(_paid, view)))
    after = view_after(view, payment)
    if after.public.owed is None:
        lines.append(f"-# You have nothing more to {below}.")
        return Choices(lines, {"pay": way("Pay all the same", payment)}, side)
    owed = gains.owed(after)
    main = {token: replace(one, then=partial(_after_paying, payment, one)) for token, one in owed.main.items()}
    if not side and (mat.bottom_coins(player, below) or below in player.recruits):
        side["only"] = _pay_only(view, payment)
    return Choices([*lines, *owed.lines], main, side)


def _pay_only(view: SeatView, payment: Order) -> Way:
    """Offer to pay for the bottom action and decline its effect. Few want that, so it first says why one would."""
    player, below = view.player, bottom.chosen_action(view.public)
    coins = mat.bottom_coins(player, below)
    kept = [wording.gain(Currency.COINS, coins)] * bool(coins) + ["your recruit's pay"] * (below in player.recruits)
    text = (
        f"**Pay {mat.bottom_cost(player, below)} {mat.PAID_IN[below]} for {series(kept)} alone, and not {below}?**\n"
        "-# That is rarely wise. It can put off a sixth star, or keep an objective that wants few of something."
    )
    declining = way(f"Pay, but do not {below}", preceded(payment, orders.Decline(view.faction)))
    return way(f"Only the {'coins' if coins else 'pay'}…", Fork(text, {"yes": declining}))


def _after_paying(payment: Order, one: Way) -> Fork | Node:
    return preceded(payment, one.then())


def _paid(view: SeatView, payment: Order) -> Fork | Node:
    after = view_after(view, payment)
    return preceded(payment, gains.owed(after).fork()) if after.public.owed else payment


def _paid_with(payment: orders.Pay) -> str:
    parts = [f"{number} from {place}" for place, number in payment.sources]
    return f"You would pay {series(parts + [f'card {payment.card}'] * bool(payment.card))}."
