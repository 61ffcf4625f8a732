"""The easy player of the first half: it takes whatever is worth most at once, as `prices` and `placement` judge it."""

from functools import cached_property
from random import Random

from bot.computer.standard import actions, combat, rewards
from bot.computer.standard.actions import Option
from bot.computer.standard.moves import Mover
from bot.computer.standard.placement import Placement
from bot.computer.standard.prices import Prices
from rules.core.orders import Order
from rules.core.tree import draw_order
from rules.standard import gains, mat, orders
from rules.standard.actions import bottom, factory, produce
from rules.standard.decisions import Decision, pending
from rules.standard.lookahead.imagining import imagine
from rules.standard.referee import apply, decision_choices
from rules.standard.terms import Column, Row
from rules.standard.views import SeatView
from rules.standard.winning import objectives

_WHIM = 0.2  # the most that chance adds to a column's worth


def decide(view: SeatView, seed: int) -> Order:
    """Answer the seat's pending decision."""
    return _Player(view, Random(seed)).decide()


def fallback(view: SeatView, first: Order, seed: int) -> Order | None:
    """Choose the best column that moves no unit, other than the one that `first` chooses."""
    columns = [one for one in mat.open_columns(view.faction, view.player) if one not in (Column.MOVE, Column.FACTORY)]
    others = [column for column in columns if orders.Choose(view.faction, column) != first]
    return orders.Choose(view.faction, max(others, key=_Player(view, Random(seed)).worth)) if others else None


class _Player:
    """One decision. Nothing is kept for the next, so the player can take a seat over at any moment."""

    def __init__(self, view: SeatView, random: Random) -> None:
        self._view, self._faction, self._random = view, view.faction, random

    @cached_property
    def _prices(self) -> Prices:
        return Prices(self._view)

    @cached_property
    def _placement(self) -> Placement:
        return Placement(self._prices)

    def decide(self) -> Order:  # noqa: C901 (one flat case for each decision)
        view = self._view
        match decision := pending(view.public)[self._faction]:
            case Decision.COLUMN:
                return orders.Choose(self._faction, max(mat.open_columns(self._faction, view.player), key=self.worth))
            case Decision.ACTION:
                return self._with_objective(self._next_action())
            case Decision.OWED:
                return rewards.settle(self._prices)
            case Decision.MOVE:
                assert view.public.column is not None
                return self._mover(view.public.column).carry_on()
            case Decision.ARTILLERY:
                return combat.artillery(view)
            case Decision.BID:
                return combat.bid(self._prices, self._random)
            case Decision.FLEE:
                return combat.flee(view)
            case Decision.ENCOUNTER | Decision.MEANDER:
                return rewards.encounter_option(self._prices, may_decline=decision is Decision.MEANDER)
            case Decision.FACTORY_CARD:
                return rewards.factory_card(self._prices)
            case Decision.FIGHT | Decision.FLAG | Decision.TRAP:  # any combat first, and always a token
                menu = decision_choices(view)
                return draw_order(menu.then(menu.options[0]), self._random)

    def _mover(self, column: Column) -> Mover:
        return Mover(self._prices, self._placement, column)

    def worth(self, column: Column) -> float:
        """Price a column's two actions together."""
        top = self._top_action(column)
        if column is Column.FACTORY:
            move = self._mover(column).begin()
            below = move.worth if move else 0
        else:
            below = self._prices.paying(mat.bottom_action(self._view.player, column))
        return (top.worth if top else 0) + below + self._random.uniform(0, _WHIM)

    def _top_action(self, column: Column) -> Option | None:
        """Find the best way to take a column's top action, if it can be taken and gains anything."""
        view, prices = self._view, self._prices
        if not gains.can_pay(view.player, mat.top_cost(view.player, column)):
            return None
        option = None
        match column:
            case Column.MOVE:
                option = actions.best([*filter(None, [self._mover(column).begin()]), actions.gain(prices)])
            case Column.BOLSTER:
                option = actions.bolster(prices)
            case Column.TRADE:
                option = actions.trade(prices, mat.bottom_action(view.player, column))
            case Column.PRODUCE if produce.producers(view.public, self._faction):
                option = actions.production(prices, mat.bottom_action(view.player, column))
            case Column.FACTORY if factory.can_activate(view):
                option = actions.activate(prices)
        return option if option and option.worth > 0 else None

    def _next_action(self) -> Order:
        """Take the top action, then the bottom one, each if it is worth taking, and then end the turn."""
        view, column, rows = self._view, self._view.public.column, self._view.public.open_rows
        assert column is not None
        if Row.TOP in rows and (top := self._top_action(column)):
            return top.order
        if rows and column is Column.FACTORY:
            if move := self._mover(column).begin():
                return move.order
        elif rows and bottom.can_pay(view) and self._prices.paying(bottom.chosen_action(view.public)) > 0:
            return actions.payment(view)
        return orders.End(self._faction)

    def _with_objective(self, planned: Order) -> Order:
        """Reveal an objective that holds. One that ends the turn waits for the actions that would not spoil it."""
        for card in objectives.holding(self._view):
            if not objectives.OBJECTIVES[card].last or isinstance(planned, orders.End) or self._spoils(planned, card):
                return orders.RevealObjective(self._faction, card)
        return planned

    def _spoils(self, order: Order, card: int) -> bool:
        after = apply(imagine(self._view, self._random), order).state
        return not objectives.holds(after.public, self._faction, card)
