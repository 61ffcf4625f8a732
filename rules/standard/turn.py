"""The course of a turn in the first half."""

from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.events import TurnBegan
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import events, mat
from rules.standard.actions import bottom, encounters, factory, owed
from rules.standard.draft import Draft
from rules.standard.movement import tokens
from rules.standard.orders import Choose, Decline, End, Halt
from rules.standard.state import MoveStage, PublicView
from rules.standard.terms import Column, Row, Topic
from rules.standard.views import SeatView
from rules.standard.winning import stars

# What follows when a faction halts, in order: combats, shinobi, an encounter or the Factory, a token (rule S5.8).


def halt(draft: Draft, order: Halt) -> None:
    draft.change_movement(stage=MoveStage.FIGHTS, last=None, steps_left=0, stopped=False)
    draft.tell(events.Halted(order.faction))


def halt_reveals(public: PublicView) -> bool:
    """Decide whether halting now would at once show an encounter card, or the Factory's offer."""
    player = public.player
    return not public.contested and (player.character in public.encounters or factory.must_take_card(player))


def finish_movement(draft: Draft) -> None:
    """Go through what is left of a movement, until the faction must decide or the movement is over."""
    stage = draft.movement.stage
    if stage is MoveStage.STEPS or draft.public.contested:
        return
    if stage is MoveStage.FIGHTS:
        tokens.rearm(draft)
        if draft.public.player.character in draft.public.encounters:
            draft.change_movement(stage=MoveStage.ENCOUNTER)
            encounters.draw(draft)
    if draft.public.encounter:
        encounters.carry_on(draft)
    public = draft.public
    if public.encounter or public.result:
        return
    if factory.must_take_card(public.player):
        if stage is not MoveStage.FACTORY:
            draft.change_movement(stage=MoveStage.FACTORY)
            draft.tell(events.OfferShown(public.turn, public.offer_size))
    elif tokens.may_place(public):
        draft.change_movement(stage=MoveStage.TOKEN)
    else:
        draft.change(movement=None)


# The course of a turn: choosing a column, completing each action, and handing on (rules S2.1 to S2.3).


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
        finish_movement(draft)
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
