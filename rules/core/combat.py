"""What combat has in both halves: the opening abilities (rules 6.2 and S6.1) and the bids (6.4 and S6.2)."""

from collections import Counter
from functools import lru_cache

from rules.core import cards
from rules.core.board import LAKES, Hex
from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import series
from rules.core.position.draft import AnyDraft
from rules.core.position.state import FactionState, Position
from rules.core.steps import tunnels

MAX_BID = 7
ARTILLERY_COST = 1
ABILITY_POWER = 2


def can_fire(own: FactionState) -> bool:
    """Decide whether a side is asked about its artillery."""
    return Ability.ARTILLERY in own.abilities and own.power >= ARTILLERY_COST


def power_shift(
    ability: Ability, own: FactionState, territory: Hex, *, attacking: bool, alone: bool
) -> tuple[int, int] | None:
    """Find what an ability that needs no decision does to its user's power and the opponent's, if it applies."""
    if (ability is Ability.SWORD and attacking) or (ability is Ability.DISARM and territory in tunnels(own)):
        return 0, -ABILITY_POWER
    if (ability is Ability.SHIELD and not attacking) or (ability is Ability.RONIN and alone):
        return ABILITY_POWER, 0
    return None


def scout(draft: AnyDraft, side: Faction, opponent: Faction) -> bool:
    """Move a random card from the opponent's hand to the side's. Returns whether there was one."""
    taken = cards.take_at_random(draft, opponent, 1)
    cards.give(draft, side, taken)
    return bool(taken)


def has_suiton(own: FactionState, territory: Hex) -> bool:
    """Decide whether suiton allows one more card in a bid there."""
    return Ability.SUITON in own.abilities and territory in LAKES


def power_limit(own: FactionState) -> int:
    return min(MAX_BID, own.power)


def highest_bid(public: Position, own: FactionState, limit: int, elsewhere: tuple[int, ...] = ()) -> int:
    """Find the most that a side might bid with `limit` cards, if it holds the best that are not known `elsewhere`."""
    return power_limit(own) + sum(cards.unseen(public, elsewhere)[::-1][: min(limit, own.hand_size)])


@lru_cache(maxsize=1024)
def card_plays(hand: tuple[int, ...], limit: int) -> tuple[tuple[int, ...], ...]:
    """List each different set of at most `limit` cards from a sorted hand, the fewest first."""
    plays: list[tuple[int, ...]] = [()]
    for value, held in Counter(hand).items():
        plays = [play + (value,) * n for play in plays for n in range(min(held, limit - len(play)) + 1)]
    return tuple(sorted(plays, key=lambda play: (len(play), play)))


def check_power(own: FactionState, power: int, rule: str) -> None:
    if not 0 <= power <= MAX_BID:
        raise IllegalOrderError(f"A bid is 0 to {MAX_BID} power, not {power}", rule)
    if power > own.power:
        raise IllegalOrderError(f"You have {own.power} power, so you cannot bid {power}", rule)


def check_held(hand: tuple[int, ...], played: tuple[int, ...], rule: str) -> None:
    if played and any(played.count(card) > hand.count(card) for card in played):
        held = f"holds {series(hand)}" if hand else "is empty"
        raise IllegalOrderError(f"You cannot play {series(played)}: your hand {held}", rule)


def pay_bid(draft: AnyDraft, side: Faction, power: int, played: tuple[int, ...]) -> None:
    draft.add_power(side, -power)
    cards.discard(draft, cards.take(draft, side, played))
