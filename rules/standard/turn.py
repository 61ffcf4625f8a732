"""The course of a turn: choosing a column, completing each action, and handing on (rules S2.1 to S2.3)."""

from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.events import TurnBegan
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import encounters, events, halting, mat, stars
from rules.standard.actions import bottom, owed
from rules.standard.draft import Draft
from rules.standard.movement import tokens
from rules.standard.orders import Choose, Decline, End
from rules.standard.terms import Column, Row
from rules.standard.topics import Topic
from rules.standard.views import SeatView


def column_choices(view: SeatView) -> Node:
    return Pick(Topic.COLUMN, mat.open_columns(view.faction, view.player), partial(Choose, view.faction))


def choose(draft: Draft, order: Choose) -> None:
    faction, player = order.faction, draft.player(order.faction)
    if closed := mat.closed_column(faction, player, order.column):
        raise IllegalOrderError(f"{closed.reason}; choose {either(mat.open_columns(faction, player))}", closed.rule)
    draft.change_faction(faction, last_column=order.column)
    draft.change(column=order.column, open_rows=(Row.TOP, Row.BOTTOM))
    draft.tell(events.ColumnChosen(faction, order.column))


def decline(draft: Draft, order: Decline) -> None:
    if draft.public.owed:
        owed.decline(draft)
    elif draft.public.encounter:
        encounters.decline_meander(draft)
    else:
        tokens.decline(draft)


def carry_on(draft: Draft) -> None:
    """Take the action that is under way as far as it goes with no decision. Stars are placed once it is complete."""
    public = draft.public
    if public.under_way is None or public.owed or public.combat:
        return
    if public.movement:
        halting.carry_on(draft)
        if draft.public.movement or draft.public.result:
            return
    elif public.under_way is Row.BOTTOM and public.column is not Column.FACTORY:
        bottom.pay_recruits(draft)
    draft.change(under_way=None)
    stars.place_stars(draft)


def end(draft: Draft, order: End) -> None:
    """Hand the turn on clockwise. A round ends before the faction that began."""
    public = draft.public
    following = public.clockwise(order.faction)[1]
    number = public.round + (following is public.turn_order[0])
    draft.clear_turn()
    draft.change(turn=following, round=number)
    draft.tell(events.TurnEnded(order.faction, public.round))
    draft.tell(TurnBegan(following, number))
