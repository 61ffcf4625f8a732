"""Rule 6.4: sealed bids."""

from functools import cache, partial

from rules.core import combat
from rules.core.combat import power_limit
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import count
from rules.core.position.frozen import evolve
from rules.core.tree import Node, Pick, Topic
from rules.war.battle import rounds, ships
from rules.war.draft import Draft
from rules.war.events import Sealed
from rules.war.orders import Bid
from rules.war.state import Battle, PublicView
from rules.war.views import SeatView

_sealed = cache(Sealed)  # faster than a new one


def card_limit(public: PublicView, faction: Faction) -> int:
    """Count the cards that a side may add to its bid in the open battle."""
    battle, army = public.battle, public.armies[faction]
    assert battle is not None
    if battle.in_air:
        return 1
    force = army.force(battle.territory)
    return cards_for(force.divisions, force.mechs, force.character) + combat.has_suiton(army, battle.territory)


def cards_for(divisions: int, mechs: int, character: bool) -> int:
    """Count the cards that a force may play: one for each mech and character, and one if it has divisions."""
    return mechs + character + (divisions > 0)


def bid_choices(view: SeatView) -> Node:
    def with_cards(power: int) -> Node:
        plays = combat.card_plays(view.hand, card_limit(view.public, view.faction))
        return Pick(Topic.CARDS, plays, partial(Bid, view.faction, power))

    return Pick(Topic.POWER, range(power_limit(view.army) + 1), with_cards)


def bid(draft: Draft, order: Bid) -> None:
    _check(draft, order)
    cards = tuple(sorted(order.cards))
    bids = {**draft.secrets.bids, order.faction: order if cards == order.cards else evolve(order, {"cards": cards})}
    draft.tell(_sealed(order.faction))
    if len(bids) == 1:
        draft.change_secrets(bids=bids)
        draft.change(sealed=(order.faction,))
    else:
        _reveal(draft, draft.battle, bids)


def _check(draft: Draft, order: Bid) -> None:
    army, hand = draft.army(order.faction), draft.secrets.hands[order.faction]
    combat.check_power(army, order.power, "6.4")
    if order.cards and len(order.cards) > (limit := card_limit(draft.public, order.faction)):
        if draft.battle.in_air:
            raise IllegalOrderError("Ship combat allows one card a side", "5.5")
        more = ", one for suiton" if combat.has_suiton(army, draft.battle.territory) else ""
        why = f"one for each mech and character in the battle{more}, and one if you have divisions there"
        raise IllegalOrderError(f"You may play at most {count(limit, 'card')}: {why}", "6.4")
    combat.check_held(hand, order.cards, "6.4")


def _reveal(draft: Draft, battle: Battle, bids: dict[Faction, Bid]) -> None:
    draft.change_secrets(bids={})
    draft.change(sealed=())
    for side in battle.sides:
        combat.pay_bid(draft, side, bids[side].power, bids[side].cards)
    resolve = ships.resolve if battle.in_air else rounds.resolve
    resolve(draft, bids[battle.attacker], bids[battle.defender])
