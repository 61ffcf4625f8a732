"""Rule 3.4: how many units a Move action moves, and how it ends."""

from functools import cache, lru_cache

from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Action, Faction, Unit, Upgrade
from rules.core.phrases import series
from rules.core.position.frozen import added
from rules.war.actions import rearm_traps, repeat_bar
from rules.war.draft import Draft
from rules.war.ending import end_turn
from rules.war.movement import steps
from rules.war.orders import End
from rules.war.state import Army, Arrival, PublicView

_HALTED = IllegalOrderError("Movement ended with this turn's first fight, engagement or razing", "3.4")


def unit_allowance(army: Army) -> int:
    return 3 if Upgrade.MOVE in army.upgrades else 2


def move_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if public.move is None:
        return repeat_bar(public, faction, Action.MOVE)
    if public.move.halted:
        return _HALTED
    if len(public.move.moved) >= (allowance := unit_allowance(public.armies[faction])):
        return _all_moved(faction, allowance)
    return None


@cache
def _all_moved(faction: Faction, allowance: int) -> IllegalOrderError:
    return IllegalOrderError(f"{faction.label} moves at most {allowance} units in a turn, and has done so", "3.4")


def moves_left(public: PublicView, faction: Faction) -> int:
    """Count the units that the faction whose turn it is may still move."""
    if move_bar(public, faction):
        return 0
    return unit_allowance(public.armies[faction]) - (len(public.move.moved) if public.move else 0)


def once_bar(unit: Unit, public: PublicView, faction: Faction) -> IllegalOrderError | None:
    """Refuse a second move of the character or the airship, of which a faction has one."""
    if public.move is not None and public.move.has_moved(unit):
        return _has_moved(unit)
    return None


@cache
def _has_moved(unit: Unit) -> IllegalOrderError:
    return IllegalOrderError(f"The {unit} has already moved in this turn", "3.4")


def count_moved(draft: Draft, unit: Unit, place: Hex, *, marched: int = 0) -> None:
    """Note where a unit's move ended, and how many of the divisions that it brought have marched."""
    move = draft.move
    weary = added(move.marched, place, marched) if marched else move.marched
    draft.change_move(moved=(*move.moved, (unit, place)), marched=weary)


def arrive(draft: Draft, faction: Faction, arrival: Arrival) -> None:
    """Handle ground units entering a territory: spring its trap, and note an attacker's way back."""
    steps.spring(draft, faction, arrival.territory)
    if draft.public.enemy_on(arrival.territory, faction):
        draft.change_move(arrivals=(*draft.move.arrivals, arrival))


def end_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    return battles_left("The turn cannot end", public.contested, "6.1")


@lru_cache(maxsize=1024)
def battles_left(barred: str, contested: tuple[Hex, ...], rule: str) -> IllegalOrderError | None:
    """Refuse what must wait until every contested territory has been fought for."""
    return IllegalOrderError(f"{barred} while a battle is left: fight {series(contested)}", rule) if contested else None


def end(draft: Draft, order: End) -> None:
    rearm_traps(draft, order.faction)
    end_turn(draft, Action.MOVE)
