"""Dealing a plausible end of a standard game, for a table that wants only the war."""

from collections.abc import Collection
from enum import StrEnum
from random import Random
from typing import Any

from rules import board
from rules.board import BASE, FACTORY, LAKES, NEIGHBOURS, OVERLAND, TUNNELS, Hex
from rules.factions import ABILITIES, CLOCKWISE, FLAG_BEARER, TRAPPER, Faction, Penalty, Structure, Upgrade
from rules.house_rules import HouseRules
from rules.limits import MAX_TOKENS
from rules.warfile.model import WarFile, war_file_from

_STARS = (6, 5, 4, 4, 3, 3, 3)
"""By how well a faction did: the sixth star is what ended the game."""

_EXPEDITION = 0.25
"""The chance that a faction's next territory is a tunnel or the Factory, not one beside those it has."""


class Deal(StrEnum):
    """How far apart the factions finished the standard game."""

    EVEN = "even"
    HISTORICAL = "historical"


def quick_start(factions: Collection[Faction], house_rules: HouseRules, seed: int, deal: Deal = Deal.EVEN) -> WarFile:
    """A finished game that the referee scores. Hands are counts, and the file's own seed is left to the caller."""
    random = Random(f"quick start {seed}")
    ranked = [faction for faction in CLOCKWISE if faction in factions]
    random.shuffle(ranked)
    lands = _settle(ranked, random)
    entries = {faction: _entry(faction, _STARS[rank], lands[faction], random) for rank, faction in enumerate(ranked)}
    return war_file_from({"house_rules": house_rules.model_dump(), "factions": entries})


def _settle(ranked: list[Faction], random: Random) -> dict[Faction, list[Hex]]:
    """The factions spread from their bases in turns, and keep off each other's gates."""
    lands = {faction: sorted(OVERLAND[BASE[faction]]) for faction in ranked}
    gates = {faction: set(board.gates(faction, river_gate=True)) for faction in ranked}
    most = 8 if len(ranked) <= 3 else 7 if len(ranked) <= 5 else 6
    wanted = {faction: most - random.randint(0, 1) - (rank > 0) for rank, faction in enumerate(ranked)}
    for faction in ranked * most:
        taken = LAKES.union(*lands.values(), *(gates[other] for other in ranked if other is not faction))
        near = sorted({place for own in lands[faction] for place in NEIGHBOURS[own]} - taken)
        far = sorted((TUNNELS | {FACTORY}) - taken)
        away = far and len(lands[faction]) > 3 and (not near or random.random() < _EXPEDITION)
        if len(lands[faction]) < wanted[faction] and (options := far if away else near):
            lands[faction].append(FACTORY if FACTORY in options else random.choice(options))
    return lands


def _entry(faction: Faction, stars: int, land: list[Hex], random: Random) -> dict[str, Any]:
    mechs = random.choice((3, 4, 4) if stars > 4 else (2, 3, 4))
    front = land[len(land) // 2 :]
    built = random.sample(tuple(Structure), min(len(land), random.randint(1, stars - 2)))
    return {
        "coins": random.randint(1, stars + 6),
        "stars": stars,
        "structure_bonus": random.choice((0, 2, 2, 4)),
        "popularity": random.randint(4, 13),
        "resources": random.randint(0, 8),
        "recruits": random.randint(stars // 3, 4),
        "power": random.randint(2, 12),
        "cards": random.randint(1, 4),
        "upgrades": random.sample(tuple(Upgrade), random.randint(0, 3)),
        "abilities": random.sample(ABILITIES[faction], mechs),
        "character": land[-1],
        "mechs": random.choices(front, k=mechs),
        "airship": random.choice(land),
        "workers": land + random.choices(land, k=random.randint(0, 8 - len(land))),
        "structures": dict(zip(built, land, strict=False)),
        **_tokens(faction, land[2:], random),
    }


def _tokens(faction: Faction, abroad: list[Hex], random: Random) -> dict[str, Any]:
    places = random.sample(abroad, min(len(abroad), random.randint(2, MAX_TOKENS)))
    if faction is TRAPPER:
        return {"traps": dict(zip(places, random.sample(tuple(Penalty), len(places)), strict=True))}
    return {"flags": places} if faction is FLAG_BEARER else {}
