"""Read a typed text as the orders to play: those that it holds, and those that go without saying before them."""

from rules.core.errors import IllegalOrderError, OrderError, UnreadableOrderError, refuse_if
from rules.core.notation.typed import closing_word
from rules.core.orders import Order
from rules.core.phrases import quote
from rules.standard import events, orders
from rules.standard.actions import bottom
from rules.standard.decisions import BOTTOM_ORDERS, SETTLED_BY, TOP_ORDERS, Decision, answers, pending
from rules.standard.engine import STANDARD
from rules.standard.preview import Preview
from rules.standard.referee import bar, decision_choices
from rules.standard.terms import Benefit, BottomAction, Column
from rules.standard.turn import halt_reveals
from rules.standard.typed.short_forms import payments, read_short, which
from rules.standard.typed.spelling import KINDS, split_orders, verb_of
from rules.standard.views import SeatView

_COLUMN_OF = {kind: column for column, kinds in TOP_ORDERS.items() for kind in kinds}
_IMPROVEMENTS = {SETTLED_BY[Benefit(action)]: action for action in BottomAction}
_AFTER_A_HALT = (
    *(orders.Fight, orders.PlaceFlag, orders.PlaceTrap, orders.Pay, *_IMPROVEMENTS),
    *(orders.RevealObjective, orders.End),
)
_CHANGES_NO_CHOICE = (events.CardsDrawn, events.GainForgone, events.FactoryCardTaken, events.ObjectiveRevealed)
"""What reveals something, yet leaves the same orders open whatever the secrets are, but for those that name a card."""


def read_typed(view: SeatView, text: str) -> tuple[Order, ...]:
    """Read one order or several, such as "trade 2 oil D7, upgrade move deploy, end". Raises `OrderError`.

    They are tried on made-up secrets, and none may follow one that shows something new: were the real game to refuse
    it, the seat would have learned a secret and played nothing.
    """
    parts, preview = split_orders(text), Preview(view)
    for named, _ in parts:
        if named and named is not view.faction:
            raise UnreadableOrderError(f"You play {view.faction.label}, and cannot give orders for {named.label}.")
    if len(parts) == 1 and _names_a_column(view, parts[0][1]):
        parts = [(None, f"choose {parts[0][1]}")]
    for _, part in parts:
        if preview.view.public.result and preview.orders:
            break
        try:
            _read_next(preview, part)
        except OrderError as refusal:
            if len(parts) == 1 or view.faction not in pending(view.public):
                raise
            raise OrderError(f"Nothing was played, because of {quote(part)}: {refusal}") from None
    return tuple(preview.orders)


def ready_for(view: SeatView, kind: type[Order]) -> SeatView:
    """Find the position in which a typed order of this type would be played. Raises `OrderError`."""
    _lead_up_to(preview := Preview(view), kind)
    return preview.view


def _names_a_column(view: SeatView, text: str) -> bool:
    return pending(view.public).get(view.faction) is Decision.COLUMN and text.lower().strip(" .!") in tuple(Column)


def _read_next(preview: Preview, text: str) -> None:
    word = closing_word(text)
    if word == "done moving":
        text = orders.Halt.verb
    elif word:
        _close(preview, word)
        return
    verb = verb_of(text)
    if verb == orders.Halt.verb and orders.Halt(preview.view.faction) in preview.forced:
        return
    _check_nothing_is_shown(preview)
    if kind := orders.MoveWorker if verb == "move" else KINDS.get(verb):
        _lead_up_to(preview, kind)
    if preview.view.public.result and preview.orders:
        return
    for order in read_short(preview.view, text):
        _play(preview, order)


def _close(preview: Preview, word: str) -> None:
    """Read "done" or "skip" as the end of what is under way: the moving, an offer of a gain, or the turn."""
    view, faction = preview.view, preview.view.faction
    decision = pending(view.public).get(faction)
    if decision is Decision.COLUMN:
        raise UnreadableOrderError('Every turn needs a column, even with no action. Type such as "choose trade, end".')
    if decision is Decision.MOVE:
        _play(preview, orders.Halt(faction))
        if not halt_reveals(view.public) and _open_orders(preview.view) == {orders.End}:
            _play(preview, orders.End(faction))
    elif orders.Decline in answers(view.public, faction):
        _play(preview, orders.Decline(faction))
    elif word == "skip" and decision is Decision.ARTILLERY:
        _play(preview, orders.Artillery(faction, False))
    elif word == "skip" and decision is Decision.ACTION and _has_both_actions(view):
        raise UnreadableOrderError('To skip the top action, type the bottom one. To skip both, type "end".')
    else:
        _play(preview, orders.End(faction))


def _open_orders(view: SeatView) -> set[type[Order]]:
    return set(decision_choices(view).options) if view.faction in pending(view.public) else set()


def _has_both_actions(view: SeatView) -> bool:
    assert view.public.column is not None
    open_now, column = _open_orders(view), view.public.column
    return all(open_now.intersection(row[column]) for row in (TOP_ORDERS, BOTTOM_ORDERS))


def _play(preview: Preview, order: Order) -> None:
    _check_nothing_is_shown(preview)
    by_chance = any(isinstance(event, events.CardsDrawn | events.CoinsGiven) for event in preview.events)
    if by_chance and (STANDARD.cards_in(order) or isinstance(order, orders.RevealObjective)):
        raise UnreadableOrderError("It depends on what the orders before it bring, so give it after them.")
    if preview.orders:  # the rules would add what may follow those, which are not played after all
        refuse_if(bar(preview.view.public, order.faction, type(order)))
    preview.play(order)


def _check_nothing_is_shown(preview: Preview) -> None:
    if any((event.reveals or event.final) and not isinstance(event, _CHANGES_NO_CHOICE) for event in preview.events):
        last = STANDARD.write_order(preview.orders[-1])
        raise UnreadableOrderError(f'Stop after "{last}", and see what it brings before you go on.')


def _lead_up_to(preview: Preview, kind: type[Order]) -> None:
    """Play what an order of this type implies: its column, a halt that shows nothing, and the only way to pay."""
    faction = preview.view.faction
    decision = pending(preview.view.public).get(faction)
    if decision is Decision.COLUMN and kind in _COLUMN_OF:
        _play(preview, orders.Choose(faction, _COLUMN_OF[kind]))
    if decision is Decision.MOVE and kind in _AFTER_A_HALT and not halt_reveals(preview.view.public):
        _play(preview, orders.Halt(faction))
    public = preview.view.public
    if kind in _IMPROVEMENTS and orders.Pay in answers(public, faction):
        if (action := bottom.chosen_action(public)) is not _IMPROVEMENTS[kind]:
            raise IllegalOrderError(f"The bottom action of this column is {action}, not {kind.verb}", "S2.2")
        refuse_if(bar(public, faction, orders.Pay))
        ways = payments(preview.view)
        if ways[1:] or ways[0].card:
            raise which("first how you pay", ways)
        _play(preview, ways[0])
