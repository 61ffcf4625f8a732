"""Where the factions' pieces stand as the standard game ends."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from rules.core import board
from rules.core.board import BASE, FACTORY, LAKES, NEIGHBOURS, OVERLAND, TUNNELS, Hex
from rules.core.factions import FLAG_BEARER, TRAPPER, Ability, Faction, Penalty, Structure
from rules.core.limits import MAX_TOKENS

Entry: TypeAlias = dict[str, Any]
"""A faction's table in a war file."""

WORKERS = 8
_EXPEDITION = 0.25  # the chance that a faction's next territory is a tunnel or the Factory, not one beside its own


def settle(
    factions: list[Faction], fits: Callable[[Faction, list[Hex]], bool], random: Random
) -> dict[Faction, list[Hex]]:
    """Spread the factions from their bases in turns, as far as `fits` allows, and off each other's gates."""
    lands = {faction: sorted(OVERLAND[BASE[faction]]) for faction in factions}
    gates = {faction: set(board.gates(faction, river_gate=True)) for faction in factions}
    for faction in factions * WORKERS:
        land = lands[faction]
        taken = LAKES.union(*lands.values(), *(gates[other] for other in factions if other is not faction))
        beside = {place for own in land for place in NEIGHBOURS[own]}
        near, far = (
            sorted(place for place in places - taken if len(land) < WORKERS and fits(faction, [*land, place]))
            for places in (beside, TUNNELS | {FACTORY})
        )
        away = far and len(land) > 3 and (not near or random.random() < _EXPEDITION)
        if options := far if away else near:
            land.append(FACTORY if FACTORY in options else random.choice(options))
    return lands


def pieces(faction: Faction, land: list[Hex], abilities: Sequence[Ability], structures: int, random: Random) -> Entry:
    """Place workers on the land, structures near home, and a mech for each ability further out."""
    built = random.sample(tuple(Structure), min(len(land), structures))
    return {
        "abilities": list(abilities),
        "character": land[-1],
        "mechs": random.choices(land[len(land) // 2 :], k=len(abilities)),
        "airship": random.choice(land),
        "workers": land + random.choices(land, k=random.randint(0, WORKERS - len(land))),
        "structures": dict(zip(built, land, strict=False)),
        **_tokens(faction, land[2:], random),
    }


def _tokens(faction: Faction, abroad: list[Hex], random: Random) -> Entry:
    places = random.sample(abroad, min(len(abroad), random.randint(2, MAX_TOKENS)))
    if faction is TRAPPER:
        return {"traps": dict(zip(places, random.sample(tuple(Penalty), len(places)), strict=True))}
    return {"flags": places} if faction is FLAG_BEARER else {}
