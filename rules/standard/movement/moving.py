"""Moving units a step at a time (rule S5.1), and what entering a territory does (S5.5 to S5.7)."""

from collections.abc import Callable
from functools import partial

from rules.core.board import ACROSS_RIVER, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import count, either
from rules.core.position.frozen import evolve
from rules.core.steps import free_steps, pace
from rules.core.traps import armed_against
from rules.core.tree import Node, Pick
from rules.standard import events, mat
from rules.standard.draft import Draft
from rules.standard.movement import steps, tokens, units
from rules.standard.orders import FirstStep, Load, Onward
from rules.standard.state import Arrival, Movement, PublicView
from rules.standard.terms import Column, Row, Slot, Topic, Unit
from rules.standard.views import SeatView

_NOTHING_MOVED = Movement()


def unit_limit(public: PublicView) -> int:
    """Count the units that may move in the chosen column (rules S3.5 and S8.3)."""
    return 1 if public.column is Column.FACTORY else mat.slot_value(public.player, Slot.MOVE)


def step_limit(public: PublicView, unit: Unit) -> int:
    """Count the steps that a unit may take in the chosen column (rules S5.1 and S8.3)."""
    plain = mat.FACTORY_STEPS if public.column is Column.FACTORY else 1
    return plain if unit is Unit.WORKER else plain + pace(public.player) - 1


def unmoved(public: PublicView, unit: Unit) -> list[Hex]:
    """List the hexes with a unit of this kind that has not moved in this action."""
    player, movement = public.player, public.movement or _NOTHING_MOVED
    if unit is Unit.CHARACTER:
        return [] if movement.character else [player.character]
    places, moved = (player.workers, movement.workers) if unit is Unit.WORKER else (player.mechs, movement.mechs)
    if not moved:
        return list(dict.fromkeys(places))
    return [place for place in dict.fromkeys(places) if places.count(place) > moved.count(place)]


def _is_full(public: PublicView) -> bool:
    return public.movement is not None and public.movement.units >= unit_limit(public)


def can_move(unit: Unit, view: SeatView) -> bool:
    public = view.public
    if not _is_full(public):
        for origin in unmoved(public, unit):
            if steps.can_step(public, view.faction, unit, origin):
                return True
    return False


def first_step_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if not _is_full(public):
        return None
    rule = "S8.3" if public.column is Column.FACTORY else "S3.5"
    return IllegalOrderError(f'This action moves {count(unit_limit(public), "unit")}, and no more; now "halt"', rule)


def first_step_choices(kind: type[FirstStep], view: SeatView) -> Node:
    public, faction, unit = view.public, view.faction, kind.unit
    origins = [origin for origin in unmoved(public, unit) if steps.can_step(public, faction, unit, origin)]
    return Pick(
        Topic.ORIGIN, origins, lambda origin: _step_choices(public, unit, origin, partial(kind, faction, origin))
    )


def _step_choices(public: PublicView, unit: Unit, origin: Hex, done: Callable[[Hex, Load], Node]) -> Node:
    loading = partial(steps.load_choices, public, unit, origin, done)
    return Pick(Topic.DESTINATION, steps.open_steps(public, public.turn, unit, origin), loading, origin)


def first_step(draft: Draft, order: FirstStep) -> None:
    public, unit, origin = draft.public, order.unit, order.origin
    if origin not in unmoved(public, unit):
        raise _no_such_unit(public, unit, origin)
    if public.movement is None:
        draft.begin(Row.BOTTOM if public.column is Column.FACTORY else Row.TOP)
    movement = public.movement or _NOTHING_MOVED
    begun: dict[str, object] = {"units": movement.units + 1, "steps_left": step_limit(public, unit)}
    if unit is Unit.CHARACTER:
        begun["character"] = True
    elif unit is Unit.MECH:
        begun["mechs"] = tuple(sorted((*movement.mechs, origin)))
    else:
        begun["workers"] = tuple(sorted((*movement.workers, origin)))
    _step(draft, evolve(movement, begun), events.Stepped(order.faction, unit, origin, order.to, order.load, False))


def _no_such_unit(public: PublicView, unit: Unit, origin: Hex) -> IllegalOrderError:
    force, others = public.player.force(origin), unmoved(public, unit)
    if not force.has(unit):
        fault = f"You have no {unit} on {origin}"
    elif public.movement and public.movement.last == (unit, origin) and public.movement.steps_left:
        return IllegalOrderError(f'The {unit} on {origin} has begun its move; take its next step with "onward"', "S5.1")
    else:
        fault = f"The {unit} on {origin} has already moved in this action"
    return IllegalOrderError(f"{fault}; you can move from {either(others)}" if others else fault, "S5.1")


def _last(public: PublicView) -> tuple[Unit, Hex]:
    last = public.movement.last if public.movement else None
    assert last is not None
    return last


def can_go_onward(view: SeatView) -> bool:
    public = view.public
    return bool(public.movement and public.movement.steps_left) and steps.can_step(public, view.faction, *_last(public))


def onward_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    assert public.movement is not None
    if public.movement.steps_left:
        return None
    if public.movement.last is None:
        return IllegalOrderError("The unit that stepped last is no longer there", "S5.1")
    (unit, place), stopped = _last(public), public.movement.stopped
    if stopped:
        return IllegalOrderError(f"The {unit}'s move ended as it entered {place}", "S5.5")
    rule = "S8.3" if public.column is Column.FACTORY else "S5.1"
    return IllegalOrderError(f"The {unit} on {place} has taken its {count(step_limit(public, unit), 'step')}", rule)


def onward_choices(view: SeatView) -> Node:
    return _step_choices(view.public, *_last(view.public), partial(Onward, view.faction))


def onward(draft: Draft, order: Onward) -> None:
    _step(draft, draft.movement, events.Stepped(order.faction, *_last(draft.public), order.to, order.load, True))


def _step(draft: Draft, movement: Movement, step: events.Stepped) -> None:
    """Take a step of a unit that `movement` already counts as moved."""
    public, faction, unit, origin, to, load = draft.public, step.faction, step.unit, step.origin, step.to, step.load
    steps.check_step(public, faction, unit, origin, to)
    steps.check_load(public, unit, origin, to, load)
    units.carry(draft, faction, unit, origin, to, load)
    draft.tell(step)
    stopped, contested = _enter(draft, public, step)
    moved_workers = 1 if unit is Unit.WORKER else min(load.workers, movement.workers.count(origin))
    changes = {
        "workers": units.shifted(movement.workers, origin, to, moved_workers),
        "mechs": units.shifted(movement.mechs, origin, to, unit is Unit.MECH),
        "last": (unit, to),
        "steps_left": 0 if stopped else movement.steps_left - 1,
        "stopped": stopped,
        "toka_used": movement.toka_used or _needs_toka(public, step),
        "arrivals": (*movement.arrivals, Arrival(unit, origin, to, load)) if contested else movement.arrivals,
    }
    draft.change(movement=evolve(movement, changes))


def _needs_toka(public: PublicView, step: events.Stepped) -> bool:
    """Toka is used up only by a step that is not legal otherwise."""
    crossing = step.unit is not Unit.WORKER and step.to in ACROSS_RIVER[step.origin]
    return crossing and step.to not in free_steps(public, step.faction, step.origin)


def ends_move(public: PublicView, faction: Faction, unit: Unit, place: Hex) -> bool:
    """Decide whether a unit's move ends as it enters a territory (rule S5.5)."""
    encounters = unit is Unit.CHARACTER and place in public.encounters
    return encounters or public.enemy_on(place, faction) is not None or armed_against(public, faction, place)


def _enter(draft: Draft, before: PublicView, step: events.Stepped) -> tuple[bool, bool]:
    """Spring a trap, and send lone workers home. Returns whether the move ends here, and whether in a combat."""
    faction, place = step.faction, step.to
    if armed_against(before, faction, place):
        tokens.spring(draft, faction, place)
    enemy = before.enemy_on(place, faction)
    contested = enemy is not None and place in before.factions[enemy].fighters
    if enemy and not contested:
        units.send_workers_home(draft, enemy, place, faction, costly=True)
    return ends_move(before, faction, step.unit, place), contested
