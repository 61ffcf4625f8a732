"""Rules 5.1 to 5.4: an airship flies, loads, bombards and drops."""

from functools import partial
from itertools import pairwise

from rules.core.board import BASE_OWNER, LAKES, NEIGHBOURS, Hex
from rules.core.errors import IllegalOrderError, refuse_if
from rules.core.factions import Faction, Unit
from rules.core.phrases import count, either
from rules.core.position.frozen import added
from rules.core.position.limits import AIRSHIP_CAPACITY
from rules.core.tree import Node, Pick, Topic
from rules.war import truces
from rules.war.draft import Draft
from rules.war.events import Bombarded, Dropped, Moved
from rules.war.movement import action, corps
from rules.war.orders import Fly, Stop, stop_at
from rules.war.state import Arrival, PublicView
from rules.war.views import SeatView

BOMBARD_COST = 5
BOMBARD_KILLS = 3


def airship_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    if not public.house_rules.airships:
        return IllegalOrderError("This game is played without airships", "10")
    if public.armies[faction].airship is None:
        return IllegalOrderError(f"{faction.label}'s airship has been destroyed", "6.11")
    return None


def flight_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    return airship_bar(public, faction) or action.once_bar(Unit.AIRSHIP, public, faction)


def fly(draft: Draft, order: Fly) -> None:
    faction = order.faction
    _check_path(draft.public, faction, tuple(stop.place for stop in order.path))
    draft.tell(Moved(faction, Unit.AIRSHIP, order.path))
    for stop in order.path:
        if stop.load:
            _load(draft, faction, stop)
    end = order.path[-1].place
    draft.change_army(faction, airship=end)
    action.count_moved(draft, Unit.AIRSHIP, end)
    if order.bombard:
        _bombard(draft, faction, end)
    if order.drop:
        _drop(draft, faction, end, order.drop)


def _check_path(public: PublicView, faction: Faction, path: tuple[Hex, ...]) -> None:
    start, limit = public.armies[faction].airship, public.house_rules.airship_range
    if path[:1] != (start,):
        raise IllegalOrderError(f"The airship is at {start}, so its path begins there", "5.1")
    if len(path) - 1 > limit:
        raise IllegalOrderError(f"An airship flies at most {count(limit, 'step')}, not {len(path) - 1}", "5.1")
    for origin, to in pairwise(path):
        if to == origin and to not in BASE_OWNER:
            raise IllegalOrderError(f"A step always changes place; to stay over {to}, name it only once", "5.1")
        if to not in NEIGHBOURS[origin]:
            fault = f"{to} is a base, which no airship enters" if to in BASE_OWNER else f"{to} is not next to {origin}"
            raise IllegalOrderError(f"{fault}; from {origin} it can fly to {either(sorted(NEIGHBOURS[origin]))}", "5.1")
    if path[-1] in BASE_OWNER:
        raise IllegalOrderError("An airship can stay put over a territory, but not at its base", "5.1")


def _load(draft: Draft, faction: Faction, stop: Stop) -> None:
    corps.check_leaving(draft.public, faction, stop.place, stop.load, "5.2")
    if (aboard := draft.army(faction).aboard + stop.load) > AIRSHIP_CAPACITY:
        raise IllegalOrderError(f"An airship holds {AIRSHIP_CAPACITY} divisions, and that would be {aboard}", "5.2")
    draft.public, weary = corps.lift(draft.public, faction, stop.place, stop.load)
    draft.change_army(faction, aboard=aboard)
    draft.change_move(marched_aboard=draft.move.marched_aboard + weary)


def bombard_kills(public: PublicView, faction: Faction, place: Hex) -> int:
    """Count the divisions that a bombardment would destroy there."""
    enemy = public.enemy_on(place, faction)
    return kills_among(public.armies[enemy].divisions.get(place, 0)) if enemy else 0


def kills_among(divisions: int) -> int:
    """Rule 5.3: a bombardment destroys up to 3 divisions, and never the last."""
    return max(0, min(BOMBARD_KILLS, divisions - 1))


def _bombard_bar(public: PublicView, faction: Faction, place: Hex) -> IllegalOrderError | None:
    if not bombard_kills(public, faction, place):
        return IllegalOrderError(f"A bombardment needs at least 2 enemy divisions on {place}", "5.3")
    if (power := public.armies[faction].power) < BOMBARD_COST:
        return IllegalOrderError(f"A bombardment costs {BOMBARD_COST} power, and you have {power}", "5.3")
    return None


def _bombard(draft: Draft, faction: Faction, place: Hex) -> None:
    refuse_if(_bombard_bar(draft.public, faction, place))
    enemy, kills = draft.public.control[place], bombard_kills(draft.public, faction, place)
    draft.tell(Bombarded(faction, place, enemy, kills))
    truces.trespass(draft, faction, place, "bombard")
    draft.add_power(faction, -BOMBARD_COST)
    draft.destroy_divisions(enemy, place, kills)


def _drop(draft: Draft, faction: Faction, place: Hex, dropped: int) -> None:
    army, move = draft.army(faction), draft.move
    if not 0 < dropped <= army.aboard:
        raise IllegalOrderError(f"The airship cannot drop {dropped}: it has {army.aboard} aboard", "5.4")
    if place in LAKES:
        raise IllegalOrderError(f"{place} is a lake, and divisions are never dropped on one", "5.4")
    draft.tell(Dropped(faction, place, dropped))
    truces.trespass(draft, faction, place, "drop on")
    weary = max(0, dropped - (army.aboard - move.marched_aboard))  # those that have not marched go first
    draft.change_army(faction, aboard=army.aboard - dropped, divisions=added(army.divisions, place, dropped))
    draft.change_move(marched=added(move.marched, place, weary), marched_aboard=move.marched_aboard - weary)
    action.arrive(draft, faction, Arrival(Unit.AIRSHIP, place, place, dropped))


def flight_choices(view: SeatView) -> Node:
    assert view.army.airship is not None
    return Pick(Topic.ORIGIN, [view.army.airship], lambda origin: _path_choices(view, (origin,)))


def _path_choices(view: SeatView, path: tuple[Hex, ...]) -> Node:
    if len(path) > view.public.house_rules.airship_range:
        return _load_choices(view, path, ())
    onward = sorted(NEIGHBOURS[path[-1]])
    return Pick(
        Topic.STEP,
        onward if path[-1] in BASE_OWNER else [None, *onward],
        lambda step: _load_choices(view, path, ()) if step is None else _path_choices(view, (*path, step)),
    )


def _load_choices(view: SeatView, path: tuple[Hex, ...], stops: tuple[Stop, ...]) -> Node:
    aboard = view.army.aboard + sum(stop.load for stop in stops)
    if len(stops) == len(path):
        return _strike_choices(view, stops, aboard)
    place = path[len(stops)]
    left = corps.spare(view.army, place) - sum(stop.load for stop in stops if stop.place == place)
    most = 0 if place in view.public.contested else min(left, AIRSHIP_CAPACITY - aboard)
    return Pick(
        Topic.LOAD, range(most + 1), lambda load: _load_choices(view, path, (*stops, stop_at(place, load))), place
    )


def _strike_choices(view: SeatView, stops: tuple[Stop, ...], aboard: int) -> Node:
    public, faction, end = view.public, view.faction, stops[-1].place
    at_peace = end in truces.barred(public, faction)
    drops = range(1 if at_peace or end in LAKES else aboard + 1)
    return Pick(
        Topic.BOMBARD,
        [False] if at_peace or _bombard_bar(public, faction, end) else [False, True],
        lambda bombard: Pick(Topic.DROP, drops, partial(Fly, faction, stops, bombard), end),
        end,
    )
