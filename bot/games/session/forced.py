"""The bot never asks a question with one answer."""

from collections.abc import Iterator

from bot.store.log import Source, Step
from rules import Decision, Order, State, apply, pending, seat_view
from rules.core.tree import sole_order
from rules.war.orders import Fight
from rules.war.referee import decision_choices

_FORCEABLE = (Decision.EXCHANGE, Decision.DEPLOY, Decision.BID)


def forced_order(state: State) -> Order | None:
    """An order that public facts force, so that giving it at once tells nobody anything.

    A bid is forced only with no power and no card. A turn is never ended for a player, nor its first battle opened.
    """
    for faction, decision in pending(state.public).items():
        fighting_on = decision is Decision.MOVE and state.public.move is not None and state.public.move.halted
        if decision in _FORCEABLE or fighting_on:
            order = sole_order(decision_choices(seat_view(state, faction)))
            if order is not None and (not fighting_on or isinstance(order, Fight)):
                return order
    return None


def with_forced(step: Step) -> Iterator[Step]:
    """The step, and all that are forced after it."""
    yield step
    while order := forced_order(step.outcome.state):
        step = Step(step.number + 1, Source.FORCED, order, apply(step.outcome.state, order))
        yield step
