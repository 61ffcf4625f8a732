"""Which counters lie on a hex."""

from collections.abc import Iterator
from dataclasses import dataclass

from renderer.armies.counters import Airship, Blast, Block, Counter, Figure, Tag
from renderer.ink.palette import BANK, CREAM, Livery
from renderer.ink.shapes import Sign
from rules.core.board import BASE_OWNER, Hex
from rules.core.factions import Faction
from rules.war.state import Force, PublicView

BATTLE = Blast(Sign.SABRES)
PEACE = Livery(CREAM, BANK, BANK)


@dataclass(frozen=True)
class Pieces:
    """All that is on one hex: a line for each force, and then the rest."""

    lines: tuple[tuple[Counter, ...], ...] = ()
    others: tuple[Counter, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.lines or self.others)


def pieces_on(public: PublicView, place: Hex, marks: tuple[Counter, ...] = ()) -> Pieces:
    present = (faction for faction, army in public.armies.items() if place in army.ground or place in BASE_OWNER)
    forces = {faction: public.armies[faction].force(place) for faction in present}
    holder = None if place in public.contested else public.control.get(place)
    others = (*_fixtures(public, place, holder), *_airships(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        lines = _line(defender, forces[defender]), (BATTLE, *_line(attacker, forces[attacker]))
        return Pieces(lines, (*others, *(mark for mark in marks if mark != BATTLE)))
    blocks = ((Block(holder, public.armies[holder].force(place).divisions),),) if holder else ()
    units = (unit for faction, force in forces.items() for unit in _units(faction, force, badged=faction is not holder))
    return Pieces(blocks, (*units, *others, *marks))


def _line(faction: Faction, force: Force) -> tuple[Counter, ...]:
    return Block(faction, force.divisions), *_units(faction, force, badged=False)


def _units(faction: Faction, force: Force, *, badged: bool) -> Iterator[Counter]:
    """One emblem serves for them all."""
    if force.character:
        yield Figure(faction, Sign.CHARACTER, badged=badged)
    if force.mechs:
        yield Figure(faction, Sign.MECH, force.mechs, badged=badged and not force.character)


def _airships(public: PublicView, place: Hex) -> Iterator[Counter]:
    return (Airship(faction, army.aboard) for faction, army in public.armies.items() if army.airship == place)


def _fixtures(public: PublicView, place: Hex, holder: Faction | None) -> Iterator[Counter]:
    """Structures, flags and traps. Only one faction has flags and one traps, so those need no emblem."""
    for faction, army in public.armies.items():
        for structure, site in army.structures.items():
            if site == place:
                yield Figure(faction, structure, badged=faction is not holder)
        if army.flags or army.traps or army.sprung:
            tokens = (Sign.FLAG, army.flags), (Sign.ARMED_TRAP, army.traps), (Sign.SPRUNG_TRAP, army.sprung)
            yield from (Figure(faction, symbol) for symbol, places in tokens if place in places)


def _truces(public: PublicView, place: Hex) -> Iterator[Counter]:
    """One dove, with the parties' emblems, or with the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if truces:
        yield Tag(PEACE, (Sign.TRUCE, *(truces[0].parties if len(truces) == 1 else [f"×{len(truces)}"])))
