"""Give out the factions and mats of a new game: by a deal, a draft or an auction. None makes a pairing that S1.1 bars.

Players are numbered from 0, and each result lists them in that order.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import TypeVar

from rules.core import chance
from rules.core.factions import Faction
from rules.standard.setup.dealing import BARRED, deal_mats
from rules.standard.terms import MatName

T = TypeVar("T")
_FACTIONS, _PLAYERS, _LOTS = range(-8, -11, -1)
"""A roll for each lot. They follow those of `dealing`."""


@dataclass(frozen=True)
class Pairing:
    """A faction with its mat."""

    faction: Faction
    mat: MatName

    @property
    def label(self) -> str:
        return f"{self.faction.label} {self.mat.label}"


@dataclass(frozen=True)
class Wishes:
    """What a player asks for in a draft, best first. Either list may be short or empty."""

    factions: tuple[Faction, ...] = ()
    mats: tuple[MatName, ...] = ()


def can_deal(factions: Iterable[Faction], picked: Mapping[Faction, MatName]) -> bool:
    """Say whether the factions that have no mat can all be dealt one that is not barred."""
    free = [mat for mat in MatName if mat not in picked.values()]
    choosy = [faction for faction in factions if faction in BARRED and faction not in picked]
    return any(not BARRED.items() & zip(choosy, mats, strict=True) for mats in permutations(free, len(choosy)))


def open_mats(faction: Faction, factions: Collection[Faction], picked: Mapping[Faction, MatName]) -> list[MatName]:
    """List the mats that a faction may pick: free, not barred to it, and not the last hope of another faction."""
    others = {one: mat for one, mat in picked.items() if one is not faction}
    free = [mat for mat in MatName if mat not in others.values() and mat is not BARRED.get(faction)]
    return [mat for mat in free if can_deal(factions, others | {faction: mat})]


def with_mats(seed: int, factions: Sequence[Faction], picked: Mapping[Faction, MatName]) -> list[Pairing]:
    """Deal a mat to each of these factions that has picked none."""
    dealt = deal_mats(seed, [faction for faction in factions if faction not in picked], picked.values())
    return [Pairing(faction, picked.get(faction) or dealt[faction]) for faction in factions]


def deal(seed: int, players: int) -> list[Pairing]:
    return with_mats(seed, _by_lot(seed, _FACTIONS, tuple(Faction))[:players], {})


def draft_order(seed: int, players: int) -> list[int]:
    return _by_lot(seed, _PLAYERS, range(players))


def draft(seed: int, wishes: Sequence[Wishes]) -> list[Pairing]:
    """Give each player their best faction that is left, in the draft order, and then their best mat, in reverse.

    Whoever has no wish left waits until the others have chosen, and is dealt from the rest.
    """
    order = draft_order(seed, len(wishes))
    chosen: dict[int, Faction] = {}
    for player in order:
        if left := [faction for faction in wishes[player].factions if faction not in chosen.values()]:
            chosen[player] = left[0]
    rest = (faction for faction in _by_lot(seed, _FACTIONS, tuple(Faction)) if faction not in chosen.values())
    factions = [chosen.get(player) or next(rest) for player in range(len(wishes))]
    picked: dict[Faction, MatName] = {}
    for player in reversed(order):
        allowed = open_mats(factions[player], factions, picked)
        if mats := [mat for mat in wishes[player].mats if mat in allowed]:
            picked[factions[player]] = mats[0]
    return with_mats(seed, factions, picked)


def auction(seed: int, bids: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Sell each player one lot, and return its number and its price. `bids[player][lot]` is the most that they pay.

    The lots go where the bids add up highest, and a tie is drawn. The prices are the lowest at which nobody would
    rather have another lot, which is where open bidding would stop. None is above its winner's bid.
    """
    players, lots = draft_order(seed, len(bids)), _by_lot(seed, _LOTS, range(len(bids[0])))
    rows = [bids[player] for player in players]
    best = max(
        permutations(lots, len(rows)), key=lambda sale: sum(row[lot] for row, lot in zip(rows, sale, strict=True))
    )
    won, prices = dict(zip(players, best, strict=True)), [0] * len(lots)
    for _, player, lot in product(lots, players, lots):  # a raise passes along a chain of at most all the lots
        gain = bids[player][won[player]] - prices[won[player]]
        prices[lot] = max(prices[lot], bids[player][lot] - gain)
    return [(won[player], prices[won[player]]) for player in range(len(bids))]


def _by_lot(seed: int, roll: int, things: Sequence[T]) -> list[T]:
    return [things[index] for index in chance.shuffled(seed, roll, range(len(things)))]
