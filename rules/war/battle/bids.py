"""Rule 6.4: sealed bids."""

from collections import Counter
from functools import lru_cache, partial

from rules.core.board import LAKES
from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import count, series
from rules.core.tree import Node, Pick, Topic
from rules.war import cards
from rules.war.battle import rounds, ships
from rules.war.draft import Draft
from rules.war.events import Sealed
from rules.war.orders import Bid
from rules.war.state import Army, Battle, PublicView
from rules.war.views import SeatView

MAX_BID = 7


def power_limit(army: Army) -> int:
    return min(MAX_BID, army.power)


def card_limit(public: PublicView, faction: Faction) -> int:
    """How many cards a side may add to its bid in the open battle."""
    battle, army = public.battle, public.armies[faction]
    assert battle is not None
    if battle.in_air:
        return 1
    force = army.force(battle.territory)
    return force.mechs + force.character + (force.divisions > 0) + _suiton(army, battle)


def _suiton(army: Army, battle: Battle) -> bool:
    return Ability.SUITON in army.abilities and battle.territory in LAKES


def bid_choices(view: SeatView) -> Node:
    def with_cards(power: int) -> Node:
        plays = _plays(view.hand, card_limit(view.public, view.faction))
        return Pick(Topic.CARDS, plays, partial(Bid, view.faction, power))

    return Pick(Topic.POWER, range(power_limit(view.army) + 1), with_cards)


@lru_cache(maxsize=1024)
def _plays(hand: tuple[int, ...], limit: int) -> tuple[tuple[int, ...], ...]:
    """Each different set of at most `limit` cards from a sorted hand, the fewest first."""
    plays: list[tuple[int, ...]] = [()]
    for value, held in Counter(hand).items():
        plays = [play + (value,) * n for play in plays for n in range(min(held, limit - len(play)) + 1)]
    return tuple(sorted(plays, key=lambda play: (len(play), play)))


def bid(draft: Draft, order: Bid) -> None:
    _check(draft, order)
    bids = {**draft.secrets.bids, order.faction: Bid(order.faction, order.power, tuple(sorted(order.cards)))}
    draft.tell(Sealed(order.faction))
    if len(bids) == 1:
        draft.change_secrets(bids=bids)
        draft.change(sealed=(order.faction,))
    else:
        _reveal(draft, draft.battle, bids)


def _check(draft: Draft, order: Bid) -> None:
    army, hand = draft.army(order.faction), draft.secrets.hands[order.faction]
    if not 0 <= order.power <= MAX_BID:
        raise IllegalOrderError(f"A bid is 0 to {MAX_BID} power, not {order.power}", "6.4")
    if order.power > army.power:
        raise IllegalOrderError(f"You have {army.power} power, so you cannot bid {order.power}", "6.4")
    if len(order.cards) > (limit := card_limit(draft.public, order.faction)):
        if draft.battle.in_air:
            raise IllegalOrderError("Ship combat allows one card a side", "5.5")
        more = ", one for suiton" if _suiton(army, draft.battle) else ""
        why = f"one for each mech and character in the battle{more}, and one if you have divisions there"
        raise IllegalOrderError(f"You may play at most {count(limit, 'card')}: {why}", "6.4")
    if any(order.cards.count(card) > hand.count(card) for card in order.cards):
        held = f"holds {series(hand)}" if hand else "is empty"
        raise IllegalOrderError(f"You cannot play {series(order.cards)}: your hand {held}", "6.4")


def _reveal(draft: Draft, battle: Battle, bids: dict[Faction, Bid]) -> None:
    draft.change_secrets(bids={})
    draft.change(sealed=())
    for side in battle.sides:
        draft.add_power(side, -bids[side].power)
        cards.discard(draft, cards.take(draft, side, bids[side].cards))
    resolve = ships.resolve if battle.in_air else rounds.resolve
    resolve(draft, bids[battle.attacker], bids[battle.defender])
