"""Which counters lie on a hex."""

from collections.abc import Iterator
from dataclasses import dataclass

from renderer.armies.counters import Airship, Blast, Block, Counter, Figure, Tag
from renderer.ink.palette import BANK, CREAM, Livery
from renderer.ink.shapes import Sign
from rules.board import Hex
from rules.factions import Faction
from rules.state import Force, PublicView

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
    forces = {faction: force for faction, army in public.armies.items() if (force := army.force(place)) != Force()}
    others = (*_fixtures(public, place, forces), *_airships(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        lines = force_counters(defender, forces[defender]), (BATTLE, *force_counters(attacker, forces[attacker]))
        return Pieces(lines, (*others, *(mark for mark in marks if mark != BATTLE)))
    counters = [counter for faction, force in forces.items() for counter in force_counters(faction, force)]
    blocks = tuple((counter,) for counter in counters if isinstance(counter, Block))
    return Pieces(blocks, (*(counter for counter in counters if not isinstance(counter, Block)), *others, *marks))


def force_counters(faction: Faction, force: Force) -> tuple[Counter, ...]:
    """The first of them bears the emblem."""
    counters: list[Counter] = [Block(faction, force.divisions)] if force.divisions else []
    for symbol, number in ((Sign.CHARACTER, int(force.character)), (Sign.MECH, force.mechs)):
        if number:
            counters.append(Figure(faction, symbol, number, badged=not counters))
    return tuple(counters)


def _airships(public: PublicView, place: Hex) -> Iterator[Counter]:
    return (Airship(faction, army.aboard) for faction, army in public.armies.items() if army.airship == place)


def _fixtures(public: PublicView, place: Hex, forces: dict[Faction, Force]) -> Iterator[Counter]:
    """Structures, flags and traps. Only one faction has flags and one traps, so those need no emblem."""
    for faction, army in public.armies.items():
        for structure, site in army.structures.items():
            if site == place:
                yield Figure(faction, structure, badged=list(forces) != [faction])
        for symbol, places in ((Sign.FLAG, army.flags), (Sign.ARMED_TRAP, army.traps), (Sign.SPRUNG_TRAP, army.sprung)):
            if place in places:
                yield Figure(faction, symbol)


def _truces(public: PublicView, place: Hex) -> Iterator[Counter]:
    """One dove, with the parties' emblems, or with the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if truces:
        yield Tag(PEACE, (Sign.TRUCE, *(truces[0].parties if len(truces) == 1 else [f"×{len(truces)}"])))
