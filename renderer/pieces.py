"""Which counters lie on a hex."""

from collections.abc import Iterator
from dataclasses import dataclass

from renderer.counters import Airship, Counter, Part, Plate, letter, owned
from renderer.glyphs import Sign
from renderer.palette import ALARM, CREAM, LIVERY, PEACE, Livery
from rules.board import Hex
from rules.factions import Faction
from rules.state import Force, PublicView

ATTACK = Plate(ALARM, (Sign.ATTACK,))


@dataclass(frozen=True)
class Pieces:
    """All that is on one hex: lines of large counters, and below them the small ones."""

    lines: tuple[tuple[Counter, ...], ...] = ()
    others: tuple[Counter, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.lines or self.others)


def pieces_on(public: PublicView, place: Hex) -> Pieces:
    forces = {faction: force for faction, army in public.armies.items() if (force := army.force(place)) != Force()}
    others = (*_airships(public, place), *_fixtures(public, place), *_truces(public, place))
    if place in public.contested:
        defender, attacker = public.control[place], public.turn
        return Pieces(((_side(defender, forces[defender]),), (ATTACK, _side(attacker, forces[attacker]))), others)
    divisions = tuple((owned(faction, str(force.divisions)),) for faction, force in forces.items() if force.divisions)
    heavy = (_heavy(faction, force) for faction, force in forces.items() if force.mechs or force.character)
    return Pieces(divisions, (*heavy, *others))


def sprung_trap(livery: Livery) -> Plate:
    return Plate(Livery(CREAM, livery.fill, livery.fill), (Sign.SPRUNG_TRAP,))


def _heavy(faction: Faction, force: Force) -> Plate:
    """Mechs and the character. Beside their divisions they need no emblem of their own."""
    parts = _mechs_and_character(force)
    return Plate(LIVERY[faction], tuple(parts)) if force.divisions else owned(faction, *parts)


def _side(faction: Faction, force: Force) -> Plate:
    divisions = [str(force.divisions)] if force.divisions else []
    return owned(faction, *divisions, *_mechs_and_character(force))


def _mechs_and_character(force: Force) -> list[Part]:
    parts: list[Part] = [Sign.MECH] if force.mechs else []
    if force.mechs > 1:
        parts.append(f"×{force.mechs}")
    if force.character:
        parts.append(Sign.CHARACTER)
    return parts


def _airships(public: PublicView, place: Hex) -> Iterator[Counter]:
    for faction, army in public.armies.items():
        if army.airship == place:
            yield Airship(LIVERY[faction], letter(faction) + (f"+{army.aboard}" if army.aboard else ""))


def _fixtures(public: PublicView, place: Hex) -> Iterator[Counter]:
    """Structures, flags and traps. Only one faction has flags and one traps, so those need no emblem."""
    for faction, army in public.armies.items():
        yield from (owned(faction, structure) for structure, site in army.structures.items() if site == place)
        if place in army.flags:
            yield Plate(LIVERY[faction], (Sign.FLAG,))
        if place in army.traps:
            yield Plate(LIVERY[faction], (Sign.ARMED_TRAP,))
        if place in army.sprung:
            yield sprung_trap(LIVERY[faction])


def _truces(public: PublicView, place: Hex) -> Iterator[Counter]:
    """One counter, with the parties' letters, or the number of truces if there are several."""
    truces = [truce for truce in public.truces if place in truce.last_rounds]
    if len(truces) == 1:
        yield Plate(PEACE, (Sign.TRUCE, "".join(map(letter, truces[0].parties))))
    elif truces:
        yield Plate(PEACE, (Sign.TRUCE, f"×{len(truces)}"))
