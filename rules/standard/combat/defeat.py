"""The loser leaves, and the winner earns a star (rules S6.5 to S6.7)."""

from functools import partial

from rules.core.board import BASE, LAKES, NEIGHBOURS, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import events, stars
from rules.standard.draft import Draft
from rules.standard.movement import units
from rules.standard.orders import Flee
from rules.standard.state import CombatStage, Force, Player, PublicView
from rules.standard.terms import Star
from rules.standard.topics import Topic
from rules.standard.views import SeatView


def refuges(public: PublicView, loser: Faction) -> list[Hex]:
    """List the lakes to which seaworthy lets the loser of the open combat flee."""
    assert public.combat is not None
    if Ability.SEAWORTHY not in public.factions[loser].abilities:
        return []
    return sorted(lake for lake in NEIGHBOURS[public.combat.territory] & LAKES if not public.enemy_on(lake, loser))


def withdraw(draft: Draft, loser: Faction) -> None:
    """Send the loser home, or ask it where to flee."""
    if refuges(draft.public, loser):
        draft.change_combat(stage=CombatStage.FLEE, asked=loser)
    else:
        _leave(draft, loser, BASE[loser])


def flee_choices(view: SeatView) -> Node:
    places = [*refuges(view.public, view.faction), BASE[view.faction]]
    return Pick(Topic.DESTINATION, places, partial(Flee, view.faction))


def flee(draft: Draft, order: Flee) -> None:
    lakes = refuges(draft.public, order.faction)
    if order.to not in (*lakes, BASE[order.faction]):
        reason = (
            f"Your fighters flee to a neighbouring lake with no enemy unit, or home; use {either([*lakes, 'home'])}"
        )
        raise IllegalOrderError(reason, "S6.5")
    _leave(draft, order.faction, order.to)


def loses_popularity(attacker: Player) -> bool:
    """Decide whether a winning attacker loses popularity for the workers that it sends home (rule S6.6)."""
    return Ability.CAMARADERIE not in attacker.abilities


def _leave(draft: Draft, loser: Faction, to: Hex) -> None:
    place, winner = draft.combat.territory, draft.combat.opponent(loser)
    beaten = draft.player(loser).force(place)
    fighters = Force(mechs=beaten.mechs, character=beaten.character)
    units.shift(draft, loser, place, to, fighters)
    draft.tell(events.FightersWithdrew(loser, place, to, fighters))
    costly = winner is draft.combat.attacker and loses_popularity(draft.player(winner))
    units.send_workers_home(draft, loser, place, winner, costly=costly)
    draft.change(combat=None)
    draft.change_movement(arrivals=tuple(one for one in draft.movement.arrivals if one.territory != place))
    draft.tell(events.CombatEnded(place, winner))
    stars.place_stars(draft, winner, Star.COMBAT)
