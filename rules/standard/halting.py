"""What follows when a faction halts, in order: combats, shinobi, an encounter or the Factory, a token (rule S5.8)."""

from rules.standard import encounters, events
from rules.standard.actions import factory
from rules.standard.draft import Draft
from rules.standard.movement import tokens
from rules.standard.orders import Halt
from rules.standard.state import MoveStage, PublicView


def halt(draft: Draft, order: Halt) -> None:
    draft.change_movement(stage=MoveStage.FIGHTS, last=None, steps_left=0, stopped=False)
    draft.tell(events.Halted(order.faction))


def halt_reveals(public: PublicView) -> bool:
    """Decide whether halting now would at once show an encounter card, or the Factory's offer."""
    player = public.player
    return not public.contested and (player.character in public.encounters or factory.must_take_card(player))


def carry_on(draft: Draft) -> None:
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
