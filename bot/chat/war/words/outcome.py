"""Say beforehand what the end of a turn would decide: a surrender, or the war."""

from rules import Faction, Order, PublicView, apply, pending
from rules.core.errors import OrderError
from rules.war import orders
from rules.war.decisions import Decision
from rules.war.events import Event, Surrendered, WarEnded
from rules.war.lookahead.imagining import blind
from rules.war.phrases import result_sentence
from rules.war.state import Result

ENDS_TURN = (orders.Produce, orders.Bolster, orders.Gain, orders.Pass, orders.End)


def _tried(public: PublicView, order: Order) -> tuple[Event, ...]:
    """Try an order that ends a turn, without the secrets. Any other order, or one that is not open, brings nothing."""
    try:
        return apply(blind(public), order).events if isinstance(order, ENDS_TURN) else ()
    except OrderError:
        return ()


def result_of(public: PublicView, order: Order) -> Result | None:
    return next((event.result for event in _tried(public, order) if isinstance(event, WarEnded)), None)


def surrenders(public: PublicView, order: Order) -> list[Faction]:
    return [event.faction for event in _tried(public, order) if isinstance(event, Surrendered)]


def foretold(public: PublicView, order: Order) -> list[str]:
    """Word what the end of the turn would decide, for whoever is about to give this order."""
    lines = [
        "⚠️ **You surrender as this turn ends,** since an enemy is on your gate."
        if loser is order.faction
        else f"🏳️ **{loser.label} surrenders to you** as this turn ends."
        for loser in surrenders(public, order)
    ]
    if (result := result_of(public, order)) is None:
        return lines
    if result.winner is order.faction:
        return [*lines, "🏆 **This wins you the war.**"]
    return [*lines, f"⚠️ **This ends the war.** {result_sentence(result)}"]


def within_reach(public: PublicView, faction: Faction) -> str:
    """Give a sentence to add to a seat's task if it has only to end its turn to win, and otherwise nothing."""
    moving = pending(public).get(faction) is Decision.MOVE
    result = result_of(public, orders.End(faction) if moving else orders.Pass(faction))
    if result is None or result.winner is not faction:
        return ""
    return " 🏆 **End your turn to win the war.**" if moving else " 🏆 **Pass, and you win the war.**"
