"""Where any faction's units could get to in one action, and by which steps (rules S5.1, S5.5 and S8.3)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rules.core.board import ACROSS_RIVER, Hex
from rules.core.factions import Faction
from rules.core.reach import Way
from rules.core.steps import READS_THE_POSITION, free_steps
from rules.standard.movement import moving, steps
from rules.standard.movement.units import shifted
from rules.standard.state import Movement, PublicView
from rules.standard.terms import Column, Unit


def ways(public: PublicView, faction: Faction) -> dict[Hex, list[Way]]:
    """List for each hex the shortest way there of each unit, by the Move column or else by the Factory card.

    It takes a whole action from where the units stand, and each unit as the first to move.
    """
    calm, found = replace(public, turn=faction, movement=None), defaultdict[Hex, list[Way]](list)
    player = calm.player
    units = [*fighters(calm, faction), *((Unit.WORKER, place) for place in dict.fromkeys(player.workers))]
    for unit, origin in units:
        usual = step_limit(calm, faction, unit, Column.MOVE)
        most = step_limit(calm, faction, unit, Column.FACTORY) if player.factory_card else usual
        for end, path in paths(calm, faction, unit, origin, most).items():
            found[end].append(Way(unit, path, by_factory_card=len(path) - 1 > usual))
    return {end: sorted(found[end], key=lambda way: (way.by_factory_card, len(way.path))) for end in sorted(found)}


def fighters(public: PublicView, faction: Faction) -> list[tuple[Unit, Hex]]:
    player = public.factions[faction]
    return [(Unit.CHARACTER, player.character), *((Unit.MECH, place) for place in player.mechs)]


def step_limit(public: PublicView, faction: Faction, unit: Unit, column: Column) -> int:
    return moving.step_limit(replace(public, turn=faction, column=column), unit)


def paths(public: PublicView, faction: Faction, unit: Unit, origin: Hex, most: int) -> dict[Hex, tuple[Hex, ...]]:
    """Find the shortest path to each other hex on which one unit could end, in at most so many steps."""
    found: dict[Hex, tuple[Hex, ...]] = {}
    for path in sorted(_walks(public, faction, unit, (origin,), most), key=len):
        if path[-1] != origin:
            found.setdefault(path[-1], path)
    return found


def _walks(
    public: PublicView, faction: Faction, unit: Unit, path: tuple[Hex, ...], left: int
) -> Iterator[tuple[Hex, ...]]:
    for to in steps.open_steps(public, faction, unit, path[-1]):
        yield (*path, to)
        if left > 1 and not moving.ends_move(public, faction, unit, to):
            yield from _walks(_after_step(public, faction, unit, path[-1], to), faction, unit, (*path, to), left - 1)


def _after_step(public: PublicView, faction: Faction, unit: Unit, origin: Hex, to: Hex) -> PublicView:
    """Change as much of the position as the next step depends on: whether toka is used, and where a fighter stands."""
    player = public.factions[faction]
    if unit is Unit.WORKER:
        return public
    if to in ACROSS_RIVER[origin] and to not in free_steps(public, faction, origin):
        public = replace(public, movement=replace(public.movement or Movement(), toka_used=True))
    if READS_THE_POSITION.isdisjoint(player.abilities):
        return public
    return public.with_player(
        faction, {"character": to} if unit is Unit.CHARACTER else {"mechs": shifted(player.mechs, origin, to, 1)}
    )
