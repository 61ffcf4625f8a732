"""Reads from a position what both halves draw alike: structures, tokens, and the stripes on territories."""

from collections.abc import Iterable, Iterator

from renderer.board.markers import Figure
from renderer.drawing.palette import COLOURS, FLAME, Colour
from renderer.drawing.symbols import Icon
from rules.core.board import TERRAIN, Hex
from rules.core.factions import Faction
from rules.core.position.state import Position


def structures_and_tokens(public: Position, place: Hex, named: Faction | None) -> Iterator[Figure]:
    """Yield a hex's structure, flag and trap. A structure bears its emblem unless a block has `named` its owner."""
    for faction, own in public.factions.items():
        for structure, site in own.structures.items():
            if site == place:
                yield Figure(faction, structure, badged=faction is not named)
        if own.flags or own.traps or own.sprung:
            tokens = (Icon.FLAG, own.flags), (Icon.ARMED_TRAP, own.traps), (Icon.SPRUNG_TRAP, own.sprung)
            yield from (Figure(faction, symbol) for symbol, places in tokens if place in places)


def changed_hands(before: Position | None, after: Position) -> dict[Hex, Faction]:
    """Map each territory whose control changed to its new owner, or to its old one if it has none now."""
    if before is None:
        return {}
    old, new = before.control, after.control
    return {place: new.get(place) or old[place] for place in TERRAIN if old.get(place) is not new.get(place)}


def stripes(before: Position | None, after: Position, contested: Iterable[Hex]) -> dict[Hex, Colour]:
    """Choose the colour of the stripes on each territory that changed hands or is contested."""
    changed = {place: COLOURS[faction].fill for place, faction in changed_hands(before, after).items()}
    return changed | dict.fromkeys(contested, FLAME)
