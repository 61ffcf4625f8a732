"""Flags and traps: springing a trap (rule S5.6), and placing either as a movement ends (S5.8)."""

from functools import partial

from rules.core import traps
from rules.core.board import TERRITORIES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Penalty
from rules.core.phrases import either
from rules.core.position.limits import MAX_TOKENS
from rules.core.tree import Node, Pick
from rules.standard import events, gains
from rules.standard.components import FACTION_ABILITY
from rules.standard.draft import Draft
from rules.standard.orders import PlaceFlag, PlaceTrap
from rules.standard.state import PublicView
from rules.standard.terms import FactionAbility, Topic
from rules.standard.views import SeatView, seat_view


def spring(draft: Draft, faction: Faction, place: Hex) -> None:
    penalty = traps.spring(draft, place)
    if penalty is Penalty.POPULARITY:
        paid = gains.lose_popularity(draft, faction, traps.COST[penalty])
    else:
        paid = traps.pay(draft, faction, penalty)
    draft.tell(events.TrapSprung(faction, place, penalty, paid))


def rearm(draft: Draft) -> None:
    """With shinobi, arm each sprung trap under a fighter that moved in this action."""
    faction, movement, player = draft.public.turn, draft.movement, draft.public.player
    if player.sprung:
        moved = {*movement.mechs, player.character if movement.character else None} & player.fighters
        if armed := traps.rearm(draft, faction, moved):
            draft.tell(events.TrapsArmed(faction, armed))


def may_place(public: PublicView) -> bool:
    """Decide whether exalt or maifuku applies, as the faction's movement ends."""
    player, movement = public.player, public.movement
    return (
        FACTION_ABILITY[public.turn] in (FactionAbility.EXALT, FactionAbility.MAIFUKU)
        and movement is not None
        and movement.character
        and player.character in TERRITORIES
        and len(player.flags) + len(player.traps) + len(player.sprung) < MAX_TOKENS
        and not any(player.character in (*one.flags, *one.traps, *one.sprung) for one in public.factions.values())
    )


def place_flag(draft: Draft, order: PlaceFlag) -> None:
    player = draft.player(order.faction)
    draft.change_faction(order.faction, flags=tuple(sorted((*player.flags, player.character))))
    draft.tell(events.FlagPlaced(order.faction, player.character))


def unplaced_traps(view: SeatView) -> list[Penalty]:
    placed = (*view.penalties.values(), *view.player.sprung.values())
    return [penalty for penalty in Penalty if penalty not in placed]


def trap_choices(view: SeatView) -> Node:
    return Pick(Topic.PENALTY, unplaced_traps(view), partial(PlaceTrap, view.faction))


def place_trap(draft: Draft, order: PlaceTrap) -> None:
    view = seat_view(draft.outcome().state, order.faction)
    if order.penalty not in (left := unplaced_traps(view)):
        raise IllegalOrderError(f"Your {order.penalty} trap is already on the board; choose {either(left)}", "S5.8")
    traps.arm(draft, {view.player.character: order.penalty})
    draft.tell(events.TrapPlaced(order.faction, view.player.character))


def decline(draft: Draft) -> None:
    draft.tell(events.TokenDeclined(draft.public.turn))
    draft.change(movement=None)
