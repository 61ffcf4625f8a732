"""Lay out what a file's position has in both halves: the hands, the deck, and each faction's pieces and tokens."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from typing import Any

from rules.core import chance
from rules.core.board import BASE, Hex
from rules.core.errors import PositionError
from rules.core.factions import Faction, Penalty
from rules.core.names import HOME, SECRET
from rules.core.position import limits
from rules.files.tables import BaseEntry, BaseFile


def penalties(seed: int, faction: Faction, entry: BaseEntry) -> dict[Hex, Penalty]:
    """Give each trap its penalty. Those left secret are drawn from the tokens that the file does not name."""
    if not entry.traps:
        return {}
    kinds = list(Penalty)
    unnamed = [index for index, kind in enumerate(kinds) if kind not in (*entry.traps.values(), *entry.sprung.values())]
    drawn = cycle(chance.shuffled(seed, -1, unnamed or range(len(kinds))))
    return {
        own_hex(faction, place): kinds[next(drawn)] if cost == SECRET else Penalty(cost)
        for place, cost in entry.traps.items()
    }


def deal_hands(
    war: BaseFile, given: Mapping[Faction, tuple[int, ...] | int]
) -> tuple[dict[Faction, tuple[int, ...]], tuple[int, ...]]:
    """Deal the hands: set named cards aside, deal counts from the rest, and put what is left under the named deck."""
    named = {f"factions.{one}.cards": cards for one, cards in given.items() if isinstance(cards, tuple)}
    left = Counter(limits.DECK)
    for key, cards in (named | {"discards": war.discards, "deck": war.deck}).items():
        left.subtract(cards)
        for value in -left:
            cause = f"the deck has {limits.DECK[value]} cards of value {value}, and this file names more (rule 1.6)."
            raise PositionError(key, cause)
    rest = chance.shuffled(war.seed, 0, left.elements())
    hands = {}
    for faction, hand in given.items():
        if isinstance(hand, int):
            if hand > len(rest):
                raise PositionError(f"factions.{faction}.cards", f"only {len(rest)} of the 42 cards are left to deal.")
            hands[faction], rest = tuple(sorted(rest[:hand])), rest[hand:]
        else:
            hands[faction] = tuple(sorted(hand))
    return hands, war.deck + rest


def own_hex(faction: Faction, place: Hex) -> Hex:
    """Turn "home" into the faction's base."""
    return BASE[faction] if place == HOME else place


def pieces(faction: Faction, entry: BaseEntry) -> dict[str, Any]:
    """Give the places of a faction's fighters, structures and tokens, by the names of their fields in a state."""
    return {
        "character": own_hex(faction, entry.character),
        "structures": {structure: own_hex(faction, place) for structure, place in entry.structures.items()},
        "sprung": {own_hex(faction, place): penalty for place, penalty in entry.sprung.items()},
    } | {
        key: tuple(sorted(own_hex(faction, place) for place in getattr(entry, key)))
        for key in ("mechs", "flags", "traps")
    }


def has_all_abilities(entry: BaseEntry) -> bool:
    """Decide whether the abilities were left out because four mechs have unlocked them all."""
    return len(entry.mechs) == limits.MAX_MECHS and "abilities" not in entry.model_fields_set
