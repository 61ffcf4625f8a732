"""Rule 5.5: ship combat."""

from functools import partial

from rules.core.board import BASE
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction, Unit
from rules.core.phrases import either
from rules.core.tree import Node, Topic, pick
from rules.war.battle import rounds
from rules.war.draft import Draft
from rules.war.events import ShipsEngaged, ShipsFought
from rules.war.movement.airships import airship_bar
from rules.war.orders import Bid, Engage
from rules.war.state import Battle, PublicView, Stage
from rules.war.views import SeatView

FATAL_MARGIN = 5
_NOT_MOVED = IllegalOrderError("An airship engages only in a turn in which it was moved; staying put counts", "5.5")


def engage_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if public.move is not None and public.move.engaged:
        return IllegalOrderError("An airship engages once in a turn", "5.5")
    if refusal := airship_bar(public, faction):
        return refusal
    if public.move is None or not public.move.has_moved(Unit.AIRSHIP):
        return _NOT_MOVED
    return None


def _targets(public: PublicView, faction: Faction) -> list[Faction]:
    place = public.armies[faction].airship
    return [enemy for enemy in public.enemies(faction) if public.armies[enemy].airship == place]


def engage_choices(view: SeatView) -> Node | None:
    return pick(Topic.FACTION, _targets(view.public, view.faction), partial(Engage, view.faction))


def engage(draft: Draft, order: Engage) -> None:
    place = draft.army(order.faction).airship
    assert place is not None
    if order.enemy not in (targets := _targets(draft.public, order.faction)):
        own = order.enemy is order.faction
        fault = "You cannot engage your own airship" if own else f"{order.enemy.label} has no airship over {place}"
        others = f"; you can engage {either(enemy.label for enemy in targets)}" if targets else ""
        raise IllegalOrderError(fault + others, "5.5")
    draft.change_move(halted=True, engaged=True)
    draft.change(battle=Battle(place, order.faction, order.enemy, Stage.BIDS, round=1, in_air=True))
    draft.tell(ShipsEngaged(place, order.faction, order.enemy))


def ships_result(lead: int) -> tuple[bool, bool]:
    """Say whether an attacker with this lead wins, and whether the loser's airship is destroyed."""
    return lead >= 0, abs(lead) >= FATAL_MARGIN


def resolve(draft: Draft, attack: Bid, defence: Bid) -> None:
    attacker_won, destroyed = ships_result(attack.total - defence.total)
    winner, loser = (attack, defence) if attacker_won else (defence, attack)
    beaten = draft.army(loser.faction)
    airship = None if destroyed else BASE[loser.faction]
    draft.change_army(loser.faction, airship=airship, aboard=0, casualties=beaten.casualties + beaten.aboard)
    if destroyed:
        draft.award_trophy(winner.faction)
    draft.tell(ShipsFought(attack, defence, winner.faction, destroyed, beaten.aboard))
    rounds.console(draft, loser)
    rounds.close(draft, winner.faction)
