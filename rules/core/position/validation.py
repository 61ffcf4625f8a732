"""The checks of a position that both halves make. Each fault names the key that a war file would use."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from rules.core.board import BASE_OWNER, LAKES, TERRAIN, Hex
from rules.core.errors import Faults
from rules.core.factions import ABILITIES, FLAG_BEARER, TRAPPER, Ability, Faction
from rules.core.phrases import count, either
from rules.core.position import limits
from rules.core.position.state import BaseSecrets, FactionState, Position


def foreign_base(public: Position, faction: Faction, place: Hex | None) -> str | None:
    """Say why a piece cannot stand in that base. Only wayfare leads into another's, and only an unused one."""
    owner = BASE_OWNER.get(place or "")
    if owner in (None, faction) or (Ability.WAYFARE in ABILITIES[faction] and owner not in public.factions):
        return None
    return f"{place} is another faction's base; write \"home\" for {faction.label}'s own."


def belonging_faults(faction: Faction, own: FactionState) -> Faults:
    """Check a faction's abilities, structures and tokens. The keys are within its own table."""
    for ability in own.abilities:
        if ability not in ABILITIES[faction]:
            yield "abilities", f"{faction.label} has no {ability}; use {either(ABILITIES[faction])}."
    for structure, place in own.structures.items():
        if place not in TERRAIN or place in LAKES:
            yield f"structures.{structure}", f"{place} is a {'lake' if place in LAKES else 'base'}; build on land."
    for key, places, owner in (
        ("flags", own.flags, FLAG_BEARER),
        ("traps", own.traps, TRAPPER),
        ("sprung", tuple(own.sprung), TRAPPER),
    ):
        if places and faction is not owner:
            yield key, f"only {owner.label} has these tokens."
        for base in BASE_OWNER.keys() & places:
            yield key, f"{base} is a base, and tokens lie on territories."
    if (tokens := len(own.flags) + len(own.traps) + len(own.sprung)) > limits.MAX_TOKENS:
        yield "flags" if own.flags else "traps", f"there are {limits.MAX_TOKENS} such tokens, not {tokens}."


def rivals(pieces: Iterable[tuple[str, Faction, Hex]]) -> Faults:
    """Find where two factions' pieces, each given with its key, share a territory."""
    first: dict[Hex, tuple[str, Faction]] = {}
    for key, faction, place in pieces:
        other_key, other = first.setdefault(place, (key, faction))
        if other is not faction and place in TERRAIN:
            yield key, f"{place} is also in {other_key}, and two factions cannot share a territory."


def stacking_faults(public: Position) -> Faults:
    """Find the territories with two structures, or two tokens."""
    factions = public.factions.items()
    built = [(f"factions.{one}.structures.{kind}", at) for one, own in factions for kind, at in own.structures.items()]
    yield from _doubled(built, "structure")
    tokens = [
        (f"factions.{faction}.{key}", place)
        for faction, own in factions
        for key in ("flags", "traps", "sprung")
        for place in getattr(own, key)
    ]
    yield from _doubled(tokens, "token")


def _doubled(pieces: Iterable[tuple[str, Hex]], noun: str) -> Faults:
    first: dict[Hex, str] = {}
    for key, place in pieces:
        if place in first:
            yield key, f"{place} is also in {first[place]}, and a territory holds one {noun}."
        first[place] = key


def secret_faults(public: Position, secrets: BaseSecrets) -> Faults:
    """Check that the combat cards are all there, and that the hands and traps are what the table sees."""
    if Counter(chain(secrets.deck, public.discards, *secrets.hands.values())) != limits.DECK:
        yield "deck", "the hands, the deck and the discards together must be the 42 cards (rule 1.6)."
    for faction, own in public.factions.items():
        if faction not in secrets.hands or len(secrets.hands[faction]) != own.hand_size:
            yield f"factions.{faction}.cards", f"the hand must hold {count(own.hand_size, 'card')}."
    if sorted(secrets.penalties) != sorted(place for own in public.factions.values() for place in own.traps):
        yield f"factions.{TRAPPER}.traps", "each armed trap has one penalty."
