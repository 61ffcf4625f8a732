"""The sudden end of the first half: attackers go back (rule S10.1), and the factions are scored (S10.2)."""

from rules.core.board import BASE, Hex
from rules.core.factions import Faction
from rules.standard import events, scoring
from rules.standard.draft import Draft
from rules.standard.movement import units
from rules.standard.orders import Load
from rules.standard.state import Ending, Result


def end_half(draft: Draft, ending: Ending, ended_by: Faction | None = None) -> None:
    abandon_turn(draft)
    result = Result(ending, () if ending is Ending.ABORTED else scoring.standings(draft.public), ended_by)
    draft.change(result=result)
    draft.change_secrets(forgone={})
    draft.tell(events.HalfEnded(result))


def abandon_turn(draft: Draft) -> None:
    """Play nothing more of the turn."""
    for place in draft.public.contested:
        call_off(draft, place)
    if draft.public.encounter:
        draft.close_encounter()
    draft.change(owed=None, movement=None, under_way=None)
    draft.clear_turn()


def call_off(draft: Draft, place: Hex) -> None:
    """Send each attacking fighter back to the hex that it entered from, with what it carried on that step."""
    faction, arrivals, combat = draft.public.turn, draft.movement.arrivals, draft.public.combat
    if combat and combat.territory == place:
        draft.change(combat=None)
        draft.change_secrets(bids={})
        draft.tell(events.CombatEnded(place, None))
    for one in (one for one in arrivals if one.territory == place):
        blocked = draft.public.enemy_on(one.origin, faction) is not None
        to, load = (BASE[faction], Load(one.load.workers)) if blocked else (one.origin, one.load)
        units.carry(draft, faction, one.unit, place, to, load)
        draft.tell(events.AttackerReturned(faction, one.unit, place, to, load))
    draft.change_movement(arrivals=tuple(one for one in arrivals if one.territory != place))
